"""The history view: a line for each thing worth telling, held as ids."""

from collections.abc import Collection, Mapping, Sequence
from functools import reduce
from typing import Any

from domain.catalogue import GAMES
from domain.events import Event, Json
from domain.log import Entry, by_command
from domain.messages import Message, SeatName, msg
from domain.rules import Note, Rules
from domain.table import events as e
from projections.language import localize
from projections.names import names_then

_TABLE_LINES = {
    e.SeatResigned.stored_name: msg("{player} resigned."),
    e.SeatTimedOut.stored_name: msg("{player} ran out of time. A bot plays until they return."),
    e.SeatForfeited.stored_name: msg("{player} ran out of time, and forfeits."),
    e.SeatDisqualified.stored_name: msg("{player} was disqualified."),
    e.SeatSubstituted.stored_name: msg("{player} came in as a substitute."),
    e.GameAdjudicated.stored_name: msg("An admin gave the result."),
    e.ClocksExtended.stored_name: msg("An admin added time to the clocks."),
    e.ClocksPaused.stored_name: msg("An admin paused the clocks."),
    e.ClocksResumed.stored_name: msg("An admin started the clocks again."),
    e.SeatReclaimed.stored_name: msg("{player} is back."),
    e.TakebackRequested.stored_name: msg("{player} asked to take a turn back."),
    e.TakebackAgreed.stored_name: msg("{player} agreed to the takeback."),
    e.TakebackDeclined.stored_name: msg("{player} turned down the takeback."),
    e.TakenBack.stored_name: msg("The last turn of {player} was taken back."),
}


_LEAVING = {
    each.stored_name
    for each in (e.SeatResigned, e.SeatTimedOut, e.SeatForfeited, e.SeatDisqualified)
}
_RETURNING = {e.SeatReclaimed.stored_name, e.SeatSubstituted.stored_name}


def extend(history: Sequence[Json], game: Rules[Any], entries: Sequence[Entry]) -> list[Json]:
    lines = list(history)
    absent = reduce(_absent_after, lines, frozenset[int]())
    for cause, group in by_command(entries):
        for entry in group:
            event = entry.event
            if isinstance(event, e.TakenBack):
                lines = [_undone(line, event.to) for line in lines]
            if isinstance(event, e.SeatSubstituted):
                lines = [_substituted(line, event) for line in lines]
            if event.stored_name in _TABLE_LINES:
                note = Note(entry.version, event.stored_name, _facts(event, lines))
                lines.append(_line(note, entry.at, vars(event).get("seat")))
                absent = _absent_after(absent, lines[-1])
        by = {} if cause.by else {"automatic": True}
        first = {"stand_in": True} if by and cause.seat in absent else {}
        lines += [
            _line(note, group[0].at, cause.seat) | by | ({"consequence": True} if n else first)
            for n, note in enumerate(game.notes(group))
        ]
    return lines


def since_last_turn(history: Sequence[Json], seats: Sequence[int]) -> list[Json]:
    """All that followed a player's own last move and still stands, what it set off included."""
    missed: list[Json] = []
    for line in reversed(history):
        if (
            line["seat"] in seats
            and is_move(line)
            and not {"automatic", "consequence"} & line.keys()
        ):
            break
        if "undone" not in line:
            missed.append(line)
    return missed[::-1]


def highlights(history: Sequence[Json], kinds: Collection[str]) -> list[Json]:
    """The lines of these kinds from the latest command that has any."""
    found: list[Json] = []
    for line in reversed(history if kinds else ()):
        if line["kind"] in kinds:
            found.append(line)
        if found and "consequence" not in line:
            break
    return found[::-1]


def is_move(line: Json) -> bool:
    return line["kind"] not in _TABLE_LINES


def in_words(
    line: Json, board: Json, names: Sequence[str], players: Mapping[str, str], language: str
) -> str:
    """`names` is by seat. `players` has the names of any whom a substitute has replaced."""
    names, words = list(names_then(line, names, players, language)), tell(line, board)
    plain = localize(words, language, names)
    if "stand_in" not in line:
        return plain
    player = names[line["seat"]]
    names[line["seat"]] = localize(msg("A bot standing in for {player}", player=player), language)
    if (credited := localize(words, language, names)) != plain:
        return credited
    # The sentence names a side, and not its player.
    return localize(
        msg("{sentence} (A bot stood in for {player}.)", sentence=plain, player=player), language
    )


def tell(line: Json, board: Json) -> Message:
    if "withdrawn" in line["facts"]:
        return msg("{player} withdrew the request for a takeback.", player=SeatName(line["seat"]))
    if line["kind"] in _TABLE_LINES:
        who = {} if line["seat"] is None else {"player": SeatName(line["seat"])}
        return Message(_TABLE_LINES[line["kind"]].text, who)
    note = Note(line["version"], line["kind"], line["facts"])
    return GAMES[board["game"]].tell(note, line["seat"], board["terrain"])


def _line(note: Note, at: int, seat: int | None) -> Json:
    return {"version": note.version, "at": at, "seat": seat, "kind": note.kind, "facts": note.facts}


def _facts(event: Event, earlier: Sequence[Json]) -> Json:
    if not isinstance(event, e.TakebackDeclined):
        return {}
    asked = (line for line in reversed(earlier) if line["kind"] == e.TakebackRequested.stored_name)
    return {"withdrawn": True} if next(asked, {}).get("seat") == event.seat else {}


def _absent_after(absent: frozenset[int], line: Json) -> frozenset[int]:
    """The seats for whose players a bot moves."""
    if line["kind"] in _LEAVING:
        return absent | {line["seat"]}
    return absent - {line["seat"]} if line["kind"] in _RETURNING else absent


def _undone(line: Json, to: int) -> Json:
    return line | {"undone": True} if line["version"] > to and is_move(line) else line


def _substituted(line: Json, change: e.SeatSubstituted) -> Json:
    """A line that has its "was" from an earlier substitution keeps it."""
    return {"was": change.was} | line if line["seat"] == change.seat else line
