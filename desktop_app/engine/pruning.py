"""Cost-complexity pruning: the price of a leaf at which each question stops paying for itself."""

import heapq

import numpy as np

from desktop_app.engine.data import Floats, Ints
from desktop_app.engine.growing import Forest
from desktop_app.progress import Progress


def prices(forest: Forest, nodes: Ints, progress: Progress) -> Floats:
    """For each question among `nodes` (whole trees, rising), the price at which it is pruned.

    These are Breiman's weakest links, found in one pass from the leaves up. A question takes in
    the groups beneath it that pay better than it does, since they can only go when it goes.
    """
    roots = forest.bounds[1]
    gains = forest.loss - np.bincount(forest.parent[roots:], forest.loss[roots:], len(forest))
    asking = nodes[forest.branches[nodes] > 0][::-1]
    waiting: dict[int, list[tuple[float, float, int]]] = {}
    found = []
    columns = (asking, forest.parent[asking], gains[asking], forest.branches[asking] - 1)
    for node, parent, gain, leaves in zip(*(column.tolist() for column in columns), strict=True):
        if not len(found) % 8192:
            progress(len(found) / len(asking))
        groups = waiting.pop(node, [])
        while groups and -groups[0][0] * leaves > gain:
            _, more_gain, more_leaves = heapq.heappop(groups)
            gain, leaves = gain + more_gain, leaves + more_leaves
        found.append(gain / leaves)
        heapq.heappush(groups, (-gain / leaves, gain, leaves))
        siblings = waiting.setdefault(parent, groups)
        if siblings is not groups:
            if len(siblings) < len(groups):
                siblings, groups = groups, siblings
            for group in groups:
                heapq.heappush(siblings, group)
            waiting[parent] = siblings
    price = np.full(len(forest), -np.inf)
    price[asking] = np.maximum(found, 0)
    for level in forest.levels[1:]:
        np.minimum(price[level], price[forest.parent[level]], out=price[level])
    return price


def pruned_errors(forest: Forest, grid: Floats, as_leaf: Floats, stopping: Floats) -> Floats:
    """The error of each root's tree (row) when it is pruned at each price of `grid` (column).

    `as_leaf` is each node's error as a leaf; `stopping`, that of the rows its question cannot place.
    """
    costs = errors = np.empty((0, len(grid)))
    for level in reversed(forest.levels):
        below_costs, below_errors = costs, errors
        costs = forest.loss[level, None] + grid
        errors = as_leaf[level, None].repeat(len(grid), axis=1)
        asking = forest.branches[level].nonzero()[0]
        if len(asking):
            starts = forest.first_child[level][asking] - level.stop
            kept = np.add.reduceat(below_costs, starts)
            pays = kept < costs[asking]
            costs[asking] = np.minimum(kept, costs[asking])
            beneath = np.add.reduceat(below_errors, starts) + stopping[level][asking, None]
            errors[asking] = np.where(pays, beneath, errors[asking])
    return errors
