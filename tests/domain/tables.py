"""Sitting down at a table of any game, and playing through the same doors as the server."""

from random import Random

import pytest

from domain.chance import RandomChance
from domain.messages import Refusal
from domain.table.commands import Join, read_command
from domain.table.seating import agree_terms
from domain.table.unit_of_work import UnitOfWork


def sit_down(game, options, seats=None, seed=0, **terms):
    uow = UnitOfWork(agree_terms(game, options, seats, **terms), 0, RandomChance(Random(seed)))
    for seat in range(len(uow.table.seats)):
        uow.execute(Join(f"player-{seat}"))
    return uow


def resume(table):
    """Carry on from a table, leaving the game that it came from as it is."""
    return UnitOfWork(table, 0, RandomChance(Random(0)))


def send(uow, command, seat=None):
    """Send JSON for a seat, by default the one that is waited for. Returns the new events."""
    table, before = uow.table, len(uow.entries)
    seat = table.waiting_for[0] if seat is None else seat
    uow.execute(read_command(table.rules, command, "command"), seat=seat)
    return [entry.event for entry in uow.entries[before:]]


def resign(uow, seat):
    return send(uow, {"type": "resign"}, seat)


def refusal(action, *arguments, **keywords):
    with pytest.raises(Refusal) as caught:
        action(*arguments, **keywords)
    return caught.value


def legal_moves(table):
    return [choice["command"] for choice in table.rules.choices(table.play)]


def bot_move(table, random, level="easy"):
    return table.rules.bots[level](table.play, random).as_json()


def random_move(table, random):
    return random.choice(legal_moves(table))


def play_out(uow, choose, seed=0):
    """Play to the end. Returns the table as it stood before each move, and after the last."""
    random, tables = Random(seed), [uow.table]
    while uow.table.status == "active":
        assert len(tables) < 5000, "the game does not end"
        send(uow, choose(uow.table, random))
        tables.append(uow.table)
    return tables
