"""A table is the state of a game, and `evolve` says how events change it."""

import dataclasses
from collections.abc import Iterable
from typing import Literal, NamedTuple, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from domain.catalogue import GAMES
from domain.kit.game import AnyGame
from domain.kit.parts import Setting
from domain.log import Entry
from domain.play.judging import luck
from domain.play.state import Play, new_play
from domain.result import Result
from domain.table import events as e
from domain.table.clock import Clocks

Key = TypeVar("Key")
STAND_IN = "easy"  # This bot plays for somebody who has left, or run out of time.


class Seat(Struct, frozen=True):
    player: str | None = None
    bot: str | None = None
    retired: bool = False

    @property
    def free(self) -> bool:
        return self.player is None and self.bot is None

    @property
    def absent(self) -> bool:
        """Say whether a bot plays for this seat's player, who ran out of time."""
        return self.player is not None and self.bot is not None


class Rewind(NamedTuple):
    """A rewind holds the game as it stood before a seat's latest turn."""

    version: int
    play: Play
    earned: tuple[int, ...]  # The clocks had given these increments.
    moves: int


class Takeback(NamedTuple):
    seat: int
    to: int
    asked_at: int = 0  # This is a version.
    agreed: tuple[int, ...] = ()

    def agreed_by(self, seat: int) -> "Takeback":
        return self._replace(agreed=(*self.agreed, seat))


class Hold(NamedTuple):
    version: int  # The seat was held for its player, or declined, at this version.
    declined: bool = False


class Table(Struct, frozen=True):
    terms: e.GameCreated
    seats: tuple[Seat, ...]
    play: Play
    version: int
    created_at: int
    updated_at: int
    creator: str | None  # For an imported game, this is its importer.
    status: Literal["open", "active", "finished", "cancelled"] = "open"
    result: Result | None = None
    held: dict[str, Hold] = {}  # A player stays in it after sitting down.
    challenges: int = 0
    started_at: int | None = None
    finished_at: int | None = None
    ended_at: int = 0  # It was cancelled then, or its result was last set.
    clocks: Clocks = Clocks()
    turns: int = 0  # It counts turns begun or taken back, so that no two share a number.
    moves: int = 0  # It counts moves that stand. A move is all that a seat does before play passes.
    rewinds: dict[int, Rewind] = {}
    irreversible_at: int = 0  # No takeback crosses this version of the last roll or resignation.
    takeback: Takeback | None = None
    taken_back: bool = False  # Some turn has been taken back.
    extended: int = 0  # Admins have added this many seconds to every clock.
    timeouts: dict[int, int] = {}  # Each seat last ran out of time at this version.
    corrections: int = 0  # The result has been corrected this often.
    asked: dict[int, int] = {}  # Each seat has had this many requests for a takeback not granted.
    departures: dict[str, int] = {}  # Each player has given up a seat this often.
    deleted: bool = False
    hidden_itself: bool = False  # A moderator has hidden this very game.
    hidden_with_tournament: bool = False
    struck: bool = False  # A moderator has taken it out of the ratings.
    movers: dict[str, int] = {}  # Each player made their first move at this version.
    last_moves: dict[int, int] = {}  # Each seat last moved at this version, taken back or not.
    by_order: bool = False  # The latest move was a standing order.
    # These two are kept only where seats move at the same time.
    called: dict[int, int] = {}  # Each seat last moved, or began to be waited for, at this version.
    disturbed_at: int = 0  # Something other than play last happened at this version.

    @property
    def hidden(self) -> bool:
        return self.hidden_itself or self.hidden_with_tournament

    @property
    def visibility(self) -> str:
        return self.terms.visibility

    @property
    def insiders(self) -> list[str | None]:
        importer = self.creator if self.terms.imported else None
        return [*(seat.player for seat in self.seats), *self.kept, importer]

    @property
    def idle(self) -> list[int]:
        """Return the seats whose players ran out of time, and never made a move."""
        return [seat for seat in self.timeouts if self.seats[seat].player not in self.movers]

    @property
    def rated(self) -> bool:
        """Say whether the game counts. It must be played here by people, from a normal start."""
        terms, people = self.terms, {seat.player for seat in self.seats}
        unusual = terms.hot_seat or terms.position or terms.imported or terms.forked_from
        between_people = None not in people and len(people) == len(self.seats) > 1
        return terms.rated and between_people and not unusual

    @property
    def contested(self) -> bool:
        """Say whether two or more people are playing it here now."""
        people = {seat.player for seat in self.seats if seat.player}
        return self.status == "active" and len(people) > 1 and not self.terms.imported

    @property
    def kept(self) -> list[str]:
        """Return the players whose held seats are empty."""
        held = self.held if self.status == "open" else ()
        return [player for player in held if not self.seats_of(player)]

    @property
    def invited(self) -> list[str]:
        """Return the players who have yet to answer their challenge."""
        return [player for player in self.kept if not self.held[player].declined]

    @property
    def declined(self) -> list[str]:
        return [player for player in self.kept if self.held[player].declined]

    @property
    def open_seats(self) -> int:
        """Count the seats that anybody may take."""
        return max(0, sum(seat.free for seat in self.seats) - len(self.kept))

    def is_rematch_for(self, player: str) -> bool:
        return player in (self.terms.guests or ())

    @property
    def mid_turn(self) -> bool:
        return self.play.mid_turn

    @property
    def rules(self) -> AnyGame:
        return self.play.rules

    @property
    def keeps_secrets(self) -> bool:
        """Say whether it has secrets and is running. An import's were already open in its file."""
        return self.play.secret and self.status == "active" and not self.terms.imported

    @property
    def waiting_for(self) -> list[int]:
        return list(self.play.waiting_for) if self.status == "active" else []

    def is_fresh(self, version: int, seat: int) -> bool:
        """Say whether a seat that saw this version has missed only moves made at the same time."""
        if not self.rules.movers:
            return version == self.version
        return max(self.called.get(seat, 0), self.disturbed_at) <= version <= self.version

    def seats_of(self, player: str | None) -> list[int]:
        return [n for n, seat in enumerate(self.seats) if player and seat.player == player]

    def bot_at(self, seat: int) -> str | None:
        return self.seats[seat].bot or (STAND_IN if self.seats[seat].retired else None)


def replay(table: Table | None, entries: Iterable[Entry]) -> Table:
    for entry in entries:
        table = evolve(table, entry) if table else _created(entry)
    assert table
    return table


def evolve(table: Table, entry: Entry) -> Table:
    after = _evolved(table, entry)
    return _calling(table, after, entry) if table.rules.movers else after


def setting_of(terms: e.GameCreated) -> Setting:
    return Setting(terms.seats, terms.options, terms.terrain, terms.position)


def _evolved(table: Table, entry: Entry) -> Table:
    if type(entry.event) in e.TABLE_EVENTS:
        return replace(_at_the_table(table, entry), version=entry.version, updated_at=entry.at)
    play = table.play
    if entry.cause and entry.cause.seat is not None:
        table = _playing_on(table, entry.cause.seat, entry.version, entry.cause.standing_order)
        play = replace(play, mover=entry.cause.seat)
        if entry.cause.by and entry.cause.by not in table.movers:
            table = replace(table, movers=table.movers | {entry.cause.by: entry.version})
    return replace(
        table,
        play=play.after(entry.event),
        irreversible_at=entry.version if luck(play, entry.event) else table.irreversible_at,
        version=entry.version,
        updated_at=entry.at,
    )


def _calling(before: Table, after: Table, entry: Entry) -> Table:
    event, seats = entry.event, {*after.waiting_for}
    if not isinstance(event, e.TakenBack):
        seats -= {*before.waiting_for}
    if type(event) not in e.TABLE_EVENTS:
        seats |= {entry.cause.seat} if entry.cause and entry.cause.seat is not None else set()
    elif not isinstance(event, e.ClocksSet | e.SeatTimedOut | e.SeatReclaimed):
        after = replace(after, disturbed_at=entry.version)
    return replace(after, called=after.called | dict.fromkeys(sorted(seats), entry.version))


def _created(entry: Entry) -> Table:
    terms = entry.event
    assert isinstance(terms, e.GameCreated)
    play = new_play(GAMES[terms.game], setting_of(terms))
    creator = entry.cause.by if entry.cause else None
    seats, held = (Seat(),) * terms.seats, dict.fromkeys(terms.guests or (), Hold(0))
    return Table(terms, seats, play, entry.version, entry.at, entry.at, creator, held=held)


def _playing_on(table: Table, seat: int, version: int, by_order: bool) -> Table:
    """Turn down any takeback, and note a new turn as a place to which one can go back."""
    moved = table.last_moves | {seat: version}
    table = replace(table, takeback=None, last_moves=moved, by_order=by_order)
    if table.mid_turn:
        return table
    here = Rewind(table.version, table.play, table.clocks.earned, table.moves)
    rewinds, turns, moves = table.rewinds | {seat: here}, table.turns + 1, table.moves + 1
    return replace(table, rewinds=rewinds, turns=turns, moves=moves)


def _at_the_table(table: Table, entry: Entry) -> Table:
    match event := entry.event:
        case e.ClocksSet(banks, running, earned):
            clocks = Clocks(banks, running, entry.at, table.clocks.paused, earned)
            return replace(table, clocks=clocks)
        case e.SeatTaken(seat, player):
            return _seat(table, seat, player=player)
        case e.SeatLeft() | e.SeatHeld() | e.SeatDeclined() | e.SeatReleased():
            return _holding(table, entry)
        case e.BotSeated(seat, level):
            return _seat(table, seat, bot=level)
        case e.SeatTimedOut(seat, level):
            return _timed_out(_seat(table, seat, bot=level), seat, entry)
        case e.RanOutTogether(seats):
            return replace(table, play=replace(table.play, together=(*table.play.together, seats)))
        case e.SeatReclaimed(seat):
            return _seat(table, seat, bot=None)
        case e.SeatsDrawn(order):
            return replace(table, seats=tuple(table.seats[n] for n in order))
        case e.GameStarted():
            return replace(table, status="active", started_at=entry.at)
        case e.GameCancelled():
            clocks = table.clocks.stop(entry.at)
            ended = replace(table, status="cancelled", result=None, ended_at=entry.at)
            return replace(ended, clocks=clocks, takeback=None)
        case e.GameDeleted():
            return replace(table, deleted=True)
        case e.GameHidden(hidden):
            return replace(table, hidden_itself=hidden)
        case e.GameStruck(struck):
            return replace(table, struck=struck)
        case e.GameVisibilitySet(visibility, hidden):
            terms = dataclasses.replace(table.terms, visibility=visibility)
            return replace(table, terms=terms, hidden_with_tournament=hidden)
        case e.SeatSubstituted(seat, player):
            return _seat(table, seat, player=player, bot=None)
        case e.ClocksExtended(seconds):
            return replace(table, extended=table.extended + seconds)
        case e.ClocksPaused() | e.ClocksResumed():
            paused = isinstance(event, e.ClocksPaused)
            return replace(table, clocks=replace(table.clocks, paused=paused))
        case e.SeatResigned(seat) | e.SeatForfeited(seat) | e.SeatDisqualified(seat):
            table = _seat(table, seat, retired=True)
            table = replace(table, irreversible_at=entry.version, takeback=None)
            return _timed_out(table, seat, entry) if isinstance(event, e.SeatForfeited) else table
        case e.TakebackRequested(seat, to):
            asked_for = Takeback(seat, to, entry.version)
            return replace(table, takeback=asked_for, asked=_counted(table.asked, seat, 1))
        case e.TakebackAgreed(seat) if asked := table.takeback:
            return replace(table, takeback=asked.agreed_by(seat))
        case e.TakebackDeclined():
            return replace(table, takeback=None)
        case e.TakenBack(seat, to):
            earlier = {n: rewind for n, rewind in table.rewinds.items() if rewind.version < to}
            play, moves = table.rewinds[seat].play, table.rewinds[seat].moves
            requests = _counted(table.asked, seat, -1)
            table = replace(table, moves=moves, asked=requests, taken_back=True)
            return replace(table, play=play, rewinds=earlier, takeback=None, turns=table.turns + 1)
        case e.GameFinished(places, winners, reason):
            return replace(
                table,
                status="finished",
                corrections=table.corrections + bool(table.result),
                play=table.play.changed(halt) if (halt := table.rules.halt) else table.play,
                result=Result(places, winners, reason),
                finished_at=table.finished_at or entry.at,  # A correction doesn't move it.
                ended_at=entry.at,
                clocks=table.clocks.stop(entry.at),
                takeback=None,
            )
    return table


def _holding(table: Table, entry: Entry) -> Table:
    held, declined = dict(table.held), Hold(entry.version, declined=True)
    match entry.event:
        case e.SeatHeld(player):
            held[player] = Hold(entry.version)
            table = replace(table, challenges=table.challenges + 1)
        case e.SeatDeclined(player):
            held[player] = declined
        case e.SeatReleased(player):
            held.pop(player, None)
        case e.SeatLeft(seat):
            if (leaver := table.seats[seat].player) in held:
                held[leaver] = declined
            table = replace(table, departures=_counted(table.departures, str(leaver), 1))
            table = _seat(table, seat, player=None)
    return replace(table, held=held)


def _counted(counts: dict[Key, int], key: Key, more: int) -> dict[Key, int]:
    return counts | {key: counts.get(key, 0) + more}


def _timed_out(table: Table, seat: int, entry: Entry) -> Table:
    return replace(table, timeouts=table.timeouts | {seat: entry.version})


def _seat(table: Table, number: int, **changes: object) -> Table:
    seats = list(table.seats)
    seats[number] = replace(seats[number], **changes)
    return replace(table, seats=tuple(seats))
