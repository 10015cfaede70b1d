"""A table as an xlsx workbook: numbers and dates as such, and all else as text, never a formula."""

from collections.abc import Iterator
from typing import BinaryIO

import numpy as np
import xlsxwriter

from desktop_app.errors import UserError
from desktop_app.progress import Progress
from desktop_app.project.rules import quoted
from desktop_app.project.table import Column, Table

_MOST_ROWS = 1_048_575
_MOST_LETTERS = 32_767
_CELLS_AT_ONCE = 10_000
_EXCEL_DAYS_TO_1970 = 25_569
_FIRST_SAFE_DAY = 61
"""Excel has no days before 1900, and counts a 29 February 1900 that never was."""


def write_workbook(table: Table, file: BinaryIO, progress: Progress) -> None:
    if table.row_count > _MOST_ROWS:
        raise UserError(
            f"A workbook holds at most {_MOST_ROWS:,} rows below its header. Save as CSV instead."
        )
    with xlsxwriter.Workbook(file, {"constant_memory": True}) as book:
        sheet = book.add_worksheet("Table")
        sheet.freeze_panes(1, 0)
        bold, as_text = book.add_format({"bold": True}), book.add_format({"num_format": "@"})
        formats = [book.add_format({"num_format": _number_format(column)}) for column in table.columns]
        for place, column in enumerate(table.columns):
            longest = max(map(len, [column.name, *column.cells[:100].texts()]))
            sheet.set_column(place, place, min(max(longest + 2, 11), 60))
            sheet.write_string(0, place, column.name, bold)
        for row, cells in enumerate(_rows(table, progress), start=1):
            for place, cell in enumerate(cells):
                if isinstance(cell, float):
                    sheet.write_number(row, place, cell, formats[place])
                elif len(cell) > _MOST_LETTERS:
                    raise UserError(
                        f"Row {row:,} of {quoted(table.names[place])} is longer than the {_MOST_LETTERS:,} "
                        "characters that a workbook's cell holds. Save as CSV instead."
                    )
                elif cell:
                    sheet.write_string(row, place, cell, as_text)


def _rows(table: Table, progress: Progress) -> Iterator[tuple[float | str, ...]]:
    step = max(_CELLS_AT_ONCE // max(len(table.columns), 1), 10)
    for start in range(0, table.row_count, step):
        progress(start / table.row_count)
        yield from zip(*(_cells(column, slice(start, start + step)) for column in table.columns), strict=True)


def _cells(column: Column, rows: slice) -> list[float | str]:
    cells: list[float | str] = [*column.cells[rows].texts()]
    if column.values is None:
        return cells
    numbers = column.values.numbers[rows]
    for row in np.flatnonzero(~np.isnan(numbers)).tolist():
        number = numbers.item(row)
        if column.rule.kind == "date":
            serial = number + _EXCEL_DAYS_TO_1970
            cells[row] = serial if serial >= _FIRST_SAFE_DAY else column.rule.show(number)
        else:
            cells[row] = _Exact(number)
    return cells


class _Exact(float):
    """The library writes 16 digits of a number, and some need 17."""

    def __format__(self, _: str) -> str:
        return repr(float(self)).removesuffix(".0").upper()


def _number_format(column: Column) -> str:
    rule = column.rule
    if rule.kind == "date":
        return "yyyy-mm-dd"
    if column.values is None or not (rule.percent or rule.currency or rule.thousands):
        return "General"
    numerals = filter(None, map(rule.numeral, column.cells[:1000].texts()))
    places = min(max((len(numeral.fraction) for numeral in numerals), default=0), 15)
    digits = ("#,##0" if rule.thousands else "0") + ("." + "0" * places if places else "")
    if rule.percent:
        return f"{digits}%"
    symbol = rule.currency.replace('"', "")
    return f'{digits}" {symbol}"' if rule.currency_after else f'"{symbol}"{digits}' if symbol else digits
