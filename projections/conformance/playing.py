"""Play any game in memory, through the same commands as the server uses."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import repeat
from random import Random
from typing import Any, TypeVar

from domain.chance import RandomChance
from domain.events import Event, Json
from domain.play.bots import choose
from domain.play.judging import choices
from domain.table.commands import Join, read_command
from domain.table.seating import agree_terms
from domain.table.state import Table
from domain.table.unit_of_work import UnitOfWork
from projections.simulation import MOST_MOVES

T = TypeVar("T")
Chooser = Callable[[Table, Random], Json]


def sit_down(
    game: str, options: Json, seats: int | None = None, seed: int = 0, **terms: Any
) -> UnitOfWork:
    uow = UnitOfWork(agree_terms(game, options, seats, **terms), 0, RandomChance(Random(seed)))
    for seat in range(len(uow.table.seats)):
        uow.execute(Join(f"player-{seat}"))
    return uow


def resume(table: Table) -> UnitOfWork:
    """Carry on from a table, leaving the game that it came from as it is."""
    return UnitOfWork(table, 0, RandomChance(Random(0)))


def send(uow: UnitOfWork, command: Json, seat: int | None = None) -> list[Event]:
    """Send JSON for a seat, by default the one that is waited for, and return the new events."""
    table, before = uow.table, len(uow.entries)
    seat = table.waiting_for[0] if seat is None else seat
    uow.execute(read_command(table.rules, command, "command"), seat=seat)
    return [entry.event for entry in uow.entries[before:]]


def resign(uow: UnitOfWork, seat: int) -> list[Event]:
    return send(uow, {"type": "resign"}, seat)


def legal_moves(table: Table) -> list[Json]:
    return [choice["command"] for choice in choices(table.play, table.waiting_for[0])]


def bot_move(table: Table, random: Random, level: str = "easy") -> Json:
    in_time = partial(next, repeat(True, 200), False)  # A search is cut short, to keep this quick.
    command = choose(table.play, table.waiting_for[0], level, random, in_time)
    assert command, f"the {level} bot finds no move"
    return command.as_json()


def random_move(table: Table, random: Random) -> Json:
    return random.choice(legal_moves(table))


def play_out(uow: UnitOfWork, chooser: Chooser, seed: int = 0) -> list[Table]:
    """Play to the end, and return the table as it stood before each move and after the last."""
    random, tables = Random(seed), [uow.table]
    while uow.table.status == "active":
        assert len(tables) < MOST_MOVES, "the game does not end"
        send(uow, chooser(uow.table, random))
        tables.append(uow.table)
    return tables


def spread(items: Sequence[T], count: int) -> list[T]:
    """Pick up to `count` items, evenly spaced from the first to the last."""
    return [items[n] for n in sorted({i * (len(items) - 1) // (count - 1) for i in range(count)})]
