"""Measure a race for its forecaster, and say how one turn differs from another."""

from math import sqrt

from domain.games.spokes import outlook, solver
from domain.games.spokes.commands import TakeTurn
from domain.games.spokes.finish import side_of
from domain.games.spokes.race import Bike, Race
from domain.games.spokes.setup import unplaced
from domain.games.spokes.sketch import sketch_of
from domain.games.spokes.wheel import COLOUR_WORDS, in_reach
from domain.kit import Coach, Command, Forecaster, Message, msg, plural, sentences

DEPTH, WIDTH = 3, 2  # Each bike is ridden on alone for so many turns, by so wide a search.
COLUMNS = 8


def measure(race: Race) -> list[list[float] | None]:
    """Measure each side by its leading bike. A lead counts for more as the finish nears."""
    if unplaced(race):
        rows = [None if seat in race.retired else [0.0] * COLUMNS for seat in range(race.seats)]
        return [*rows, [0.0] * COLUMNS] if race.mode == "solo" else rows
    racing = {n: bike for n, bike in enumerate(race.bikes) if bike.space}
    ahead = {n: outlook.ride_on(sketch_of(race, n), DEPTH, WIDTH) for n in racing}
    if race.mode == "solo":
        return _solo(race, ahead[0])
    nearness = 1 / sqrt(min(race.to_go(bike) or 0 for bike in racing.values()) + 2)

    def row(seat: int) -> list[float] | None:
        own = [n for n in racing if side_of(race, racing[n].seat) == side_of(race, seat)]
        if not own:
            return None
        lead = min(own, key=ahead.__getitem__)
        wait = (racing[lead].seat - (race.turn or 0)) % race.seats / race.seats
        wait += racing[lead].bike_marker
        measures = ahead[lead], race.to_go(racing[lead]) or 0, wait
        return [
            *(nearness * each for each in measures),
            nearness**2 * ahead[lead],
            nearness**2 * wait,
            0,
            0,
            0,
        ]

    return [row(seat) for seat in range(race.seats)]


def contrast(race: Race, played: Command, better: Command) -> Message | None:
    """Say what the better turn does that the other doesn't, including what its line leaves out."""
    if not (isinstance(played, TakeTurn) and isinstance(better, TakeTurn)):
        return None
    was, would = _ridden(race, played), _ridden(race, better)
    said, gain = [], (race.to_go(was) or 0) - (race.to_go(would) or 0)
    if gain > 0:
        said.append(plural("It gains {count} spoke more.", "It gains {count} spokes more.", gain))
    if would.burst and not was.burst:
        said.append(msg("It ends with a burst."))
    if gain <= 0 and (colours := [each for each in _in_reach(would) if each not in _in_reach(was)]):
        words = [COLOUR_WORDS[each] for each in colours]
        said.append(msg("It leaves {colours} in reach on the wheel.", colours=words))
    return (
        sentences(*said) if said else msg("It leaves the wheel and the track better set for later.")
    )


def _solo(race: Race, ahead: float) -> list[list[float] | None]:
    turns = sum(map(bool, race.bikes[0].wheel)) + len(race.supply)
    nearness = 1 / sqrt(turns + 1)
    return [[0, 0, 0, 0, 0, nearness, nearness * turns, nearness * ahead], [0.0] * COLUMNS]


def _ridden(race: Race, turn: TakeTurn) -> Bike:
    after = outlook.after(race, turn)
    assert after.last_bike is not None
    return after.bikes[after.last_bike]


def _in_reach(bike: Bike) -> list[str]:
    reached = (bike.wheel[slot] for slot in in_reach(bike.wheel, bike.marker))
    return [*dict.fromkeys(filter(None, reached))]


COACH = Coach(
    forecaster=Forecaster(__package__, measure),
    contrast=contrast,
    solve=solver.solve,
)
