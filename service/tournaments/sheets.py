"""CSV as spreadsheets write and read it."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import count

from domain.events import Json
from domain.messages import Message, Refusal, msg

# After a semicolon too: that is where Excel starts a new cell in much of Europe.
_FORMULA = r"""(?=['"\s]*[-=+@－＝＋＠])"""
_UNGUARDED = re.compile(f"(^|;){_FORMULA}")
_GUARDED = re.compile(f"(^|;)'{_FORMULA}")


def fault(row: int, reason: Message) -> Refusal:
    refusal = Refusal("invalid_request", "Row {row}: {reason}", row=row, reason=reason)
    return refusal.with_facts(row=row)


def write(columns: Sequence[str], records: Iterable[Json]) -> bytes:
    """With a byte-order mark, without which Excel doesn't take a file for UTF-8."""
    sheet = io.StringIO()
    writer = csv.writer(sheet)
    writer.writerow(columns)
    writer.writerows([_cell(record[column]) for column in columns] for record in records)
    return sheet.getvalue().encode("utf-8-sig")


def unguarded(cell: str) -> str:
    """Without the apostrophes that `write` puts before what would be a formula."""
    return _GUARDED.sub(r"\1", cell)


def rows(text: str, delimiter: str, strict_after: int) -> Iterator[tuple[int, list[str]]]:
    """Numbered from 1. Quotes must pair up after the given row: above it, a title is free text."""
    lines = io.StringIO(text, newline="")
    loose, strict = (
        csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=strict)
        for strict in (False, True)
    )
    for number in count(1):
        try:
            cells = next(strict if number > strict_after else loose, None)
        except csv.Error:
            reason = msg("A cell is too long, or its quotation marks don’t enclose all of it.")
            raise fault(number, reason) from None
        if cells is None:
            return
        yield number, [cell.strip() for cell in cells]


def _cell(value: object) -> object:
    if isinstance(value, str):
        return _UNGUARDED.sub(r"\1'", value)
    if isinstance(value, bool):
        return str(value).lower()
    return int(value) if isinstance(value, float) and value.is_integer() else value
