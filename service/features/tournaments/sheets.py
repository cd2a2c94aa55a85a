"""CSV as spreadsheets write and read it."""

import codecs
import csv
import io
import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import count

import chardet
from flask import Response

from domain.events import Json
from domain.messages import Message, Refusal, msg

# After a semicolon too: that is where Excel starts a new cell in much of Europe.
_FORMULA = r"""(?=['"\s]*[-=+@－＝＋＠])"""
_UNGUARDED = re.compile(f"(^|;){_FORMULA}")
_GUARDED = re.compile(f"(^|;)'{_FORMULA}")
_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252", "cp932"]
_BYTE_ORDER_MARKS = (codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
# As in browsers, the name of a narrow standard stands for what Windows really writes.
_WIDER = {"shift_jis": "cp932", "iso8859-1": "cp1252", "ascii": "cp1252", "euc_kr": "cp949"}


def decode(file: bytes, named: str | None) -> str:
    encoding = (None if file.startswith(_BYTE_ORDER_MARKS) else named) or _detected(file)
    try:
        label = encoding.lower().removeprefix("x-").replace("windows-31j", "cp932")
        name = codecs.lookup(label).name
        return file.decode(_WIDER.get(name, name))
    except UnicodeDecodeError as error:
        reason = msg("This is not {encoding} text. Save the file as CSV UTF-8.", encoding=encoding)
        raise fault(file[: error.start].count(b"\n") + 1, reason) from None
    except (LookupError, ValueError):
        unknown = Refusal(
            "invalid_request",
            "That encoding is unknown. Try utf-8, utf-16, windows-1252 or shift_jis.",
        )
        raise unknown.with_facts(field="encoding") from None


def _detected(file: bytes) -> str:
    found = chardet.detect(
        file, max_bytes=len(file) + 1, include_encodings=_ENCODINGS, prefer_superset=True
    )
    return found["encoding"] or "utf-8"


def fault(row: int, reason: Message) -> Refusal:
    refusal = Refusal("invalid_request", "Row {row}: {reason}", row=row, reason=reason)
    return refusal.with_facts(row=row)


def write(columns: Mapping[str, str], records: Iterable[Json]) -> bytes:
    """`columns` has each field's heading. Excel takes a file for UTF-8 by its byte-order mark."""
    sheet = io.StringIO()
    writer = csv.writer(sheet)
    writer.writerow(map(_cell, columns.values()))
    writer.writerows([_cell(record[column]) for column in columns] for record in records)
    return sheet.getvalue().encode("utf-8-sig")


def download(name: str, file: bytes) -> Response:
    headers = {"Content-Disposition": f'attachment; filename="{name}.csv"'}
    return Response(file, mimetype="text/csv", headers=headers)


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
