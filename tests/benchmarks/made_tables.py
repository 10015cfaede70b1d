"""A table of any size, as a CSV file: python -m tests.benchmarks.made_tables ROWS COLUMNS FILE

Two columns in three hold numbers, some with blanks, and the third holds categories. The answer follows the
first four, with noise, so that a full tree is large and a pruned one still grows with the rows.
"""

import sys
from pathlib import Path

import numpy as np
import pandas as pd

PLACES = np.array(["north", "south", "east", "west", "centre"])


def made_csv(rows, columns):
    chance = np.random.default_rng(1)
    makers = (
        lambda: chance.normal(50, 20, rows).round(2),
        lambda: chance.choice(PLACES, rows),
        lambda: np.where(chance.random(rows) < 0.02, np.nan, chance.integers(0, 100, rows)),
    )
    frame = pd.DataFrame({f"c{place}": makers[place % 3]() for place in range(columns - 1)})
    lean = (frame.c0 - 50) / 20 + frame.c1.isin(PLACES[:2]) + (frame.c2 > 60) * (frame.c3 - 50) / 20
    answers = np.where(lean + chance.normal(0, 0.5, rows) > 0.4, "yes", "no")
    return pd.concat([frame, pd.Series(answers, name="answer")], axis=1).to_csv(
        index=False, float_format="%g"
    )


if __name__ == "__main__":
    Path(sys.argv[3]).write_text(made_csv(int(sys.argv[1]), int(sys.argv[2])))
