"""The history view: a line for each thing worth telling, held as ids."""

from collections.abc import Sequence
from typing import Any

from domain.catalogue import GAMES
from domain.events import Json
from domain.log import Entry, by_command
from domain.table import events as e
from domain.table.game import Game, Note
from domain.words import Say, Who, say

_TABLE_LINES = {
    e.SeatResigned.stored_name: say("{player} resigned."),
    e.SeatTimedOut.stored_name: say("{player} ran out of time. A bot plays until they return."),
    e.SeatForfeited.stored_name: say("{player} ran out of time, and forfeits."),
    e.SeatDisqualified.stored_name: say("{player} was disqualified."),
    e.SeatSubstituted.stored_name: say("{player} came in as a substitute."),
    e.GameAdjudicated.stored_name: say("An admin gave the result."),
    e.ClocksExtended.stored_name: say("An admin added time to the clocks."),
    e.ClocksPaused.stored_name: say("An admin paused the clocks."),
    e.ClocksResumed.stored_name: say("An admin started the clocks again."),
    e.SeatReclaimed.stored_name: say("{player} is back."),
    e.TakebackRequested.stored_name: say("{player} asked to take a turn back."),
    e.TakebackAgreed.stored_name: say("{player} agreed to the takeback."),
    e.TakebackDeclined.stored_name: say("{player} turned down the takeback."),
    e.TakenBack.stored_name: say("The last turn of {player} was taken back."),
}


def extend(history: Sequence[Json], game: Game[Any], entries: Sequence[Entry]) -> list[Json]:
    lines = list(history)
    for cause, group in by_command(entries):
        for entry in group:
            event = entry.event
            if isinstance(event, e.TakenBack):
                lines = [_undone(line, event.to) for line in lines]
            if isinstance(event, e.SeatSubstituted):
                lines = [_substituted(line, event) for line in lines]
            if event.stored_name in _TABLE_LINES:
                note = Note(entry.version, event.stored_name, {})
                lines.append(_line(note, entry.at, vars(event).get("seat")))
        by = {} if cause.by else {"automatic": True}
        lines += [_line(note, group[0].at, cause.seat) | by for note in game.notes(group)]
    return lines


def since_last_turn(history: Sequence[Json], seats: Sequence[int]) -> Sequence[Json]:
    """What a player has missed: all that follows their own last move, not a stand-in's."""
    for number in reversed(range(len(history))):
        line = history[number]
        if line["seat"] in seats and is_move(line) and "automatic" not in line:
            return history[number + 1 :]
    return history


def is_move(line: Json) -> bool:
    return line["kind"] not in _TABLE_LINES


def tell(line: Json, board: Json) -> Say:
    if line["kind"] in _TABLE_LINES:
        who = {} if line["seat"] is None else {"player": Who(line["seat"])}
        return Say(_TABLE_LINES[line["kind"]].text, who)
    note = Note(line["version"], line["kind"], line["facts"])
    return GAMES[board["game"]].tell(note, line["seat"], board["terrain"])


def _line(note: Note, at: int, seat: int | None) -> Json:
    return {"version": note.version, "at": at, "seat": seat, "kind": note.kind, "facts": note.facts}


def _undone(line: Json, to: int) -> Json:
    return line | {"undone": True} if line["version"] > to and is_move(line) else line


def _substituted(line: Json, change: e.SeatSubstituted) -> Json:
    """A line that has its "was" from an earlier substitution keeps it."""
    return {"was": change.was} | line if line["seat"] == change.seat else line
