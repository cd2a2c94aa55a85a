"""Sides played by the server."""

from random import Random

from domain.events import Command
from domain.kanno.commands import March, Pass
from domain.kanno.march import destinations, ready
from domain.kanno.war import War


def easy(war: War, random: Random) -> Command:
    assert war.to_move
    marches = [
        March(tuple(unit.id for unit in units), to)
        for units in ready(war, war.to_move).values()
        for to in destinations(war, units)
    ]
    return Pass() if war.marched_this_go else random.choice(marches)
