"""A game's history has a line for each thing worth telling. Lines hold ids, and not words."""

from bisect import bisect_right
from collections.abc import Iterable, Mapping, Sequence
from functools import reduce
from typing import Annotated, Any

from msgspec.structs import replace

from domain.events import Event, Json
from domain.kit.parts import Note, Scene
from domain.log import Entry
from domain.messages import Message, SeatName, msg
from domain.play.sight import WHOLE, Sight
from domain.play.story import story_of
from domain.table import events as e
from domain.table.stages import Stage, stages
from domain.table.state import Table
from projections.language import localize
from projections.names import ERASED, seat_names
from projections.overview import GameOverview
from projections.views import View, about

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


class LineFacts(View, frozen=True, omit_defaults=True, kw_only=True):
    version: int
    seat: int | None
    kind: str
    facts: Json
    was: Annotated[str | None, about("The player then, if a substitute has the seat.")] = None
    automatic: Annotated[bool, about("No person gave the command.")] = False
    stand_in: Annotated[bool, about("A bot moved for the seat's player.")] = False
    standing_order: Annotated[bool, about("The player had left the move to be played.")] = False
    consequence: Annotated[bool, about("The move before it set it off.")] = False
    in_secret: Annotated[bool, about("I may not see the move's command.")] = False
    undone: Annotated[bool, about("It was taken back.")] = False

    @property
    def is_move(self) -> bool:
        return self.kind not in _TABLE_LINES


class Line(LineFacts, frozen=True, kw_only=True):
    at: int


def lines_of(before: Table | None, entries: Sequence[Entry], sight: Sight = WHOLE) -> list[Line]:
    """Return the lines of the entries that follow a table, or that begin a game."""
    return extend([], stages(before, entries), sight)


def extend(history: Sequence[Line], played: Iterable[Stage], sight: Sight = WHOLE) -> list[Line]:
    lines = list(history)
    absent = reduce(_absent_after, lines, frozenset[int | None]())
    for before, cause, entries, after in played:
        group = sight.shown(entries)
        in_secret = group[0].cause != cause
        for entry in group:
            event = entry.event
            if isinstance(event, e.TakenBack):
                kept = bisect_right(lines, event.to, key=lambda line: line.version)
                lines[kept:] = map(_undone, lines[kept:])
            if isinstance(event, e.SeatSubstituted):
                lines = [_substituted(line, event) for line in lines]
            if event.stored_name in _TABLE_LINES:
                note = Note(entry.version, event.stored_name, _facts(event, lines))
                lines.append(_line(note, entry.at, vars(event).get("seat")))
                absent = _absent_after(absent, lines[-1])
        state = (before or after).play.seen(sight)
        for n, note in enumerate(story_of(after.rules).notes(state, group)):
            stand_in = not n and not cause.by and cause.seat in absent
            flags = {"automatic": not cause.by, "stand_in": stand_in, "consequence": n > 0}
            flags |= {"in_secret": in_secret, "standing_order": cause.standing_order and not n}
            lines.append(_line(note, group[0].at, cause.seat, **flags))
    return lines


def in_words(line: Line, overview: GameOverview, players: Mapping[str, str], language: str) -> str:
    """Tell a line. `players` names those at the table, and any whom a substitute has replaced."""
    names, message = seat_names(overview, players, language), message_of(line, overview)
    if line.seat is None:
        return localize(message, language, names)
    if line.was:
        names[line.seat] = localize(players.get(line.was, ERASED), language)
    plain, player = localize(message, language, names), names[line.seat]
    if line.standing_order:
        return localize(msg("{sentence} (By standing order.)", sentence=plain), language)
    if not line.stand_in:
        return plain
    names[line.seat] = localize(msg("A bot standing in for {player}", player=player), language)
    if (credited := localize(message, language, names)) != plain:
        return credited
    # The sentence names a side, and not its player.
    noted = msg("{sentence} (A bot stood in for {player}.)", sentence=plain, player=player)
    return localize(noted, language)


def in_prospect(
    lines: Sequence[Line], overview: GameOverview, names: Sequence[str], language: str
) -> str:
    """Word moves that are not yet made as instructions."""
    plans = (plan_of(line, overview) for line in lines)
    return " ".join(localize(plan, language, names) for plan in plans if plan)


def plan_of(line: Line, overview: GameOverview) -> Message | None:
    return story_of(overview.rules).foretell(*_in_scene(line, overview)) if line.is_move else None


def message_of(line: Line, overview: GameOverview) -> Message:
    if line.is_move:
        return story_of(overview.rules).tell(*_in_scene(line, overview))
    player = SeatName(line.seat or 0)
    if "withdrawn" in line.facts:
        return msg("{player} withdrew the request for a takeback.", player=player)
    return Message(_TABLE_LINES[line.kind].text, {"player": player})


def _in_scene(line: Line, overview: GameOverview) -> tuple[Note, Scene]:
    scene = Scene(line.seat or 0, len(overview.seats), overview.options, overview.terrain)
    return Note(line.version, line.kind, line.facts), scene


def _line(note: Note, at: int, seat: int | None, **flags: Any) -> Line:
    return Line(version=note.version, at=at, seat=seat, kind=note.kind, facts=note.facts, **flags)


def _facts(event: Event, earlier: Sequence[Line]) -> Json:
    if not isinstance(event, e.TakebackDeclined):
        return {}
    request = e.TakebackRequested.stored_name
    askers = (line.seat for line in reversed(earlier) if line.kind == request)
    return {"withdrawn": True} if next(askers, None) == event.seat else {}


def _absent_after(absent: frozenset[int | None], line: Line) -> frozenset[int | None]:
    """Return the seats in which a bot stands in for the player after this line."""
    if line.kind in _LEAVING:
        return absent | {line.seat}
    return absent - {line.seat} if line.kind in _RETURNING else absent


def _undone(line: Line) -> Line:
    return replace(line, undone=True) if line.is_move and not line.undone else line


def _substituted(line: Line, change: e.SeatSubstituted) -> Line:
    """Note who had the seat when the line was made, unless an earlier substitution did so."""
    return replace(line, was=line.was or change.was) if line.seat == change.seat else line
