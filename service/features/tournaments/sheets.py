"""Read and write CSV as spreadsheets do."""

import codecs
import csv
import io
import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import count

import chardetng_py
from flask import Response

from domain.events import Json
from domain.messages import Message, Refusal, msg

# A formula is guarded after a semicolon too, where Excel starts a new cell in much of Europe.
_FORMULA = r"""(?=['"\s]*[-=+@－＝＋＠])"""
_UNGUARDED = re.compile(f"(^|;){_FORMULA}")
_GUARDED = re.compile(f"(^|;)'{_FORMULA}")
_BYTE_ORDER_MARKS = {
    codecs.BOM_UTF8: "utf-8",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
# As in browsers, the name of a narrow standard stands for what Windows really writes.
_WIDER = {
    "shift_jis": "cp932",
    "iso8859-1": "cp1252",
    "ascii": "cp1252",
    "euc_kr": "cp949",
    "gb2312": "gb18030",
    "big5": "cp950",
}


def certain_encoding(file: bytes, named: str | None) -> str | None:
    """Return the encoding that the file's mark gives, or the named one, or UTF-8 if it fits."""
    marked = (name for mark, name in _BYTE_ORDER_MARKS.items() if file.startswith(mark))
    return next(marked, named) or ("utf-8" if _first_not_utf8(file) is None else None)


def likeliest_encoding(file: bytes, language: str) -> str:
    """Return a guess, which is only ever offered: no detector is right on a few letters."""
    if file.count(0) > 1:  # The detector knows no UTF-16.
        return "utf-16be" if file[::2].count(0) > file[1::2].count(0) else "utf-16le"
    return str(chardetng_py.detect(file, tld=b"jp" if language == "ja" else None)).lower()


def decode(file: bytes, named: str | None, language: str = "en") -> str:
    """Return the file's text. If its encoding is not certain, refuse it and suggest one."""
    if not (encoding := certain_encoding(file, named)):
        raise _unnamed(file, likeliest_encoding(file, language))
    try:
        label = encoding.lower().removeprefix("x-").replace("windows-31j", "cp932")
        name = codecs.lookup(label).name
        return file.decode(_WIDER.get(name, name))
    except UnicodeDecodeError as error:
        reason = msg("This is not {encoding} text. Save the file as CSV UTF-8.", encoding=encoding)
        raise fault(_row_at(file, error.start), reason) from None
    except (LookupError, ValueError):
        unknown = Refusal(
            "invalid_request",
            "That encoding is unknown. Try utf-8, utf-16, windows-1252 or shift_jis.",
        )
        raise unknown.with_facts(field="encoding") from None


def _first_not_utf8(file: bytes) -> int | None:
    """Return where the file stops being UTF-8 text. Zero bytes show it to be UTF-16."""
    try:
        file.decode()
    except UnicodeDecodeError as error:
        return error.start
    return 0 if file.count(0) > 1 else None


def _unnamed(file: bytes, likeliest: str) -> Refusal:
    reason = msg(
        "This is not utf-8 text. It may be {encoding}: if so, add ?encoding={encoding}. "
        "Or save the file as CSV UTF-8.",
        encoding=likeliest,
    )
    refusal = fault(_row_at(file, _first_not_utf8(file) or 0), reason).with_facts(field="encoding")
    return refusal.worded_for_pages(msg("Choose the file’s encoding, and check the names below."))


def _row_at(file: bytes, offset: int) -> int:
    return len((file[:offset] + b".").splitlines())


def fault(row: int, reason: Message) -> Refusal:
    refusal = Refusal("invalid_request", "Row {row}: {reason}", row=row, reason=reason)
    return refusal.with_facts(row=row)


def write(columns: Mapping[str, str], records: Iterable[Json]) -> bytes:
    """Write CSV under each field's heading, with the byte-order mark by which Excel knows UTF-8."""
    sheet = io.StringIO()
    writer = csv.writer(sheet)
    writer.writerow(map(_cell, columns.values()))
    writer.writerows([_cell(record[column]) for column in columns] for record in records)
    return sheet.getvalue().encode("utf-8-sig")


def download(name: str, file: bytes) -> Response:
    headers = {"Content-Disposition": f'attachment; filename="{name}.csv"'}
    return Response(file, mimetype="text/csv", headers=headers)


def unguarded(cell: str) -> str:
    """Remove the apostrophes that `write` puts before what would be a formula."""
    return _GUARDED.sub(r"\1", cell)


def rows(text: str, delimiter: str, strict_after: int) -> Iterator[tuple[int, list[str]]]:
    """Yield rows numbered from 1. Quotes must pair up after `strict_after`, but not in titles."""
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
