"""Decide when a race is over, and place its seats."""

from collections.abc import Iterable

from domain.games.spokes.race import Bike, Race
from domain.kit import Result, msg, rank

TURNS_UNTIL_CALLED = 100
ENDINGS = {
    "finished": msg("First over the line."),
    "last_left": msg("Everybody else has left the race."),
    "called": msg("The race was called after 100 turns, and placed by spokes to go."),
    "out_of_spokes": msg("The wheel ran empty before the finish."),
    "resigned": msg("The rider gave up."),
}


def side_of(race: Race, seat: int) -> int:
    return seat % (race.seats // 2) if race.mode == "teams" else seat


def result(race: Race) -> Result | None:
    racing = [bike for bike in race.bikes if bike.seat not in race.retired]
    if race.finisher is not None:
        return _placed(race, "finished")
    if race.mode == "solo":
        if racing and any(racing[0].wheel):
            return None
        return Result((1,), (), "out_of_spokes" if racing else "resigned")
    if race.retired and len({side_of(race, bike.seat) for bike in racing}) == 1:
        return _placed(race, "last_left")
    if all(bike.turns >= TURNS_UNTIL_CALLED for bike in racing):
        return _placed(race, "called")
    return None


def scores(race: Race) -> list[int | None]:
    """Return each seat's spokes to go, counting the better of its bikes."""
    stables = ([bike for bike in race.bikes if bike.seat == seat] for seat in range(race.seats))
    return [_least_to_go(race, bikes) for bikes in stables]


def _placed(race: Race, reason: str) -> Result:
    def standing(seat: int) -> int:
        side = [bike for bike in race.bikes if side_of(race, bike.seat) == side_of(race, seat)]
        return _least_to_go(race, side) or 0

    return rank({seat: standing(seat) for seat in range(race.seats)}, race.retired, reason)


def _least_to_go(race: Race, bikes: Iterable[Bike]) -> int | None:
    """Return the spokes to go of the bike furthest ahead, or None if none is on the track."""
    return min((left for left in map(race.to_go, bikes) if left is not None), default=None)
