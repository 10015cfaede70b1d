"""Finding what stands between the cells of a text file."""

import re
from collections import Counter

from desktop_app.errors import UserError
from desktop_app.project.kinds import is_value
from desktop_app.storage.reader.delimited import split
from desktop_app.storage.reader.findings import Findings

_NAMES = {"\t": "Tabs", ";": "Semicolons", ",": "Commas", "|": "Vertical bars"}
_WORDS = {"tab": "\t", "\\t": "\t", "space": " ", "none": "", "comma": ",", "semicolon": ";"}
_HINT = re.compile(rb'"?sep=([!#-~\t])"?[,;]*\n', re.IGNORECASE)
_SAMPLE_BYTES = 1 << 14
_SAMPLE_LINES = 60

Rows = list[list[str]]


def named_separator(name: str) -> str:
    """The character that the user means. An empty one means a single column."""
    separator = _WORDS.get(name.lower(), name)
    if len(separator) > 1 or not separator.isascii() or separator in ('"', "\n", "\r", "\0"):
        raise UserError(f"“{name}” cannot separate cells. Give one character, or tab, space or none.")
    return separator


def find_separator(source: bytes, findings: Findings) -> str:
    """The separator that gives most lines the same number of cells."""
    if hint := _HINT.match(source):
        return hint[1].decode()
    sample = _sample(source)
    tables = {mark: _rows(sample, mark) for mark in _NAMES if mark.encode() in sample}
    scores = {mark: score for mark, rows in tables.items() if (score := _regular_rows(rows, mark))}
    if not scores:
        return " " if _is_spaced(_rows(sample, " ")) else ""
    best = [mark for mark in scores if scores[mark] == max(scores.values())]
    if len(best) > 1 and best[0] != "\t":
        leftovers = {mark: _leftovers(tables[mark], best) for mark in best}
        best = [mark for mark in best if leftovers[mark] == min(leftovers.values())]
        if len(best) > 1:
            names = " or by ".join(_NAMES[mark].lower() for mark in best)
            findings.doubt(
                f"The cells could be separated by {names}.",
                "separator",
                [(mark, _NAMES[mark]) for mark in best],
            )
    return best[0]


def _sample(source: bytes) -> bytes:
    """Some whole lines from the top."""
    end = 0
    for count in range(_SAMPLE_LINES * 20):
        if (
            end == len(source)
            or (end > _SAMPLE_BYTES and count > 4)
            or (count > _SAMPLE_LINES and end > 1000)
        ):
            break
        end = source.index(b"\n", end) + 1
    return source[:end] if end < 1 << 20 else source[: 1 << 20].decode(errors="ignore").encode() + b"\n"


def _rows(sample: bytes, mark: str) -> Rows:
    return [row for row in split(sample, mark).rows() if len(row) > 1 or row[0].strip()]


def _regular_rows(rows: Rows, mark: str) -> float:
    """How many rows have the usual number of cells: none, if the file is one column with stray marks."""
    first = next((place for place, row in enumerate(rows) if len(row) > 1), len(rows))
    widths = Counter(len(row) for row in rows[first:] if len(row) > 1)
    if not widths:
        return 0
    if first and (widths.total() * 2 <= len(rows) - first or widths.total() == 1):
        return 0
    if first and all(is_value(mark.join(row)) for row in rows[first:] if len(row) > 1):
        return 0
    is_punctuation = all(cell[:1] in ("", " ") for row in rows for cell in row[1:])
    if is_punctuation and max(widths.values()) < 0.6 * (len(rows) - first):
        return 0
    # Rows of another width count for a little, as some programs leave out empty cells at the end.
    return (max(widths.values()) + widths.total()) / 2


def _leftovers(rows: Rows, marks: list[str]) -> int:
    """Cells that still hold a separator, other than in a number, a date or after a word as punctuation."""
    stray = re.compile(f"[{re.escape(''.join(marks))}](?! )")
    return sum(bool(stray.search(cell)) and not is_value(cell) for row in rows for cell in row)


def _is_spaced(rows: Rows) -> bool:
    """Whether spaces part columns, rather than the words of one column."""
    rows = [[cell for cell in row if cell.strip()] for row in rows]
    if len(rows) < 2 or len(rows[0]) < 2 or any(len(row) != len(rows[0]) for row in rows):
        return False
    if all(is_value(" ".join(row)) for row in rows[1:]):
        return False
    return any(all(map(is_value, column)) for column in zip(*rows[1:], strict=True))
