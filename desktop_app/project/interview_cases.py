"""An interview and the table: the past rows like this case, and the case as a new row."""

import numpy as np

from desktop_app.engine.data import Ints
from desktop_app.project.interview import Interview, Reply
from desktop_app.project.training import Training


def matching_rows(interview: Interview, training: Training) -> Ints:
    """The rows of the table that the evidence counts, so none with a blank target."""
    tree, rows = interview.tree, training.data.rows
    counted = np.zeros(len(tree.nodes), dtype=np.bool_)
    for node, _ in interview.so_far.ends:
        counted[node : tree.ends[node]] = True
    return rows[counted[training.reached[rows]]]


def answered_cells(interview: Interview) -> dict[str, str]:
    """The answers in use, by column, written as the table would have them."""
    cells = {}
    for column in interview.walk.used:
        value = interview.answers[column]
        if isinstance(column, str) and value is not None and not isinstance(value, Reply):
            cells[column] = (
                value if isinstance(value, str) else interview.model.columns[column].rule.show(value)
            )
    return cells
