"""How Auto chooses a question: it discounts luck, and looks one level ahead."""

from dataclasses import dataclass

import numpy as np

from desktop_app.engine.data import Flags, Floats, Ints
from desktop_app.engine.goal import Batch, batch_of
from desktop_app.engine.growing import STOP, settle
from desktop_app.engine.method import Method
from desktop_app.engine.questions import Questions
from desktop_app.engine.search import Offers, leftmost_best, search
from desktop_app.engine.slots import Slots
from desktop_app.progress import Progress

CANDIDATES = 3
"""How many columns' questions are followed one level down."""
NEXT_LEVEL = 0.5
"""What a gain one level down is worth, beside a gain here."""

_BITS_PER_SQUARE = 2 * np.log(2)  # Twice a log-likelihood ratio is about a χ².


def discounted(slots: Slots, offers: Offers, batch: Batch) -> Floats:
    """The scores, less the bits that it takes to say which of a column's questions was chosen."""
    goal, options = batch.goal, np.maximum(offers.distinct - 1, 1)
    in_order = slots.in_order[slots.place.argsort()]
    bits = np.where(in_order[:, None], np.log2(options), options - 1)
    price: Floats | float = 1.0
    if not goal.classes:
        price = 0.3 * _BITS_PER_SQUARE
    elif goal.criterion in ("gini", "error"):
        price = _BITS_PER_SQUARE * batch.loss / batch.scale / np.maximum((batch.sums > 0).sum(axis=0) - 1, 1)
    scores: Floats = offers.scores - bits * (price / batch.sizes)
    return scores


@dataclass(frozen=True, eq=False)
class Chooser:
    """An `Asker`. It makes no leaf under `leaf_size` rows, and looks ahead from `foresight` rows up."""

    slots: Slots
    method: Method
    leaf_size: int
    foresight: float = np.inf
    deepest: float = np.inf

    def __call__(self, batch: Batch, depths: Ints, progress: Progress) -> tuple[Ints, Questions]:
        offers = self._offers(batch, progress)
        scores = discounted(self.slots, offers, batch)
        columns = leftmost_best(scores)
        looking = batch.sizes >= self.foresight
        if self.method.max_depth is not None:
            looking &= depths + 1 < self.method.max_depth
        if looking.any():
            columns[looking] = self._look_ahead(batch, offers, scores, looking, progress)
        too_deep = depths >= self.deepest
        offers.scores[:, too_deep] = -np.inf
        stop, questions = settle(offers, columns, self.method)
        # Auto's own limits are a part of its pruning, not the user's settings.
        stop[too_deep | ((stop == STOP["min_leaf"]) & (self.leaf_size > self.method.min_leaf))] = STOP[
            "pruned"
        ]
        return stop, questions

    def _offers(self, batch: Batch, progress: Progress) -> Offers:
        return search(self.slots, batch, "auto", self.leaf_size, progress)

    def _look_ahead(
        self, batch: Batch, offers: Offers, scores: Floats, looking: Flags, progress: Progress
    ) -> Ints:
        nodes = looking.nonzero()[0]
        batch, scores, places = batch.only(looking), scores[:, nodes], np.arange(len(nodes))
        totals, tried = np.full(scores.shape, -np.inf), []
        for _ in range(min(CANDIDATES, len(scores))):
            column = leftmost_best(scores)
            possible = scores[column, places] > -np.inf
            totals[column[possible], places[possible]] = scores[column, places][possible]
            scores[column, places] = -np.inf
            tried.append((column, possible))
        for column, possible in tried:
            possible = possible & tried[min(1, len(tried) - 1)][1]  # A lone candidate needs no trial.
            if possible.any():
                questions = offers.pick(column[possible], nodes[possible])
                ahead = self._next_gain(batch.only(possible), questions, progress)
                totals[column[possible], places[possible]] += NEXT_LEVEL * ahead
        return leftmost_best(totals)

    def _next_gain(self, batch: Batch, questions: Questions, progress: Progress) -> Floats:
        """What the best questions beneath `questions` would gain, on the scale of their parents."""
        child = batch.node * 2 + questions.taken(self.slots, batch.node, batch.rows)
        children, gains = batch_of(batch.goal, batch.rows, child, 2 * len(batch)), np.zeros(2 * len(batch))
        if children.mixed.any():
            mixed = children.only(children.mixed)
            best = discounted(self.slots, self._offers(mixed, progress), mixed).max(axis=0)
            gains[children.mixed] = np.maximum(best, 0) * (mixed.scale if batch.goal.classes else mixed.loss)
        ahead: Floats = gains.reshape(-1, 2).sum(axis=1) / (batch.scale if batch.goal.classes else batch.loss)
        return ahead
