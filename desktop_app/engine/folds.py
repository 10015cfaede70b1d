"""Choosing the price of a leaf by cross-validation, on folds that ignore the order of the rows."""

import numpy as np

from desktop_app.engine.data import Floats, Ints
from desktop_app.engine.goal import Goal
from desktop_app.engine.growing import Forest, Seeds, descend
from desktop_app.engine.pruning import pruned_errors
from desktop_app.engine.slots import Slots, ranked


def dealt(slots: Slots, goal: Goal, rows: Ints, count: int) -> Ints:
    """Each row's fold. Rows are lined up by target, then by a hash of their cells, and dealt out."""
    mix = np.zeros(slots.table.shape[1], dtype=np.uint64)
    for column in slots.place.argsort():
        mix += (slots.table[column] - slots.offsets[column] + 1).astype(np.uint64)
        mix *= np.uint64(0x9E3779B97F4A7C15)
        mix ^= mix >> np.uint64(29)
    target = goal.values if goal.classes else ranked(goal.values)[1]
    bits = int(target.max()).bit_length() + 1
    keys = target.astype(np.uint64) << np.uint64(64 - bits) | mix >> np.uint64(bits)
    folds = np.empty(len(rows), dtype=np.intp)
    folds[keys[rows].argsort()] = np.arange(len(rows)) % count
    return folds


def copies(seeds: Seeds, wanted: list[Ints]) -> Seeds:
    """One copy of the roots for each choice of rows, to be grown together."""
    roots = len(seeds.depths)
    return Seeds(
        np.concatenate([seeds.rows[some] for some in wanted]),
        np.concatenate([seeds.root[some] + copy * roots for copy, some in enumerate(wanted)]),
        np.tile(seeds.depths, len(wanted)),
    )


def held_out_errors(forest: Forest, slots: Slots, goal: Goal, held: Seeds, grid: Floats) -> Floats:
    """The error on `held` rows at each price: the Brier score, or the squared or absolute error."""
    as_leaf, stopping = np.zeros(len(forest)), np.zeros(len(forest))
    truth = goal.values[held.rows]
    if goal.classes:
        shares = goal.weighted(forest.sums) / np.maximum(goal.weight(forest.sums), 1e-300)
        wrong = 1 - 2 * shares + (shares * shares).sum(axis=0)
        wrong = goal.weighted(wrong)
    steps = descend(forest, slots, held.rows, held.root)
    for level, (place, node, ending) in zip(forest.levels, steps, strict=False):
        if goal.classes:
            errors = wrong[truth[place], node]
        else:
            errors = np.abs(truth[place] - forest.centre[node]) ** (1 if goal.criterion == "mae" else 2)
        size = level.stop - level.start
        as_leaf[level] = np.bincount(node - level.start, errors, size)
        stopping[level] = np.bincount(node[ending] - level.start, errors[ending], size)
    total: Floats = pruned_errors(forest, grid, as_leaf, stopping).sum(axis=0)
    return total
