"""This program reads a workbook from its input, and prints what its sheets show as JSON."""

import csv
import io
import json
import resource
import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice

import python_calamine as calamine
import xlrd

from service.features.tournaments import workbook_outline

MOST_MEMORY = 512 * 1024 * 1024
MOST_TEXT = 4 * 1024 * 1024  # One sheet may hold this many characters.
MOST_TEXT_IN_ALL = 4 * MOST_TEXT

_Sheet = tuple[str, Sequence[Sequence[object]], workbook_outline.Outline]


def main() -> None:
    with suppress(ValueError):  # macOS has no such limit.
        resource.setrlimit(resource.RLIMIT_AS, (MOST_MEMORY, MOST_MEMORY))
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    file = sys.stdin.buffer.read()
    sheets, room = [], MOST_TEXT_IN_ALL
    for name, cells, outline in _zipped(file) if file.startswith(b"PK") else _xls(file):
        rows = [[*map(_as_shown, row)] for row in cells]
        _fill_merged(rows, outline)
        hidden = _blank_hidden(rows, outline)
        whole = not outline.cut and _size(rows) <= MOST_TEXT
        text = _as_csv(rows if whole else _top(rows))
        if (room := room - len(text)) < 0:
            sys.exit("Too many cells.")
        sheets.append({"name": name, "text": text, "hidden": hidden, "whole": whole})
    json.dump(sheets, sys.stdout)


def _zipped(file: bytes) -> Iterator[_Sheet]:
    """Yield the visible sheets of an .xlsx or .ods file."""
    file, outlines = workbook_outline.outlined(file)
    book = calamine.CalamineWorkbook.from_filelike(io.BytesIO(file))
    for each in book.sheets_metadata:
        worksheet = each.typ == calamine.SheetTypeEnum.WorkSheet
        if worksheet and each.visible == calamine.SheetVisibleEnum.Visible:
            cells = book.get_sheet_by_name(each.name).to_python(skip_empty_area=False)
            yield each.name, cells, outlines[each.name]


def _xls(file: bytes) -> Iterator[_Sheet]:
    """Yield the visible sheets of an .xls file."""
    book = xlrd.open_workbook(
        file_contents=file, formatting_info=True, ragged_rows=True, logfile=io.StringIO()
    )

    def value(cell: xlrd.sheet.Cell) -> object:
        if cell.ctype == xlrd.XL_CELL_DATE:  # Its number would pass for a seed.
            return xlrd.xldate_as_datetime(float(cell.value), book.datemode)
        if cell.ctype == xlrd.XL_CELL_BOOLEAN:
            return bool(cell.value)
        return "" if cell.ctype == xlrd.XL_CELL_ERROR else cell.value

    for sheet in book.sheets():
        if not sheet.visibility:
            height, width = _extent(sheet)
            outline = workbook_outline.Outline(
                [range(n, n + 1) for n, row in sheet.rowinfo_map.items() if row.hidden],
                [(range(top, below), column) for top, below, column, _ in sheet.merged_cells],
                cut=height * width > workbook_outline.MOST_CELLS,
            )
            rows = islice(sheet.get_rows(), workbook_outline.TOP_ROWS if outline.cut else height)
            blank = [""] * width
            yield sheet.name, [[*map(value, row), *blank][:width] for row in rows], outline


def _extent(sheet: xlrd.sheet.Sheet) -> tuple[int, int]:
    """Return the rows and columns up to the furthest value. A cell with only a format is none."""
    filled = [
        (row, column)
        for row in range(sheet.nrows)
        for column, kind in enumerate(sheet.row_types(row))
        if kind not in (xlrd.XL_CELL_EMPTY, xlrd.XL_CELL_BLANK)
    ]
    rows, columns = zip((-1, -1), *filled, strict=True)
    return max(rows) + 1, max(columns) + 1


def _fill_merged(rows: list[list[str]], outline: workbook_outline.Outline) -> None:
    """Copy a cell that is merged downwards into each row that it covers, unless that is empty."""
    filled = [any(row) for row in rows]
    for covered, column in outline.merged:
        for number in range(covered.start + 1, min(covered.stop, len(rows))):
            if filled[number] and column < len(rows[number]):
                rows[number][column] = rows[covered.start][column]


def _blank_hidden(rows: list[list[str]], outline: workbook_outline.Outline) -> list[int]:
    """Empty the hidden rows, so that the others keep their numbers. Return those that held text."""
    spans = (range(span.start, min(span.stop, len(rows))) for span in outline.hidden)
    hidden = [number for span in spans for number in span if any(rows[number])]
    for number in hidden:
        rows[number] = [""] * len(rows[number])
    return [number + 1 for number in hidden]


def _size(rows: list[list[str]]) -> int:
    return sum(len(cell) + len('"",') for row in rows for cell in row)


def _top(rows: list[list[str]]) -> list[list[str]]:
    return [
        [cell[:100] for cell in row[: workbook_outline.TOP_COLUMNS]]
        for row in rows[: workbook_outline.TOP_ROWS]
    ]


def _as_csv(rows: Sequence[Sequence[str]]) -> str:
    text = io.StringIO()
    csv.writer(text, quoting=csv.QUOTE_ALL).writerows(rows)
    return text.getvalue()


def _as_shown(cell: object) -> str:
    return str(int(cell) if isinstance(cell, float) and cell.is_integer() else cell)


if __name__ == "__main__":
    main()
