"""The history view: a line for each thing worth telling, held as ids."""

from collections.abc import Iterator, Sequence
from typing import Any

from domain.catalogue import GAMES
from domain.events import Json
from domain.log import Entry, by_command
from domain.table import events as e
from domain.table.game import Game, Note
from domain.words import Say, Who, say

_TABLE_LINES = {
    e.SeatResigned.stored_name: say("{player} resigned."),
}


def extend(history: Sequence[Json], game: Game[Any], entries: Sequence[Entry]) -> list[Json]:
    lines = list(history)
    for cause, group in by_command(entries):
        for version, kind, facts in [*_table_notes(group), *game.notes(group)]:
            line = {"version": version, "at": group[0].at, "seat": cause.seat}
            lines.append(line | {"kind": kind, "facts": facts})
    return lines


def tell(line: Json, board: Json) -> Say:
    if line["kind"] in _TABLE_LINES:
        return Say(_TABLE_LINES[line["kind"]].text, {"player": Who(line["seat"])})
    note = Note(line["version"], line["kind"], line["facts"])
    return GAMES[board["game"]].tell(note, line["seat"], board["terrain"])


def _table_notes(entries: Sequence[Entry]) -> Iterator[Note]:
    for entry in entries:
        if entry.event.stored_name in _TABLE_LINES:
            yield Note(entries[-1].version, entry.event.stored_name, {})
