"""A table, and how events change it."""

from collections.abc import Iterable
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from domain.catalogue import GAMES
from domain.events import Event
from domain.log import Entry
from domain.table import events as e
from domain.table.game import Game
from domain.table.result import Result


class Seat(Struct, frozen=True):
    player: str | None = None
    bot: str | None = None
    retired: bool = False

    @property
    def free(self) -> bool:
        return self.player is None and self.bot is None


class Table(Struct, frozen=True):
    terms: e.GameCreated
    seats: tuple[Seat, ...]
    play: Any  # the game's own state
    version: int
    created_at: int
    updated_at: int
    status: Literal["open", "active", "finished", "cancelled"] = "open"
    result: Result | None = None
    finished_at: int | None = None

    @property
    def game(self) -> Game[Any]:
        return GAMES[self.terms.game]

    @property
    def waiting_for(self) -> list[int]:
        return list(self.game.waiting_for(self.play)) if self.status == "active" else []

    def seats_of(self, player: str | None) -> list[int]:
        return [n for n, seat in enumerate(self.seats) if player and seat.player == player]

    def bot_at(self, seat: int) -> str | None:
        """The level of the bot that moves for a seat, if one does."""
        return self.seats[seat].bot or ("easy" if self.seats[seat].retired else None)


def replay(table: Table | None, entries: Iterable[Entry]) -> Table:
    for entry in entries:
        table = evolve(table, entry) if table else _created(entry)
    assert table
    return table


def evolve(table: Table, entry: Entry) -> Table:
    table = _happen(table, entry.event, entry.at)
    return replace(table, version=entry.version, updated_at=entry.at)


def _created(entry: Entry) -> Table:
    terms = entry.event
    assert isinstance(terms, e.GameCreated)
    play = GAMES[terms.game].initial(terms.options, terms.terrain)
    return Table(terms, (Seat(),) * terms.seats, play, entry.version, entry.at, entry.at)


def _happen(table: Table, event: Event, at: int) -> Table:
    match event:
        case e.SeatTaken(seat, player):
            return _seat(table, seat, player=player)
        case e.BotSeated(seat, level):
            return _seat(table, seat, bot=level)
        case e.SeatsDrawn(order):
            return replace(table, seats=tuple(table.seats[n] for n in order))
        case e.GameStarted():
            return replace(table, status="active")
        case e.SeatResigned(seat):
            return _seat(table, seat, retired=True)
        case e.GameFinished(places, winners, reason):
            result = Result(places, winners, reason)
            table = replace(table, status="finished", result=result, finished_at=at)
    return replace(table, play=table.game.evolve(table.play, event))


def _seat(table: Table, number: int, **changes: object) -> Table:
    seats = list(table.seats)
    seats[number] = replace(seats[number], **changes)
    return replace(table, seats=tuple(seats))
