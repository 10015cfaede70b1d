"""Ranges of cells as spreadsheets put them on the clipboard: tabs between cells, quotes where needed."""

import re
from collections.abc import Iterable, Sequence

from desktop_app.project.table import check_size
from desktop_app.storage.formulas import guarded, unguarded
from desktop_app.storage.reader.decoding import from_text
from desktop_app.storage.reader.delimited import split

_NEEDS_QUOTES = re.compile(r'[\t\r\n]|^ *"')


def pasted_cells(text: str) -> list[list[str]]:
    """The rows of a pasted range, all of one length. No text is no rows."""
    if not text:
        return []
    fields = split(from_text(text), "\t")
    width = int(fields.widths().max())
    check_size(len(fields.line_ends), width)
    rows = fields.rows()
    if "'" in text or '="' in text:
        rows = [[unguarded(cell) for cell in row] for row in rows]
    for row in rows:
        row += [""] * (width - len(row))
    return rows


def copied_text(rows: Iterable[Sequence[str]]) -> str:
    """The text for the clipboard that `pasted_cells` reads back as `rows`."""
    lines = ["\t".join(map(_cell, row)) for row in rows]
    # A lone cell is pasted into other programs as it is, with no line end.
    return "\n".join(lines) + ("\n" if len(lines) > 1 or lines == [""] else "")


def _cell(text: str) -> str:
    text = guarded(text)
    return '"' + text.replace('"', '""') + '"' if _NEEDS_QUOTES.search(text) else text
