"""Read a record's bytes as log entries. docs/programmers/records.md describes the format."""

import json
import re
from contextlib import suppress
from typing import Any, NamedTuple

import msgspec
from marshmallow import EXCLUDE, Schema, fields, validate

from domain.events import EVENTS, Json, read_event
from domain.log import Cause, Entry
from domain.messages import Refusal, msg
from domain.play.sight import HIDDEN
from domain.record.fault import bad_event, bad_file, unreadable
from domain.schemas import Flag, load, many, one_of, text, whole
from domain.timestamps import EPOCH, to_millis

FORMAT, FORMAT_VERSION = "velodrome-record", 1
MOST_EVENTS = 30_000
MOST_VALUES = 1_000_000  # JSON values are limited, since each takes far more memory than file.
_TIMES = validate.Range(EPOCH, EPOCH.replace(year=3000))


class Record(NamedTuple):
    entries: list[Entry]
    players: dict[str, str]  # It maps ids to names.
    fault: Refusal | None  # It refuses the event after `entries`, which may hold a bad one too.
    study: Json | None = None  # It is not yet checked.


class RecordSchema(Schema):
    class Meta:
        unknown = EXCLUDE

    format = one_of([FORMAT], required=True)
    format_version = whole(1, required=True)
    last_version = whole(1, MOST_EVENTS, required=True)
    players = fields.Dict(text(), text(200), required=True)
    events = many(fields.Raw(allow_none=True), MOST_EVENTS, required=True)
    study = fields.Dict(metadata={"description": "A study's `name`, `comments` and `variations`."})


class _CauseSchema(Schema):
    command = fields.Dict(required=True)
    by = text(load_default=None)
    seat = whole(0, 11, load_default=None)
    standing_order = Flag(load_default=False)


class _EventSchema(Schema):
    version = whole(1, required=True)
    type = text(required=True)
    data_version = whole(1, load_default=1)
    at = fields.AwareDateTime(required=True, validate=_TIMES)
    data = fields.Dict(required=True)
    cause = fields.Nested(_CauseSchema, load_default=None)


def read_record(file: bytes) -> Record:
    document = _parse(file)
    events = document.get("events") if isinstance(document, dict) else None
    if isinstance(events, list):
        del events[MOST_EVENTS + 1 :]  # The schema would look at each before it counted them.
    try:
        record = load(RecordSchema(), document, "")
    except Refusal as refusal:
        raise bad_file(refusal.reason) from None
    if record["format_version"] > FORMAT_VERSION:
        newer = msg("A newer Velodrome wrote it.")
        raise bad_file(newer).worded_for_pages(newer)
    if any(isinstance(each, dict) and each.get("type") == HIDDEN for each in record["events"]):
        partial = msg("It lacks the secrets of a game that was still running.")
        raise bad_file(partial).worded_for_pages(partial)
    entries, schema = list[Entry](), _EventSchema()
    for version, written in enumerate(record["events"], start=1):
        try:
            if version > record["last_version"]:
                raise Refusal("invalid_record", "It comes after the record’s last_version.")
            entries.append(_entry(version, load(schema, written, "")))
        except Refusal as refusal:
            return Record(entries, record["players"], bad_event(version, refusal.reason))
    fault = None if len(entries) == record["last_version"] else _cut_off(len(entries))
    return Record(entries, record["players"], fault, record.get("study"))


def _parse(file: bytes) -> Any:
    """Parse JSON in any Unicode encoding and sort its keys, so that re-saving changes nothing."""
    try:
        source = file.decode(json.detect_encoding(file))
    except UnicodeDecodeError:
        raise bad_file(msg("Save it as UTF-8 or UTF-16.")) from None
    if sum(map(source.count, "{[,")) > MOST_VALUES:
        raise bad_file(msg("It holds more than any game does."))
    try:
        return msgspec.json.decode(msgspec.json.encode(msgspec.json.decode(source), order="sorted"))
    except (ValueError, RecursionError, OverflowError) as error:
        if (events := _whole_events(source)) is not None and "truncated" in str(error):
            raise _cut_off(events) from None
        raise bad_file(msg("This is not JSON: {error}", error=error)) from None


def _whole_events(source: str) -> int | None:
    """Count the events before the file breaks off. Return None if it has no list of events."""
    opening = re.search(r'"events"\s*:\s*\[\s*', source)
    if not opening:
        return None
    count, position, comma, decoder = 0, opening.end(), re.compile(r"[\s,]*"), json.JSONDecoder()
    with suppress(ValueError, RecursionError):
        while count < MOST_EVENTS and (gap := comma.match(source, position)):
            _, position = decoder.raw_decode(source, gap.end())
            count += 1
    return count


def _cut_off(after: int) -> Refusal:
    return bad_event(after + 1, msg("The file is cut off here."))


def _entry(version: int, written: Json) -> Entry:
    if written["version"] != version:
        raise Refusal("invalid_record", "It is missing, or out of order.")
    if written["type"] not in EVENTS:
        raise Refusal("invalid_record", "There is no event called {type}.", type=written["type"])
    try:
        data = msgspec.json.encode(written["data"])
        event = read_event(written["type"], written["data_version"], data)
    except ValueError as error:
        raise unreadable(error) from None
    extra = written["data"].keys() - vars(event)
    if extra and written["data_version"] == event.stored_version:
        raise unreadable(f"{min(extra)[:64]}?")
    at = to_millis(written["at"])
    return Entry(version, at, event, written["cause"] and Cause(**written["cause"]))
