"""A game supplies a workshop so that players can make their own boards and have them checked."""

import json
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from itertools import count, islice
from typing import Any, NamedTuple

import msgspec
from msgspec import Struct

from domain.events import Json, plain
from domain.kit.parts import Onlooker
from domain.messages import Message, Refusal, msg

MOST_FAULTS = 20  # No more than this many faults are reported at once.


class Fault(NamedTuple):
    reason: Message
    places: tuple[str, ...] = ()  # These spaces, spokes or areas are marked.


class BuiltIn(NamedTuple):
    title: Message
    options: Json  # These options choose the board.
    data: Json


class OwnBoard(Struct, frozen=True):
    """This is a game's copy of one revision of a player's board."""

    id: str
    revision: int
    data: Json
    private: bool


@dataclass(frozen=True, kw_only=True)
class Workshop:
    noun: Message  # This is what the game calls a board.
    built_in: Mapping[str, BuiltIn]  # The usual board comes first.
    terrain: Callable[[Json], Json]  # It returns the data of the board that options choose.
    check: Callable[[Json], None]  # It raises a ValueError for the data in an imported record.
    draw: Callable[[Json, Onlooker], str]  # It draws the board before play, or counts by place.
    shape: type[Struct]  # This is the type of a board's data, and the source of the file's schema.
    survey: Callable[[Any], Iterable[Fault]]  # It is given an instance of `shape`.
    complete: Callable[[Json], Json] = dict  # It fills in what may be left out.
    room: Callable[[Json, Json], int]  # It returns the most seats, given the options and data.
    spot: Callable[[Json], str | None]  # It finds the heat map's place in a history line's facts.
    spots_title: Message

    def faults(self, data: object) -> list[Fault]:
        try:
            board = msgspec.convert(data, self.shape)
        except msgspec.ValidationError as error:
            return [_misshapen(self.shape, data, error)]
        return list(islice(self.survey(board), MOST_FAULTS))

    def checked(self, data: object) -> Json:
        """Return the board with its defaults filled in, or refuse it at its first fault."""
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
    """Find the entry that has the wrong shape by trying each alone, since msgspec doesn't say."""
    for part in msgspec.structs.fields(shape):
        entries = data.get(part.name) if isinstance(data, dict) else None
        for key, value in entries.items() if isinstance(entries, dict) else ():
            try:
                msgspec.convert({key: value}, part.type)
            except msgspec.ValidationError as own:
                where, what = f"{part.name}.{key[:40]}", str(own).replace("$[...]", key[:40])
                return Fault(msg("{field}: {reason}", field=where, reason=what[:200]), (key,))
    return Fault(msg("This is not laid out as a board is: {error}", error=str(error)[:200]))
