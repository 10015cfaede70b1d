"""Tallying: the rows of each node, gathered by their value in each column.

A cell is the rows of one node that share one value. A run is the cells of one node and one
column, in the order of their slots. Every search for a question works on runs.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from desktop_app.engine.data import Floats, Ints
from desktop_app.engine.goal import Batch, Goal
from desktop_app.engine.medians import group_medians
from desktop_app.engine.ragged import owners, ranges, starts_of
from desktop_app.engine.slots import Slots

_BLOCK = 1 << 18  # Values tallied at once: few enough to stay in the processor's cache.
_LARGEST_COUNT = 1 << 23


@dataclass(frozen=True, eq=False)
class Counted:
    """Cells known by their sums."""

    table: Floats

    def sums(self, first: int, last: int) -> Floats:
        return self.table[:, first:last].copy()

    def take(self, cells: Ints) -> "Counted":
        return Counted(self.table.take(cells, axis=1))


@dataclass(frozen=True, eq=False)
class Listed:
    """Cells known by their rows' target values: cell `c` has `values[bounds[c]:bounds[c + 1]]`."""

    classes: int
    values: NDArray[Any]
    bounds: Ints

    def sums(self, first: int, last: int) -> Floats:
        bounds, count = self.bounds[first : last + 1], last - first
        values, sizes = self.values[bounds[0] : bounds[-1]], bounds[1:] - bounds[:-1]
        if self.classes not in (0, 2):
            keys = values.astype(np.intp) * count + owners(sizes)
            return np.bincount(keys, minlength=self.classes * count).reshape(-1, count).astype(np.float64)
        sums = np.empty((2, count))
        if len(values) == count:
            sums[1] = values
        else:
            running = values.cumsum().take(bounds[1:] - (bounds[0] + 1))
            sums[1, 0] = running[0]
            np.subtract(running[1:], running[:-1], out=sums[1, 1:])
        sums[0] = sizes - sums[1] if self.classes else sizes
        return sums

    def take(self, cells: Ints) -> "Listed":
        starts = self.bounds[cells]
        sizes = self.bounds[cells + 1] - starts
        return Listed(self.classes, self.values[ranges(starts, sizes)], np.concatenate(([0], sizes.cumsum())))


@dataclass(frozen=True, eq=False)
class Runs:
    """`node`, `column`, `starts` and `lengths` have an entry per run; `slots`, per cell."""

    node: Ints
    column: Ints
    starts: Ints
    lengths: Ints
    slots: Ints
    cells: Counted | Listed

    def __len__(self) -> int:
        return len(self.node)

    @property
    def lasts(self) -> Ints:
        return self.starts + self.lengths - 1

    def sums(self) -> Floats:
        return self.cells.sums(0, len(self.slots))

    def cells_of(self, runs: Ints) -> Ints:
        return ranges(self.starts[runs], self.lengths[runs])

    def take(self, runs: Ints, cells: Ints | None = None) -> "Runs":
        """Some of the runs; `cells` may give their cells in another order."""
        cells = self.cells_of(runs) if cells is None else cells
        lengths = self.lengths[runs]
        node, column = self.node[runs], self.column[runs]
        return Runs(node, column, starts_of(lengths), lengths, self.slots[cells], self.cells.take(cells))

    def pooled(self, goal: Goal, cells: Ints, group: Ints, count: int) -> tuple[Floats, Floats]:
        """The sums and the loss of `count` groups, given the group of each of `cells`."""
        chosen = self.cells.take(cells)
        keys = group + count * np.arange(goal.channels)[:, None]
        flat = np.bincount(keys.ravel(), chosen.sums(0, len(cells)).ravel(), goal.channels * count)
        sums = flat.reshape(-1, count).astype(np.float64)
        if isinstance(chosen, Listed) and goal.criterion == "mae":
            return sums, group_medians(chosen.values, group.repeat(np.diff(chosen.bounds)), count)[1]
        return sums, goal.loss(sums)


def tally(slots: Slots, batch: Batch) -> Iterator[Runs]:
    """The runs of every column at every node, a block of columns at a time.

    Narrow columns are counted into a table. Where that table would be mostly empty, they are sorted.
    """
    goal, row_count = batch.goal, len(batch.rows)
    room = min(6 * row_count + 8000, _LARGEST_COUNT) // (len(batch) * goal.channels)
    counted = (np.diff(slots.offsets) <= room) & (goal.criterion != "mae")
    kinds = (slots.in_order * 2 + counted).tolist()
    most, first = max(1, _BLOCK // row_count), 0
    for last in range(1, len(kinds) + 1):
        if last == len(kinds) or kinds[last] != kinds[first] or last - first == most:
            yield (_count if counted[first] else _sort)(slots, batch, first, last)
            first = last


def _count(slots: Slots, batch: Batch, first: int, last: int) -> Runs:
    goal, offsets = batch.goal, slots.offsets[first : last + 1]
    width = int(offsets[-1] - offsets[0])
    size = len(batch) * width
    shift = batch.node * width
    shift -= offsets[0]
    if goal.classes:
        shift += batch.values * size
    keys = (slots.table[first:last].take(batch.rows, axis=1) + shift).ravel()
    if goal.classes:
        counts = np.bincount(keys, minlength=goal.classes * size).reshape(-1, size)
        filled = counts.any(axis=0).nonzero()[0]
        sums = counts.take(filled, axis=1).astype(np.float64)
    else:
        counts = np.bincount(keys, minlength=size)
        filled = (counts > 0).nonzero()[0]
        sums = np.empty((2, len(filled)))
        sums[0] = counts.take(filled)
        sums[1] = np.bincount(keys, np.tile(batch.values, last - first), size).take(filled)
    node, column = np.divmod(np.arange(len(batch) * (last - first)), last - first)
    origin = node * width - offsets[0]
    starts = filled.searchsorted(origin + offsets[column])
    lengths = _lengths(starts, len(filled))
    return Runs(node, column + first, starts, lengths, filled - origin.repeat(lengths), Counted(sums))


def _sort(slots: Slots, batch: Batch, first: int, last: int) -> Runs:
    goal, row_count, offset = batch.goal, len(batch.rows), int(slots.offsets[first])
    slot_bits = int(slots.offsets[last] - offset).bit_length()
    # Each row's class, or its place, rides in the low bits of its key: sorting beats argsort.
    load = batch.values if goal.classes else np.arange(row_count)
    load_bits = ((goal.classes or row_count) - 1).bit_length()
    bits = (len(batch) - 1).bit_length() + slot_bits + load_bits
    keys: Ints = slots.table[first:last].take(batch.rows, axis=1)
    keys = keys.astype(np.int32 if bits < 32 else np.int64, copy=False)
    keys += ((batch.node << slot_bits) - offset).astype(keys.dtype, copy=False)
    if bits < 64:
        keys <<= load_bits
        keys |= load.astype(keys.dtype, copy=False)
        keys.sort(axis=1)
        load = keys.ravel() & ((1 << load_bits) - 1)
        keys >>= load_bits
    else:
        load = load[keys.argsort(axis=1).ravel()]
        keys.sort(axis=1)
    keys = keys.ravel()
    fresh = np.ones(len(keys) + 1, dtype=bool)
    np.not_equal(keys[1:], keys[:-1], out=fresh[1:-1])
    bounds = fresh.nonzero()[0]
    found = keys if len(bounds) > len(keys) else keys.take(bounds[:-1])
    found &= (1 << slot_bits) - 1
    found += offset
    column, node = np.divmod(np.arange(len(batch) * (last - first)), len(batch))
    starts = bounds.searchsorted(column * row_count + starts_of(batch.sizes)[node])
    cells = Listed(goal.classes, load if goal.classes else batch.values.take(load), bounds)
    return Runs(node, column + first, starts, _lengths(starts, len(found)), found, cells)


def _lengths(starts: Ints, total: int) -> Ints:
    lengths = np.empty_like(starts)
    lengths[:-1], lengths[-1] = starts[1:], total
    lengths -= starts
    return lengths
