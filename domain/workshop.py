"""Boards that players make: what a game supplies for that, and how one is checked."""

import json
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from itertools import count, islice
from typing import Any, NamedTuple

import msgspec
from msgspec import Struct

from domain.events import Json, plain
from domain.messages import Message, Refusal, msg

MOST_FAULTS = 20  # that are told at once


class Fault(NamedTuple):
    reason: Message
    places: tuple[str, ...] = ()  # the spaces, spokes or areas to mark


class BuiltIn(NamedTuple):
    title: Message
    options: Json  # that choose it
    data: Json


class OwnBoard(Struct, frozen=True):
    """A copy of one revision of a player's board, to play on."""

    id: str
    revision: int
    data: Json
    private: bool


@dataclass(frozen=True, kw_only=True)
class Workshop:
    noun: Message  # for a board of this game
    built_in: Mapping[str, BuiltIn]  # the usual one first
    shape: type[Struct]  # of its data. The file's schema is made from this
    survey: Callable[[Any], Iterable[Fault]]  # given something of that shape
    complete: Callable[[Json], Json] = dict  # fills in what may be left out
    room: Callable[[Json, Json], int]  # the most seats, from the options and the data
    spot: Callable[[Json], str | None]  # for the heat map, from the facts of a history line
    spots_title: Message

    def faults(self, data: object) -> list[Fault]:
        try:
            board = msgspec.convert(data, self.shape)
        except msgspec.ValidationError as error:
            return [_misshapen(self.shape, data, error)]
        return list(islice(self.survey(board), MOST_FAULTS))

    def checked(self, data: object) -> Json:
        """With its defaults filled in."""
        if faults := self.faults(data):
            raise unfit(faults[0].reason)
        return dict(plain(self.complete(plain(msgspec.convert(data, self.shape)))))


def without_names(data: Json) -> Json:
    """Return a board's data with a number in place of each `name` that its maker typed."""
    numbers = map(str, count(1))

    def blanked(key: str, value: Any) -> Any:
        if key == "name" and isinstance(value, str):
            return ""
        if key == "name" and isinstance(value, dict) and isinstance(value.get("en"), str):
            return dict.fromkeys(value, next(numbers))
        return {k: blanked(k, v) for k, v in value.items()} if isinstance(value, dict) else value

    return dict(blanked("", data))


def unfit(reason: Message) -> Refusal:
    return Refusal("invalid_board", "{reason}", reason=reason)


def read_file(file: bytes) -> Json:
    try:
        data = msgspec.json.decode(file.decode(json.detect_encoding(file)), type=dict)
    except UnicodeDecodeError:
        raise unfit(msg("Save it as UTF-8 or UTF-16.")) from None
    except (msgspec.DecodeError, RecursionError) as error:
        raise unfit(msg("This is not JSON: {error}", error=error)) from None
    return data


def _misshapen(shape: type[Struct], data: object, error: Exception) -> Fault:
    """msgspec doesn't say which entry of an object is at fault, so each is tried alone."""
    for part in msgspec.structs.fields(shape):
        entries = data.get(part.name) if isinstance(data, dict) else None
        for key, value in entries.items() if isinstance(entries, dict) else ():
            try:
                msgspec.convert({key: value}, part.type)
            except msgspec.ValidationError as own:
                where, what = f"{part.name}.{key[:40]}", str(own).replace("$[...]", key[:40])
                return Fault(msg("{field}: {reason}", field=where, reason=what[:200]), (key,))
    return Fault(msg("This is not laid out as a board is: {error}", error=str(error)[:200]))
