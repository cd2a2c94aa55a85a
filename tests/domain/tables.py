"""Sitting down at a table of any game, and playing through the same doors as the server."""

from random import Random

import pytest

from domain.chance import RandomChance
from domain.table.commands import Join, read_command
from domain.table.seating import agree_terms
from domain.table.sitting import Sitting
from domain.words import Refusal


def sit_down(game, options, seats=None, seed=0, **terms):
    sitting = Sitting(agree_terms(game, options, seats, **terms), 0, RandomChance(Random(seed)))
    for seat in range(len(sitting.table.seats)):
        sitting.give(Join(f"player-{seat}"))
    return sitting


def resume(table):
    """Carry on from a table, leaving the game that it came from as it is."""
    return Sitting(table, 0, RandomChance(Random(0)))


def send(sitting, command, seat=None):
    """Send JSON for a seat, by default the one that is waited for. Returns the new events."""
    table, before = sitting.table, len(sitting.entries)
    seat = table.waiting_for[0] if seat is None else seat
    sitting.give(read_command(table.game, command, "command"), seat=seat)
    return [entry.event for entry in sitting.entries[before:]]


def resign(sitting, seat):
    return send(sitting, {"type": "resign"}, seat)


def refusal(action, *arguments, **keywords):
    with pytest.raises(Refusal) as caught:
        action(*arguments, **keywords)
    return caught.value


def legal_moves(table):
    return [choice["command"] for choice in table.game.choices(table.play)]


def bot_move(table, random, level="easy"):
    return table.game.bots[level](table.play, random).as_json()


def random_move(table, random):
    return random.choice(legal_moves(table))


def play_out(sitting, choose, seed=0):
    """Play to the end. Returns the table as it stood before each move, and after the last."""
    random, tables = Random(seed), [sitting.table]
    while sitting.table.status == "active":
        assert len(tables) < 5000, "the game does not end"
        send(sitting, choose(sitting.table, random))
        tables.append(sitting.table)
    return tables
