"""A program that reads a workbook from its input, and prints its sheets as CSV, in JSON."""

import csv
import io
import json
import resource
import sys
from contextlib import suppress

MOST_MEMORY = 512 * 1024 * 1024
MOST_TEXT = 4 * 1024 * 1024


def main() -> None:
    with suppress(ValueError):  # macOS has no such limit
        resource.setrlimit(resource.RLIMIT_AS, (MOST_MEMORY, MOST_MEMORY))
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    import python_calamine as calamine  # noqa: PLC0415 - the server itself need not load it

    book = calamine.CalamineWorkbook.from_filelike(io.BytesIO(sys.stdin.buffer.read()))
    sheets, room = [], MOST_TEXT
    for each in book.sheets_metadata:
        worksheet = each.typ == calamine.SheetTypeEnum.WorkSheet
        if worksheet and each.visible == calamine.SheetVisibleEnum.Visible:
            text = io.StringIO()
            writer = csv.writer(text, quoting=csv.QUOTE_ALL)
            for row in book.get_sheet_by_name(each.name).to_python(skip_empty_area=False):
                if (room := room - writer.writerow(map(_as_shown, row))) < 0:
                    sys.exit("Too many cells.")
            sheets.append((each.name, text.getvalue()))
    json.dump(sheets, sys.stdout)


def _as_shown(cell: object) -> object:
    return int(cell) if isinstance(cell, float) and cell.is_integer() else cell


if __name__ == "__main__":
    main()
