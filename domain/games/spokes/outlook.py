"""Look ahead to estimate how a rider stands after a turn, in spokes. Lower is better."""

from functools import reduce
from heapq import nsmallest
from itertools import islice
from typing import NamedTuple

from domain.games.spokes.commands import TakeTurn
from domain.games.spokes.finish import side_of
from domain.games.spokes.race import Race, evolve
from domain.games.spokes.routes import greed, options
from domain.games.spokes.sketch import Sketch, effort, sketch_of, turns
from domain.games.spokes.turn import take_turn

SLACK = 1
PACE = 3  # Each turn to spare at the finish is worth this many spokes.
SECOND_BIKE = 0.25  # A side's slower bike counts with this weight.
RIVAL = 0.7  # The leading rival's outlook counts against one's own with this weight.


class Sight(NamedTuple):
    """A sight limits a search by positions and not by time, so that a choice can be repeated."""

    shortlist: int  # This many turns are weighed.
    depth: int  # Each is followed by this many more of the rider's own turns.
    width: int  # This many positions are kept at each depth.
    rival_depth: int


def after(race: Race, turn: TakeTurn) -> Race:
    assert race.turn is not None
    return reduce(evolve, take_turn(race, race.turn, turn), race)


def shortlist(race: Race, size: int) -> list[TakeTurn]:
    """Return the turns that look best at a glance, shared between the bikes that may move."""
    assert race.turn is not None
    furthest = sorted(options(race, race.turn), key=lambda option: greed(race, option))
    bikes = sorted({option.bike for option in furthest})
    chosen = []
    for bike in bikes:
        own = islice((each.command(race) for each in furthest if each.bike == bike), 3 * size)
        glance = {turn: effort(sketch_of(after(race, turn), bike)) for turn in own}
        chosen += nsmallest(size // len(bikes), glance, key=glance.__getitem__)
    return chosen


def outlook(race: Race, turn: TakeTurn, sight: Sight) -> float:
    assert race.turn is not None
    side, race = side_of(race, race.turn), after(race, turn)
    racing = [n for n, bike in enumerate(race.bikes) if bike.space]
    own = [n for n in racing if side_of(race, race.bikes[n].seat) == side]
    first, *rest = sorted(ride_on(sketch_of(race, n), sight.depth, sight.width) for n in own)
    standing = first + SECOND_BIKE * sum(rest)
    rivals = [sketch_of(race, n) for n in racing if n not in own]
    if not rivals or not sight.rival_depth:
        return standing
    leader = min(rivals, key=lambda rival: rival.spot.to_go)
    return standing - RIVAL * ride_on(leader, sight.rival_depth, 1)


def ride_on(sketch: Sketch, depth: int, width: int) -> float:
    """Return the effort left after `depth` turns alone on the track, by a beam search."""
    beam = [sketch]
    for spare in range(depth, 0, -1):
        if not beam[0].spot.to_go:
            return -PACE * spare
        reached = {then: effort(then) for now in beam for then, _ in turns(now, SLACK)}
        beam = nsmallest(width, reached, key=reached.__getitem__) or beam
    return effort(beam[0])
