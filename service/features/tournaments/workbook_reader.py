"""A program that reads a workbook from its input, and prints what its sheets show, in JSON."""

import csv
import io
import json
import resource
import sys
from collections.abc import Sequence
from contextlib import suppress

import python_calamine as calamine

from service.features.tournaments.workbook_outline import TOP_COLUMNS, TOP_ROWS, Outline, outlined

MOST_MEMORY = 512 * 1024 * 1024
MOST_TEXT = 4 * 1024 * 1024  # of one sheet
MOST_TEXT_IN_ALL = 4 * MOST_TEXT


def main() -> None:
    with suppress(ValueError):  # macOS has no such limit
        resource.setrlimit(resource.RLIMIT_AS, (MOST_MEMORY, MOST_MEMORY))
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    file, outlines = outlined(sys.stdin.buffer.read())
    book = calamine.CalamineWorkbook.from_filelike(io.BytesIO(file))
    sheets, room = [], MOST_TEXT_IN_ALL
    for each in book.sheets_metadata:
        worksheet = each.typ == calamine.SheetTypeEnum.WorkSheet
        if worksheet and each.visible == calamine.SheetVisibleEnum.Visible:
            outline = outlines[each.name]
            cells = book.get_sheet_by_name(each.name).to_python(skip_empty_area=False)
            rows = [[*map(_as_shown, row)] for row in cells]
            _fill_merged(rows, outline)
            hidden = _blank_hidden(rows, outline)
            whole = not outline.cut and sum(len(cell) for row in rows for cell in row) <= MOST_TEXT
            text = _as_csv(rows if whole else _top(rows))
            if (room := room - len(text)) < 0:
                sys.exit("Too many cells.")
            sheets.append({"name": each.name, "text": text, "hidden": hidden, "whole": whole})
    json.dump(sheets, sys.stdout)


def _fill_merged(rows: list[list[str]], outline: Outline) -> None:
    """Copy a cell that is merged downwards into each row that it covers, unless that is empty."""
    filled = [any(row) for row in rows]
    for covered, column in outline.merged:
        for number in range(covered.start + 1, min(covered.stop, len(rows))):
            if filled[number] and column < len(rows[number]):
                rows[number][column] = rows[covered.start][column]


def _blank_hidden(rows: list[list[str]], outline: Outline) -> list[int]:
    """Empty the hidden rows, so that the others keep their numbers. Return those that held text."""
    spans = (range(span.start, min(span.stop, len(rows))) for span in outline.hidden)
    hidden = [number for span in spans for number in span if any(rows[number])]
    for number in hidden:
        rows[number] = [""] * len(rows[number])
    return [number + 1 for number in hidden]


def _top(rows: list[list[str]]) -> list[list[str]]:
    return [[cell[:100] for cell in row[:TOP_COLUMNS]] for row in rows[:TOP_ROWS]]


def _as_csv(rows: Sequence[Sequence[str]]) -> str:
    text = io.StringIO()
    csv.writer(text, quoting=csv.QUOTE_ALL).writerows(rows)
    return text.getvalue()


def _as_shown(cell: object) -> str:
    return str(int(cell) if isinstance(cell, float) and cell.is_integer() else cell)


if __name__ == "__main__":
    main()
