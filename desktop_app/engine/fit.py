"""Learning a tree from a table."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from desktop_app.engine.data import Dataset, Feature, Floats, Ints
from desktop_app.engine.figures import class_answers
from desktop_app.engine.folds import copies, dealt, held_out_errors
from desktop_app.engine.goal import goal_of
from desktop_app.engine.growing import ASKS, Seeds, grow
from desktop_app.engine.method import Method
from desktop_app.engine.outline import KEPT, Outline, outline_of
from desktop_app.engine.pruning import prices
from desktop_app.engine.routing import route
from desktop_app.engine.skeleton import is_open
from desktop_app.engine.slots import slots_of
from desktop_app.engine.tree import Node, Tree
from desktop_app.progress import Progress, part, unwatched

THIN_ROWS = 50
"""With fewer rows, Auto grows the full CART tree: cross-validation would prune it to nothing."""


class Fit:
    """A grown tree at every size on its pruning path."""

    def __init__(
        self,
        outline: Outline,
        price: float | None,
        agreeing: bool,
        method: Method,
        thin: bool,
        progress: Progress,
    ) -> None:
        self._outline, self._price, self._agreeing = outline, price, agreeing
        self.thin_evidence = thin
        if method.leaves is None and price is None and not agreeing:
            self.tree = outline.tree(outline.stop == ASKS, progress)
        else:
            self.tree = self.tree_of_size(method.leaves or self.default_size, progress)

    @cached_property
    def _prices(self) -> Floats:
        outline = self._outline
        source, forest = outline.source, outline.forest
        price = prices(forest, np.sort(source[source != KEPT]), unwatched)
        if self._agreeing:
            answers = class_answers(outline.goal, forest.sums, forest.parent)
            useful = np.full(len(forest), -np.inf)
            for level in reversed(forest.levels[1:]):
                parent = forest.parent[level]
                np.maximum.at(
                    useful, parent, np.where(answers[level] != answers[parent], price[parent], useful[level])
                )
            price = useful
        return np.where(source == KEPT, np.where(outline.stop == ASKS, np.inf, -np.inf), price[source])

    @cached_property
    def _path(self) -> tuple[Floats, Ints]:
        price, parents = self._prices, self._outline.parents
        added = np.bincount(parents[1:], minlength=len(parents)) - 1
        order = np.argsort(-price)[: np.count_nonzero(price > -np.inf)]
        falling = np.concatenate(([np.inf], price[order]))
        leaves = np.concatenate(([1], 1 + added[order].cumsum()))
        last = np.append(falling[1:] < falling[:-1] * (1 - 1e-9), True)
        return falling[last], leaves[last]

    @cached_property
    def sizes(self) -> tuple[int, ...]:
        return tuple(self._path[1].tolist())

    @cached_property
    def default_size(self) -> int:
        if self._price is None:
            return self.sizes[-1]
        return self.sizes[int(np.count_nonzero(self._path[0] > self._price)) - 1]

    def _asking(self, leaves: int) -> Any:
        least, sizes = self._path
        return self._prices >= least[np.abs(sizes - leaves).argmin()]

    def tree_of_size(self, leaves: int, progress: Progress = unwatched) -> Tree:
        return self._outline.tree(self._asking(leaves), progress)

    def answers_by_size(
        self, features: Mapping[str, Feature], row_count: int, sizes: Iterable[int]
    ) -> Iterator[NDArray[Any]]:
        outline, asking = self._outline, self._asking(self.sizes[-1])
        full = self.tree if len(self.tree.leaves) == self.sizes[-1] else outline.tree(asking, unwatched)
        code = {name: index for index, name in enumerate(full.classes)}
        answers = np.array([code.get(n.answer, -1) if code else n.answer for n in full.nodes])
        reached, nodes = route(full, features, row_count), outline.present(asking).nonzero()[0]
        for leaves in sizes:
            present = outline.present(self._asking(leaves))[nodes]
            yield answers[present][present.cumsum() - 1].take(reached)


def fit(data: Dataset, method: Method, skeleton: Tree | None = None, progress: Progress = unwatched) -> Fit:
    goal = goal_of(data, method)
    thin = method.algorithm == "auto" and len(data) < THIN_ROWS
    if thin:
        method = replace(method, algorithm="cart")
    skeleton = skeleton or Tree((Node(),))
    slots = slots_of(data.features, len(data), part(progress, 0, 0.05))
    placed = route(skeleton, data.by_name, len(data))
    opens = np.array([is_open(node) for node in skeleton.nodes])
    rows = opens.take(placed).nonzero()[0]
    depths = np.array(skeleton.depths)[opens] if opens.any() else np.zeros(1, dtype=np.intp)
    seeds = Seeds(rows, (opens.cumsum() - 1).take(placed.take(rows)), depths)
    auto, price = method.algorithm == "auto", None
    if (method.prune or ("cv" if auto else "none")) == "cv" and len(rows) > 1:
        fold = dealt(slots, goal, rows, 5)
        grown = [(fold != k).nonzero()[0] for k in range(-1, 5)]
        held = copies(seeds, [(fold == k).nonzero()[0] for k in range(-1, 5)])
        forest = grow(slots, goal, method, copies(seeds, grown), part(progress, 0.05, 0.9))
        grid = forest.loss[: len(depths)].sum() * np.geomspace(1, 1e-7, 80)
        errors = held_out_errors(forest, slots, goal, held, grid * 0.8)
        price = float(grid[(errors <= errors.min() * 1.005).argmax()])
    else:
        forest = grow(slots, goal, method, seeds, part(progress, 0.05, 0.9))
    outline = outline_of(slots, goal, data.target, skeleton, placed, forest)
    return Fit(outline, price, auto and bool(goal.classes), method, thin, part(progress, 0.9, 1))
