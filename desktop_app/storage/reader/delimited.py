"""From the rows of the csv module to a grid, which holds no object for each cell."""

import csv
import io
from array import array
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import Any, TextIO

import numpy as np

from desktop_app.engine.data import Ints
from desktop_app.errors import UserError
from desktop_app.progress import Progress, part
from desktop_app.project.cells import Cells, narrowed, place_type
from desktop_app.project.table import MAX_CELLS, MAX_COLUMNS, check_size
from desktop_app.storage.formulas import without_guards
from desktop_app.storage.reader.findings import Findings, Grid, Quotes

_BLOCK = 1 << 16
_ROWS_AT_ONCE = 128
"""Few enough that their lists do not wake the garbage collector."""
_LONGEST_LINE = 2_000_000
_SPARE_ROWS = 100
"""Room beyond the limit for a header, titles and notes."""
_NO_SEPARATOR = "\uffff"
"""Unicode keeps this out of all text."""
_DIALECTS: dict[Quotes | None, dict[str, Any]] = {
    None: {"strict": True},
    "text": {"quoting": csv.QUOTE_NONE},
    "backslash": {"escapechar": "\\"},
    "loose": {},
}

csv.field_size_limit(_LONGEST_LINE)


class StrayQuote(UserError):
    """A cell starts with a quote, but does not end with one. Reading on could swallow the rows below."""


def rows_of(
    lines: Iterable[str], separator: str, quotes: Quotes | None, *, trim: bool = True
) -> Iterator[list[str]]:
    """An empty separator gives one column. With `trim`, spaces after a separator are part of it."""
    return csv.reader(lines, delimiter=separator or _NO_SEPARATOR, skipinitialspace=trim, **_DIALECTS[quotes])


def lines_of(text: TextIO, size: int, progress: Progress) -> Iterator[str]:
    """All lines from the top. `size` is about how many characters there are."""

    def blocks() -> Iterator[list[str]]:
        done = text.seek(0)
        while lines := text.readlines(_BLOCK):
            if len(lines[-1]) > _LONGEST_LINE:
                raise UserError(f"It has a line longer than the limit of {_LONGEST_LINE:,} characters.")
            if not done:
                lines[0] = lines[0].lstrip("\ufeff")
            done += _BLOCK
            progress(done / max(size, done))
            yield lines

    return chain.from_iterable(blocks())


def read_grid(
    text: TextIO, size: int, separator: str, quotes: Quotes | None, findings: Findings, progress: Progress
) -> Grid:
    """The lines that hold anything at all, column by column."""
    try:
        source, widths = _packed(rows_of(lines_of(text, size, part(progress, 0, 0.8)), separator, quotes))
    except StrayQuote as stray:
        if quotes:
            raise
        findings.doubt(
            str(stray),
            "quotes",
            [
                ("text", "Quotes are part of the text"),
                ("loose", "Quotes enclose cells, and more may follow them"),
                ("backslash", 'Quotes enclose cells, and \\" is a quote within one'),
            ],
        )
        return read_grid(text, size, separator, "text", findings, progress)
    kept = np.flatnonzero(widths)
    columns = _columns(source, widths[kept], part(progress, 0.8, 1))
    return Grid(columns, (kept + 1).astype(np.int32), narrowed(widths[kept]), separator)


def _packed(rows: Iterator[list[str]]) -> tuple[bytes, Ints]:
    """All cells as UTF-8, each followed by a NUL, and how many each row has."""
    source = io.BytesIO()
    widths = array("i")
    filled, widest, step = 0, 1, 1
    while True:
        batch: list[list[str]] = []
        try:
            batch.extend(islice(rows, step))
        except csv.Error as error:
            line = len(widths) + len(batch) + 1
            raise StrayQuote(
                f"On line {line:,}, a cell starts with a quote but does not end with one."
            ) from error
        if not batch:
            return source.getvalue(), np.frombuffer(widths, np.int32)
        counts = list(map(len, batch))
        widest = max(widest, *counts)
        if widest > MAX_COLUMNS and filled:
            line = len(widths) + counts.index(widest) + 1
            raise UserError(f"Line {line:,} has {widest:,} cells, and the limit is {MAX_COLUMNS:,} columns.")
        widths.fromlist(counts)
        filled += len(counts) - counts.count(0)
        check_size(filled - _SPARE_ROWS, widest)
        if len(widths) > 2 * MAX_CELLS:
            check_size(len(widths), widest)
        source.write("\0".join([*map("\0".join, filter(None, batch)), ""]).encode(errors="replace"))
        step = min(2 * step, _ROWS_AT_ONCE)


def _columns(source: bytes, widths: Ints, progress: Progress) -> list[Cells]:
    text, place = np.frombuffer(source, np.uint8), place_type(len(source))
    ends = [
        (np.flatnonzero(text[start : start + _BLOCK] == 0) + start).astype(place)
        for start in range(0, len(text), _BLOCK)
    ]
    edges = np.concatenate([np.full(1, -1, place), *ends])
    del ends
    if len(edges) - 1 != widths.sum():
        raise UserError("Its text is damaged: it holds NUL bytes. Save it again, or name its encoding.")
    firsts = np.cumsum(widths) - widths
    columns = []
    for column in range(width := int(widths.max(initial=0))):
        progress(column / width)
        places = firsts + column
        starts = edges.take(places, mode="clip") + 1
        lengths = edges[1:].take(places, mode="clip") - starts
        lengths[widths <= column] = 0
        columns.append(Cells(source, starts, narrowed(lengths)))
    return list(map(without_guards, columns)) if b"'" in source or b"=" in source else columns
