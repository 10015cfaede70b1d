"""Finding the table within a grid: its header, and the titles, empty rows and totals around it."""

import re
from typing import NamedTuple

import numpy as np

from desktop_app.engine.data import Flags, Ints
from desktop_app.errors import UserError
from desktop_app.project.cells import Cells
from desktop_app.project.kinds import find_rule, is_value
from desktop_app.project.rules import BLANK_MARKS, Rule, fold, quoted
from desktop_app.storage.reader.findings import Findings, Grid, ReadOptions, counted, listed

_TOTAL = re.compile(r"(?:grand |sub)?(?:totals?|sum|average|mean|summe|gesamt|totale|totaal|合計|合计):?")
_UNIT = re.compile(r"\D.{0,24}")
_FIRST_NUMBERED_NAME = re.compile(r"0|(?:19|20)\d\d")
"""Columns are often named 0, 1, 2 or 2019, 2020."""
_RULED = re.compile(r"[-=:+ ]*(?:---|===)[-=:+ ]*")
_STARTS_LIKE_SPACE = np.isin(np.arange(256), [*range(33), 0xC2, 0xE2, 0xE3])
_SAMPLE_CELLS = 4_000
_MOST_FOOTNOTES = 10


class Layout(NamedTuple):
    """The grid's rows that hold cases, and a name, perhaps empty, for each of its columns that is kept."""

    rows: Ints
    names: dict[int, str]


def find_layout(grid: Grid, options: ReadOptions, findings: Findings, keep_blank_rows: bool) -> Layout:
    filled = _rows_with_text(grid)
    rows: Ints = np.flatnonzero(filled)
    if not len(rows):
        raise UserError("It is empty. A table needs a row of column names, and a row for each case below it.")
    header = _header(grid, rows, options.header_row, findings)
    names = [""] * len(grid.columns) if header is None else grid.row(header)
    if header is not None:
        if above := int(rows.searchsorted(header)):
            title = quoted(next(filter(None, grid.row(rows[0]))))
            findings.notes.append(
                f"Left out {counted(above, 'row')} above the column names, starting {title}."
            )
        rows = rows[above + 1 :]
        rows = _without_repeated_header(grid, rows, header, findings)
        rows = _without_units(grid, rows, findings)
        rows, names = _settle_extra_cells(grid, rows, header, names, options, findings)
    last = rows[-1] if len(rows) else None
    rows = _without_footer(grid, rows, findings)
    empty = np.flatnonzero(~filled)
    empty = empty[empty > (-1 if header is None else header)]
    if grid.separator is not None and (keep_blank_rows or len(grid.columns) == 1):
        # A line of bare separators, or of two quotes, is a case about which nothing is known.
        written = [row for row in empty.tolist() if grid.widths[row] > 1 or not grid.columns[0].lengths[row]]
        if written and (last is None or last == rows[-1]):
            rows = np.union1d(rows, written)
    if len(rows):
        span = int(grid.lines[rows[-1]] - grid.lines[rows[0]]) + 1
        between = int(filled[rows[0] : rows[-1] + 1].sum())
        if (skipped := span - max(between, len(rows))) > 0:
            findings.notes.append(f"Left out {counted(skipped, 'empty row')}.")
    kept = {place: name for place, name in enumerate(names) if name or _any_text(grid.columns[place][rows])}
    if len(kept) < len(names):
        findings.notes.append(f"Left out {counted(len(names) - len(kept), 'empty column')}.")
    return Layout(rows, kept)


def _has_text(cells: Cells) -> Flags:
    found: Flags = cells.lengths > 0
    if found.any():
        unsure = np.flatnonzero(found & (_STARTS_LIKE_SPACE[cells.first_bytes()] | (cells.starts < 0)))
        if len(unsure):
            shapes = cells[unsure].shapes()
            found[unsure] = np.array([bool(shape.strip()) for shape in shapes.words])[shapes.codes]
    return found


def _any_text(cells: Cells) -> bool:
    return any(_has_text(chunk).any() for _, chunk in cells.chunks())


def _rows_with_text(grid: Grid, start: int = 0) -> Flags:
    found = np.zeros(len(grid.lines), np.bool_)
    waiting = np.arange(len(found))
    for cells in grid.columns[start:]:
        if len(waiting):
            has_text = _has_text(cells if len(waiting) == len(found) else cells[waiting])
            found[waiting[has_text]] = True
            waiting = waiting[~has_text]
    return found


def _header(grid: Grid, rows: Ints, chosen: int | None, findings: Findings) -> int | None:
    """The place of the row of column names, if there is one."""
    if chosen is not None:
        places = rows[grid.lines[rows] == chosen]
        if chosen and not len(places):
            raise UserError(f"It has nothing in row {chosen:,}. Choose the row that holds the column names.")
        return int(places[0]) if chosen else None
    places = rows[: max(12, min(60, _SAMPLE_CELLS // len(grid.columns)))].tolist()
    sample = [grid.row(place) for place in places]
    at = _below_titles(grid, places, sample)
    if _is_a_case(sample[at], sample[at + 1 :]):
        if at and _could_head(grid, places[at - 1], places[at]):
            return int(places[at - 1])
        where, line = grid.where(places[at]), int(grid.lines[places[at]])
        findings.doubt(
            f"There may be no column names: {where}, which starts {quoted(next(filter(None, sample[at])))}, "
            "looks like the rows below it.",
            "header_row",
            [(0, "There are no column names"), (line, f"{where.capitalize()} holds the column names")],
        )
        return None
    return int(places[at])


def _could_head(grid: Grid, place: int, below: int) -> bool:
    return bool(grid.lines[place] + 1 == grid.lines[below] and grid.widths[place] >= grid.widths[below])


def _below_titles(grid: Grid, places: list[int], sample: list[list[str]]) -> int:
    """The first row of the sample that is no title. A title fills few cells, or stands apart."""
    counts = [sum(map(bool, row)) for row in sample]
    used = [
        place for place, column in enumerate(zip(*sample[len(sample) // 2 :], strict=True)) if any(column)
    ]
    gaps = np.diff(grid.lines[places]) > 1
    spaced = gaps.sum() * 2 > len(gaps) > 4
    for at, row in enumerate(sample[:-1]):
        fuller = next((later for later in range(at + 1, len(sample)) if counts[later] > counts[at]), None)
        if fuller is None:
            return at
        lacks_only_first = all(row[place] for place in used[1:]) and not row[used[0]]
        apart = not spaced and bool(gaps[at:fuller].any())
        named = _are_names(sample[fuller], sample[fuller + 1 :])
        narrow = grid.widths[places[at]] < grid.widths[places[fuller]]
        if counts[at] == 1:
            is_title = apart or narrow or not lacks_only_first
        elif counts[at] * 2 <= len(used):
            is_title = apart or named
        else:
            is_title = named and (apart or row[0].startswith("#")) and not lacks_only_first
        if not is_title:
            return at
    return len(sample) - 1


def _are_names(row: list[str], below: list[list[str]]) -> bool:
    """Whether the row is words, none of which comes again in its column."""
    return not any(
        text and (is_value(text) or any(text == later[place] for later in below))
        for place, text in enumerate(row)
    )


def _is_a_case(row: list[str], below: list[list[str]]) -> bool:
    """Whether a would-be header has values above every column of values, and no name above categories."""
    numbers = [text for text in row if is_value(text)]
    if len(numbers) > 1 and _FIRST_NUMBERED_NAME.fullmatch(numbers[0]):
        first = int(numbers[0])
        if numbers == [str(first + step) for step in range(len(numbers))] and len(numbers) > 2 * (not first):
            return False
    for_it = against = 0
    for place, text in enumerate(row):
        column = [later[place] for later in below if fold(later[place]) not in BLANK_MARKS]
        if fold(text) in BLANK_MARKS or not column:
            continue
        if sum(map(is_value, column[:9])) * 2 > len(column[:9]):
            if not is_value(text):
                return False
            for_it += 1
        elif text in column:
            for_it += 1
        elif len(set(column)) * 3 <= len(column):
            against += 1
    return for_it > 2 * against and (for_it > 1 or any(map(is_value, row)))


def _without_repeated_header(grid: Grid, rows: Ints, header: int, findings: Findings) -> Ints:
    """Files that were joined repeat their header, and Markdown draws a line below it."""
    if len(rows) and all(_RULED.fullmatch(text) for text in grid.row(rows[0]) if text):
        findings.notes.append("Left out the line of dashes below the column names.")
        rows = rows[1:]
    names = grid.row(header)
    named = [cells for cells, name in zip(grid.columns, names, strict=True) if name]
    repeats = rows if len(named) > 1 else rows[:0]
    for cells in named[1:]:
        if len(repeats):
            repeats = repeats[cells.lengths[repeats] == cells.lengths[header]]
            repeats = repeats[cells[repeats].first_bytes() == cells[header : header + 1].first_bytes()]
    repeats = repeats[[[text.lstrip("\ufeff") for text in grid.row(row)] == names for row in repeats]]
    if not len(repeats):
        return rows
    findings.notes.append(f"Left out {counted(len(repeats), 'row')} that repeated the column names.")
    return np.setdiff1d(rows, repeats, assume_unique=True)


def _without_units(grid: Grid, rows: Ints, findings: Findings) -> Ints:
    """A row such as "kg, (years)" right below the names, with words only above columns of numbers."""
    if len(rows) < 3:
        return rows
    first = grid.row(rows[0])
    units = {place: text for place, text in enumerate(first) if fold(text) not in BLANK_MARKS}
    if not units or not all(_UNIT.fullmatch(text) and not is_value(text) for text in units.values()):
        return rows
    for place, text in units.items():
        below = [cell for cell in grid.columns[place][rows[1:20]].texts() if fold(cell) not in BLANK_MARKS]
        if not (below and all(map(is_value, below))) and not (text[0] in "([" and text not in below):
            return rows
    if len(units) == 1 and (len(first) == 1 or sum(map(bool, grid.row(rows[1]))) == 1):
        return rows
    findings.notes.append(f"Left out the units on {grid.where(rows[0])}: {listed(list(units.values()))}.")
    return rows[1:]


def _settle_extra_cells(
    grid: Grid, rows: Ints, header: int, names: list[str], options: ReadOptions, findings: Findings
) -> tuple[Ints, list[str]]:
    """A row with more cells than names has most likely been shifted by a separator within a cell."""
    width = int(grid.widths[header])
    short = rows[grid.widths[rows] < max(place for place, name in enumerate(names) if name) + 1]
    if len(short):
        findings.notes.append(
            f"Filled {counted(len(short), 'short row')} with empty cells, first on {grid.where(short[0])}."
        )
    long = rows[_rows_with_text(grid, width)[rows]] if width < len(names) else rows[:0]
    if not len(long) or options.extra_cells == "keep":
        return rows, names
    if options.extra_cells == "skip":
        findings.notes.append(f"Left out {counted(len(long), 'row')} with more cells than column names.")
        return np.setdiff1d(rows, long, assume_unique=True), names
    if options.extra_cells == "row-names":
        return rows, ["Row", *names[:-1]]
    choices: list[tuple[str | int, str]] = [("keep", "Keep the extra cells, in new columns")]
    if len(long) < len(rows):
        choices.append(("skip", "Leave these rows out" if len(long) > 1 else "Leave this row out"))
    if len(names) == width + 1 and (grid.widths[rows] > width).all():
        choices.append(("row-names", "The first cell of each row is its name"))
    findings.doubt(
        f"{grid.where(long[0]).capitalize()} has {grid.widths[long[0]]} cells, but there are only "
        f"{counted(width, 'column name')}. A cell that holds “{grid.separator}” needs quotes around it.",
        "extra_cells",
        choices,
    )
    return rows, names


def _without_footer(grid: Grid, rows: Ints, findings: Findings) -> Ints:
    """Notes that stand apart below the table, and a row of totals, are not cases."""
    lines = grid.lines[rows[-_MOST_FOOTNOTES - 2 :]]
    notes = 0
    for count in range(1, len(lines) - 1):
        texts = [text for text in grid.row(rows[-count]) if text]
        if len(texts) > 1 or is_value(texts[0]) or sum(map(bool, grid.row(rows[0]))) < 2:
            break
        is_comment = texts[0].startswith(("# ", "Source:", "Note:")) and notes == count - 1
        if lines[-count] - lines[-count - 1] > 1 or is_comment:
            notes = count
    if notes:
        start = quoted(next(filter(None, grid.row(rows[-notes]))))
        findings.notes.append(f"Left out {counted(notes, 'row')} of notes below the table, starting {start}.")
        rows = rows[:-notes]
    while len(rows) > 2 and _is_total(grid, rows):
        findings.notes.append(f"Left out the totals on {grid.where(rows[-1])}.")
        rows = rows[:-1]
    return rows


def _is_total(grid: Grid, rows: Ints) -> bool:
    """Whether the last row is labelled as a total, and is otherwise only figures."""
    filled = [(place, text) for place, text in enumerate(grid.row(rows[-1])) if text]
    figures = [place for place, text in filled if is_value(text)]
    words = [
        (place, text) for place, text in filled if place not in figures and fold(text) not in BLANK_MARKS
    ]
    if not figures or len(words) != 1 or not _TOTAL.fullmatch(fold(words[0][1])):
        return False
    place, label = words[0]
    above = grid.columns[place][rows[:-1]]
    if find_rule(above, Rule()).values is not None:
        return True
    # Average may be a grade, and Total a company, so among words it has to add up.
    return fold(label) not in map(fold, above.words().words) and any(
        _adds_up(grid.columns[column][rows]) for column in figures
    )


def _adds_up(cells: Cells) -> bool:
    values = find_rule(cells, Rule(), "number").values
    assert values is not None
    above, last = values.numbers[:-1], float(values.numbers[-1])
    with np.errstate(over="ignore", invalid="ignore"):
        total, count = float(np.nansum(above)), max(1, int(np.count_nonzero(~np.isnan(above))))
    return any(abs(figure - last) <= 0.002 * abs(last) for figure in (total, total / count))
