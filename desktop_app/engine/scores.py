"""How well answers match the truth."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Score:
    """The headline on unseen rows, which is stored and shared with the tree.

    `value` is accuracy for classes and R² for a number. `baseline` is the commonest class's share
    of the table, and `typical_error` the mean absolute error of a number.
    """

    value: float
    rows: int
    tested_by: Literal["cv", "leave_one_out", "holdout", "file"]
    interval: tuple[float, float] | None = None
    baseline: float | None = None
    commonest: str | None = None
    typical_error: float | None = None
