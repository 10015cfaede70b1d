"""The one routing: which way values go at a question, and where rows end up."""

from collections.abc import Mapping

import numpy as np

from desktop_app.engine.data import Feature, Flags, Ints
from desktop_app.engine.tree import Split, Tree

STOPS = -1
"""The branch of a category, or a blank, that the question never saw."""


def branches_taken(split: Split, feature: Feature, rows: Ints | slice = slice(None)) -> Ints:
    """The branch that each of `rows` takes at a number or category question."""
    values = feature.values[rows]
    blank = STOPS if split.blank is None else split.blank
    if feature.categories is not None:
        branch_by_name = {name: branch for branch, group in enumerate(split.groups) for name in group}
        # The blank's code, -1, picks the last entry.
        lookup = np.array([*(branch_by_name.get(name, STOPS) for name in feature.categories), blank])
        taken: Ints = lookup[values]
        return taken
    taken = np.zeros(len(values), dtype=np.int32)
    for index, cut in enumerate(split.cuts):
        taken += values >= cut if split.holds_equal_above(index) else values > cut
    taken[np.isnan(values)] = blank
    return taken


def branch_taken(split: Split, value: str | float | None) -> int:
    """The branch that one value takes. None is a blank."""
    if isinstance(value, str):
        feature = Feature(split.column, np.zeros(1, dtype=np.int32), (value,))
    else:
        feature = Feature(split.column, np.array([np.nan if value is None else value]))
    return int(branches_taken(split, feature)[0])


def route(tree: Tree, features: Mapping[str, Feature], row_count: int) -> Ints:
    """The node at which each row ends: a leaf, or a question that cannot place it.

    A question about a column that is not in `features` stops every row.
    """
    reached = np.zeros(row_count, dtype=np.int32)
    pending: list[tuple[int, Ints]] = [(0, np.arange(row_count))]
    while pending:
        node, rows = pending.pop()
        reached[rows] = node
        split = tree.nodes[node].split
        if split is None or not len(rows):
            continue
        if split.kind == "step":
            pending.append((node + 1, rows))
        elif split.column in features:
            taken = branches_taken(split, features[split.column], rows)
            pending += [(child, rows[taken == branch]) for branch, child in enumerate(tree.children[node])]
    return reached


def passing_through(tree: Tree, node: int, reached: Ints) -> Flags:
    """Which rows pass through `node`, given where `route` left them."""
    return (reached >= node) & (reached < tree.ends[node])
