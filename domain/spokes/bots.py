"""Riders played by the server."""

from random import Random

from domain.events import Command
from domain.spokes.commands import PlaceBike
from domain.spokes.race import FINISH, Race
from domain.spokes.routes import free_start_spaces, greed, options
from domain.spokes.setup import unplaced


def easy(race: Race, random: Random) -> Command | None:
    """Get as far as possible this turn, with no thought for the next."""
    assert race.turn is not None
    if unplaced(race):
        spaces = free_start_spaces(race)
        return PlaceBike(
            min(spaces, key=lambda s: (race.track.distance(s, FINISH), random.random()))
        )
    best = min(
        options(race, race.turn), key=lambda o: (greed(race, o), random.random()), default=None
    )
    return best.command(race) if best else None
