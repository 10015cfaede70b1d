"""Cutting text into cells, without making an object for each."""

import re
from array import array
from typing import NamedTuple

import numpy as np

from desktop_app.engine.data import Flags, Ints
from desktop_app.errors import UserError
from desktop_app.progress import Progress, part, unwatched
from desktop_app.project.cells import Bytes, Cells, narrowed, place_type
from desktop_app.project.table import MAX_CELLS, MAX_COLUMNS, check_size
from desktop_app.storage.reader.findings import Grid

_BLOCK = 1 << 18
_QUOTE, _LINE_END, _SPACE = b'"\n '
_SPARE_ROWS = 100
"""Room beyond the limit for a header, titles and notes."""


class Fields(NamedTuple):
    """Cell `n` lies between the bytes `edges[n]` and `edges[n + 1]`. The cells `line_ends` end lines."""

    source: bytes
    separator: str
    edges: Ints
    line_ends: Ints
    quoted: "Quoted"

    def widths(self) -> Ints:
        return np.diff(self.line_ends, prepend=-1)

    def cells(self, places: Ints | slice) -> Cells:
        """The cells at these places, counted through the whole file."""
        starts = self.edges[:-1][places] + 1
        ends = self.edges[1:][places].copy()
        if not len(self.quoted.opens):
            return Cells(self.source, starts, narrowed(ends - starts))
        opens, closes, escaped, irregular = self.quoted
        if irregular:
            spans = np.minimum(opens.searchsorted(starts), len(opens) - 1)
            rows = np.flatnonzero((opens[spans] >= starts) & (opens[spans] < ends))
            starts[rows], ends[rows] = opens[spans[rows]] + 1, closes[spans[rows]]
        else:
            is_quoted = np.frombuffer(self.source, np.uint8).take(starts) == _QUOTE
            starts += is_quoted
            ends -= is_quoted
        cells = Cells(self.source, starts, narrowed(ends - starts))
        escape_starts, marks = escaped
        if not len(marks):
            return cells
        spans = np.minimum(escape_starts.searchsorted(starts), len(marks) - 1)
        rows = np.flatnonzero(escape_starts[spans] == starts)
        pairs = zip(cells[rows].texts(), marks[spans[rows]].tolist(), strict=True)
        return cells.with_texts(rows, [text.replace(chr(mark) + '"', '"') for text, mark in pairs])

    def rows(self) -> list[list[str]]:
        texts = self.cells(slice(None)).texts()
        stops = (self.line_ends + 1).tolist()
        return [texts[start:stop] for start, stop in zip([0, *stops], stops, strict=False)]


class Quoted(NamedTuple):
    """The first and last quote of each quoted cell.

    `escaped` has where the text of each that holds quotes starts, and the byte that goes before them.
    Unless `irregular`, the quoted cells are just those whose first byte is a quote.
    """

    opens: Ints
    closes: Ints
    escaped: tuple[Ints, Ints]
    irregular: bool


def split(source: bytes, separator: str, progress: Progress = unwatched) -> Fields:
    """Find the cells of `source`, which ends in a line feed. An empty separator gives one column."""
    text = np.frombuffer(source, np.uint8)
    mark = ord(separator or "\n")
    place = place_type(len(source))
    quoted = _quoted_cells(source, mark, part(progress, 0, 0.3))
    ends, line_ends, count = [np.full(1, -1, place)], [np.zeros(0, place)], 0
    for start in range(0, len(text), _BLOCK):
        progress(0.3 + 0.7 * start / len(text))
        block = text[start : start + _BLOCK]
        wanted = block == mark
        wanted |= block == _LINE_END
        found = _outside(block, wanted, quoted, start) if len(quoted.opens) else np.flatnonzero(wanted)
        ends_line = block.take(found) == _LINE_END
        found += start
        if mark == _SPACE:
            kept = ends_line | ~np.isin(text[found - 1], (_SPACE, _LINE_END))
            found, ends_line = found[kept], ends_line[kept]
        ends.append(found.astype(place))
        line_ends.append((np.flatnonzero(ends_line) + count).astype(place))
        count += len(found)
        if count > 2 * MAX_CELLS:
            lines = sum(map(len, line_ends)) or 1
            check_size(lines, round(count / lines))
    return Fields(source, separator, np.concatenate(ends), np.concatenate(line_ends), quoted)


def to_grid(fields: Fields, progress: Progress) -> Grid:
    """The lines that hold anything at all, column by column."""
    widths = fields.widths()
    last_bytes = fields.edges[fields.line_ends + 1]
    kept = np.flatnonzero(np.diff(last_bytes, prepend=-1) > 1)
    widths = widths[kept]
    firsts = fields.line_ends[kept] - widths + 1
    width = int(widths.max(initial=0))
    if width > MAX_COLUMNS and (widths > MAX_COLUMNS).sum() == 1 < len(widths) and widths.argmax():
        line = kept[widths.argmax()] + 1
        raise UserError(f"Line {line:,} has {width:,} cells, and the limit is {MAX_COLUMNS:,} columns.")
    check_size(len(kept) - _SPARE_ROWS, width)
    narrowest = int(widths.min(initial=width))
    columns = []
    for place in range(width):
        progress(place / width)
        if len(kept) * width == len(fields.edges) - 1 and narrowest == width:
            columns.append(fields.cells(slice(place, None, width)))
        elif place < narrowest:
            columns.append(fields.cells(firsts + place))
        else:
            present = widths > place
            columns.append(
                fields.cells(firsts[present] + place).take(np.where(present, present.cumsum() - 1, -1))
            )
    return Grid(columns, (kept + 1).astype(np.int32), narrowed(widths), fields.separator)


def _outside(block: Bytes, wanted: Flags, quoted: Quoted, start: int) -> Ints:
    """The wanted places of a block that are not within quotes."""
    bounds = np.array([start, start + len(block)], quoted.opens.dtype)
    passed = 0
    for quotes in (quoted.opens, quoted.closes):
        first, last = quotes.searchsorted(bounds).tolist()
        wanted[quotes[first:last] - start] = True
        passed += first
    places = np.flatnonzero(wanted)
    is_quote = block.take(places) == _QUOTE
    within = np.logical_xor.accumulate(is_quote) ^ bool(passed % 2)
    return np.extract(~(within | is_quote), places)


def _quoted_cells(source: bytes, mark: int, progress: Progress) -> Quoted:
    text = np.frombuffer(source, np.uint8)
    place = place_type(len(source))
    quotes, count = [np.zeros(0, place)], 0
    for start in range(0, len(text) if b'"' in source else 0, _BLOCK):
        progress(start / len(text) / 2)
        quotes.append((np.flatnonzero(text[start : start + _BLOCK] == _QUOTE) + start).astype(place))
        count += len(quotes[-1])
        if count > 4 * MAX_CELLS:
            raise UserError(f"It has more quoted cells than the limit of {MAX_CELLS // 10**6} million cells.")
    return _paired(text, np.concatenate(quotes), mark) or _searched(source, mark, part(progress, 0.5, 1))


def _paired(text: Bytes, quotes: Ints, mark: int) -> Quoted | None:
    """The quoted cells, if every quote is where the CSV standard puts it."""
    if len(quotes) % 2:
        return None
    opens, closes = quotes[0::2], quotes[1::2]
    doubled = np.flatnonzero(closes[:-1] + 1 == opens[1:])
    opens, closes = np.delete(opens, doubled + 1), np.delete(closes, doubled)
    for beside in (text.take(opens - 1), text.take(closes + 1)):
        if ((beside != mark) & (beside != _LINE_END)).any():
            return None
    escaped = opens[doubled - np.arange(len(doubled))] + 1
    return Quoted(opens, closes, (escaped, np.full(len(escaped), _QUOTE, np.uint8)), irregular=False)


def _searched(source: bytes, mark: int, progress: Progress) -> Quoted:
    """The quoted cells among stray quotes, as in 5" disk. A quote that is never closed is just text."""
    edge = re.escape(bytes([mark])) + rb"\n"
    pad = b"" if mark == _SPACE else b" *+"
    body = rb'"(?:((?:[^"]++|"")*+)|((?:[^"\\\n]++|\\.)*+))"'
    pattern = re.compile(rb"(?<![^%b])%b%b%b(?=[%b])" % (edge, pad, body, pad, edge))
    found = array("q")
    at = 0
    # Searching from each quote keeps every call short, however far apart the quotes are.
    while (quote := source.find(b'"', at)) >= 0:
        progress(quote / len(source))
        start = quote
        while pad and start > at and source[start - 1] == _SPACE:
            start -= 1
        if cell := pattern.match(source, start):
            style = cell.lastindex or 1
            escape = (_QUOTE if style == 1 else ord("\\")) if b'"' in cell[style] else 0
            found.extend((quote, cell.end(style), escape))
        at = cell.end() if cell else quote + 1
    opens, closes, escaped = np.array(found, place_type(len(source))).reshape(-1, 3).T.copy()
    return Quoted(opens, closes, (opens[escaped > 0] + 1, escaped[escaped > 0]), irregular=True)
