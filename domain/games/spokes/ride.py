"""Follow a route, and work out where it leaves the bike."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from domain.games.spokes.race import FINISH, Bike, Race
from domain.games.spokes.track import Track
from domain.games.spokes.wheel import COLOUR_WORDS
from domain.kit import Refusal


class Stop(NamedTuple):
    space: str
    crossings: int


class Ride(NamedTuple):
    stops: tuple[Stop, ...]
    burst_spent: bool

    @property
    def finishes(self) -> bool:
        return self.stops[-1].crossings >= FINISH


class Landing(NamedTuple):
    stop: Stop
    behind: int | None = None  # The ride ends in the slipstream of this bike.
    earns_burst: bool = False


def follow(race: Race, bike: Bike, route: Sequence[str], colour: str, placed: str) -> Ride:
    if not route or route[0] != bike.space:
        raise Refusal("route_broken", "Start the route at your bike, on {space}.", space=bike.space)
    stops, ridden, burst_spent = [Stop(route[0], bike.crossings)], set[str](), False
    for here, there in pairwise(route):
        link = race.track.links[here].get(there)
        if not link:
            raise Refusal("route_broken", "No spoke joins {here} to {to}.", here=here, to=there)
        spoke = race.track.spokes[link.spoke]
        if spoke in ridden:
            raise Refusal("spoke_reused", "Spoke {spoke} can be ridden only once.", spoke=spoke)
        if spoke != placed and race.colours[link.spoke] != colour:
            if burst_spent or not bike.burst:
                raise _wrong_colour(spoke, race.colours[link.spoke], colour, burst_spent)
            burst_spent = True
        ridden.add(spoke)
        stops.append(Stop(there, stops[-1].crossings + link.crossing))
        if stops[-1].crossings >= FINISH:
            break
    if placed not in ridden:
        raise Refusal(
            "placed_spoke_not_ridden", "Ride over the spoke that you place, {spoke}.", spoke=placed
        )
    return Ride(tuple(stops), burst_spent)


def land(track: Track, ride: Ride, occupied: dict[str, int]) -> Landing:
    end = ride.stops[-1]
    if end.space not in occupied or ride.finishes:
        return Landing(end)
    free = next(stop for stop in reversed(ride.stops) if stop.space not in occupied)
    return Landing(free, occupied[end.space], earns_burst=not _is_ahead(track, free, end))


def _is_ahead(track: Track, one: Stop, other: Stop) -> bool:
    line = max(one.crossings, other.crossings) + 1  # This crossing is the first ahead of both.
    mine, theirs = (track.distance(stop.space, line - stop.crossings) for stop in (one, other))
    return mine < theirs


def _wrong_colour(spoke: str, found: str, colour: str, burst_spent: bool) -> Refusal:
    blanks = {"spoke": spoke, "found": COLOUR_WORDS[found], "colour": COLOUR_WORDS[colour]}
    if burst_spent:
        return Refusal(
            "wrong_colour",
            "Spoke {spoke} is {found}, not {colour}, and your burst covers only one such spoke.",
            **blanks,
        )
    return Refusal("wrong_colour", "Spoke {spoke} is {found}, but you ride {colour}.", **blanks)
