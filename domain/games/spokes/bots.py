"""The bots choose a rider's moves."""

from random import Random

from domain.games.spokes.commands import PlaceBike, TakeTurn
from domain.games.spokes.outlook import Sight, after, outlook, ride_on, shortlist
from domain.games.spokes.race import FINISH, Race
from domain.games.spokes.routes import greed, options
from domain.games.spokes.setup import free_start_spaces, unplaced
from domain.games.spokes.sketch import sketch_of
from domain.games.spokes.solver import plan
from domain.kit import Command

MEDIUM = Sight(shortlist=5, depth=2, width=1, rival_depth=0)
HARD = Sight(shortlist=12, depth=4, width=3, rival_depth=3)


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


def medium(race: Race, random: Random) -> Command | None:
    """Choose a move by looking a short way ahead, ignoring the rivals' plans."""
    return _place(race, MEDIUM) if unplaced(race) else _best_turn(race, MEDIUM)


def hard(race: Race, random: Random) -> Command | None:
    """Look several turns ahead, for the leading rival too. In solo, look to the finish."""
    if not unplaced(race):
        return _hardest_turn(race)
    return plan(race).line[0] if race.mode == "solo" else _place(race, HARD)


def _place(race: Race, sight: Sight) -> PlaceBike:
    bike = unplaced(race)[0]
    nearest = sorted(free_start_spaces(race), key=lambda space: race.track.distance(space, FINISH))
    starts = [sketch_of(race, bike, space) for space in nearest[: sight.shortlist]]
    best = min(starts, key=lambda start: ride_on(start, sight.depth + 1, sight.width))
    return PlaceBike(best.spot.space)


def _best_turn(race: Race, sight: Sight) -> TakeTurn | None:
    turns = shortlist(race, sight.shortlist)
    winning = (turn for turn in turns if after(race, turn).finisher is not None)
    return next(winning, None) or min(turns, key=lambda t: outlook(race, t, sight), default=None)


def _hardest_turn(race: Race) -> TakeTurn | None:
    if race.mode == "solo" and (line := plan(race).line):
        assert isinstance(line[0], TakeTurn)
        return line[0]
    return _best_turn(race, HARD)
