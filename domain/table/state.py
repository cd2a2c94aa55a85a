"""A table, and how events change it."""

import dataclasses
from collections.abc import Iterable
from typing import Any, Literal, NamedTuple, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from domain.catalogue import GAMES
from domain.log import Entry
from domain.result import Result
from domain.rules import AnyRules
from domain.table import events as e
from domain.table.clock import Clocks

Key = TypeVar("Key")
STAND_IN = "easy"  # the bot that plays for somebody who has left, or run out of time


class Seat(Struct, frozen=True):
    player: str | None = None
    bot: str | None = None
    retired: bool = False

    @property
    def free(self) -> bool:
        return self.player is None and self.bot is None

    @property
    def absent(self) -> bool:
        """A bot plays for its player, who ran out of time."""
        return self.player is not None and self.bot is not None


class Rewind(NamedTuple):
    """The game as it stood before a seat's latest turn."""

    version: int
    play: Any
    earned: tuple[int, ...]  # as the clocks had it
    moves: int


class Takeback(NamedTuple):
    seat: int
    to: int
    asked_at: int = 0  # a version
    agreed: tuple[int, ...] = ()

    def agreed_by(self, seat: int) -> "Takeback":
        return self._replace(agreed=(*self.agreed, seat))


class Hold(NamedTuple):
    """A seat that is held for a player."""

    version: int  # at which it was held, or declined
    declined: bool = False


class Table(Struct, frozen=True):
    terms: e.GameCreated
    seats: tuple[Seat, ...]
    play: Any  # the game's own state
    version: int
    created_at: int
    updated_at: int
    creator: str | None  # of an imported game, who imported it
    status: Literal["open", "active", "finished", "cancelled"] = "open"
    result: Result | None = None
    held: dict[str, Hold] = {}  # by player, whether or not they have sat down
    challenges: int = 0
    started_at: int | None = None
    finished_at: int | None = None
    ended_at: int = 0  # when it was cancelled, or when its result was last set
    clocks: Clocks = Clocks()
    turns: int = 0  # begun or taken back, so that no two turns share a number
    moves: int = 0  # that stand. A move is all that one seat does before play passes on
    rewinds: dict[int, Rewind] = {}
    irreversible_at: int = 0  # the last roll's or resignation's version: no takeback crosses it
    takeback: Takeback | None = None
    taken_back: bool = False  # whether any turn has been
    extended: int = 0  # the seconds that admins have added to every clock
    timeouts: dict[int, int] = {}  # by seat, the version at which it last ran out of time
    corrections: int = 0  # of its result
    asked: dict[int, int] = {}  # by seat, the requests for a takeback that were not granted
    departures: dict[str, int] = {}  # by player, how often they gave up a seat
    deleted: bool = False
    hidden_itself: bool = False  # by a moderator
    hidden_with_tournament: bool = False
    struck: bool = False  # from the ratings, by a moderator
    movers: dict[str, int] = {}  # by player, the version of the first move that they made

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
        """Only a game between people, from a normal start, played here."""
        terms, people = self.terms, {seat.player for seat in self.seats}
        unusual = terms.hot_seat or terms.position or terms.imported or terms.forked_from
        between_people = None not in people and len(people) == len(self.seats) > 1
        return terms.rated and between_people and not unusual

    @property
    def contested(self) -> bool:
        """Whether two or more people are playing it here now."""
        people = {seat.player for seat in self.seats if seat.player}
        return self.status == "active" and len(people) > 1 and not self.terms.imported

    @property
    def kept(self) -> list[str]:
        """Those whose held seats are empty."""
        held = self.held if self.status == "open" else ()
        return [player for player in held if not self.seats_of(player)]

    @property
    def invited(self) -> list[str]:
        """Those who have yet to answer."""
        return [player for player in self.kept if not self.held[player].declined]

    @property
    def declined(self) -> list[str]:
        return [player for player in self.kept if self.held[player].declined]

    @property
    def open_seats(self) -> int:
        """How many anybody may take."""
        return max(0, sum(seat.free for seat in self.seats) - len(self.kept))

    def is_rematch_for(self, player: str) -> bool:
        return player in (self.terms.guests or ())

    @property
    def mid_turn(self) -> bool:
        return self.rules.mid_turn(self.play)

    @property
    def rules(self) -> AnyRules:
        return GAMES[self.terms.game]

    @property
    def waiting_for(self) -> list[int]:
        return list(self.rules.waiting_for(self.play)) if self.status == "active" else []

    def seats_of(self, player: str | None) -> list[int]:
        return [n for n, seat in enumerate(self.seats) if player and seat.player == player]

    def bot_at(self, seat: int) -> str | None:
        """The level of the bot that moves for a seat, if one does."""
        return self.seats[seat].bot or (STAND_IN if self.seats[seat].retired else None)


def replay(table: Table | None, entries: Iterable[Entry]) -> Table:
    for entry in entries:
        table = evolve(table, entry) if table else _created(entry)
    assert table
    return table


def evolve(table: Table, entry: Entry) -> Table:
    if type(entry.event) in e.TABLE_EVENTS:
        return replace(_at_the_table(table, entry), version=entry.version, updated_at=entry.at)
    if entry.cause and entry.cause.seat is not None:
        table = _playing_on(table, entry.cause.seat)
        if entry.cause.by and entry.cause.by not in table.movers:
            table = replace(table, movers=table.movers | {entry.cause.by: entry.version})
    rules = table.rules
    return replace(
        table,
        play=rules.evolve(table.play, entry.event),
        irreversible_at=entry.version if rules.luck(entry.event) else table.irreversible_at,
        version=entry.version,
        updated_at=entry.at,
    )


def _created(entry: Entry) -> Table:
    terms = entry.event
    assert isinstance(terms, e.GameCreated)
    play = GAMES[terms.game].initial(terms.options, terms.terrain)
    creator = entry.cause.by if entry.cause else None
    seats, held = (Seat(),) * terms.seats, dict.fromkeys(terms.guests or (), Hold(0))
    return Table(terms, seats, play, entry.version, entry.at, entry.at, creator, held=held)


def _playing_on(table: Table, seat: int) -> Table:
    """It turns down any takeback. A new turn is also a place to which one can go back."""
    if table.mid_turn:
        return replace(table, takeback=None)
    here = Rewind(table.version, table.play, table.clocks.earned, table.moves)
    rewinds, turns, moves = table.rewinds | {seat: here}, table.turns + 1, table.moves + 1
    return replace(table, takeback=None, rewinds=rewinds, turns=turns, moves=moves)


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
            table = replace(
                _seat(table, seat, retired=True), irreversible_at=entry.version, takeback=None
            )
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
                play=table.rules.evolve(table.play, event),
                result=Result(places, winners, reason),
                finished_at=table.finished_at or entry.at,  # a correction doesn't move it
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
