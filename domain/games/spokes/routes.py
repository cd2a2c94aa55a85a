"""List the turns that a rider could take."""

from collections.abc import Iterator
from typing import NamedTuple

from domain.games.spokes.commands import PlaceBike, TakeTurn
from domain.games.spokes.race import FINISH, Race
from domain.games.spokes.ride import Landing, Ride, Stop, land
from domain.games.spokes.setup import free_start_spaces, unplaced
from domain.games.spokes.turn import movable, refill
from domain.games.spokes.wheel import in_reach
from domain.kit import Json

# A dealt board stays far below this. A given one, nearly all of one colour, would not.
MOST_ROUTES = 3000


class Option(NamedTuple):
    bike: int
    slot: int
    spoke: int
    ride: Ride
    landing: Landing

    def command(self, race: Race) -> TakeTurn:
        route = tuple(stop.space for stop in self.ride.stops)
        return TakeTurn(self.slot, race.track.spokes[self.spoke], route, self.bike)


def options(race: Race, seat: int) -> Iterator[Option]:
    for number in movable(race, seat):
        bike, occupied = race.bikes[number], race.occupied(apart_from=number)
        assert bike.space
        start = Stop(bike.space, bike.crossings)
        for slot in in_reach(bike.wheel, bike.marker):
            for spoke, ride in rides(race, start, bike.wheel[slot], bike.burst):
                yield Option(number, slot, spoke, ride, land(race.track, ride, occupied))


def rides(race: Race, start: Stop, colour: str | None, burst: bool) -> Iterator[tuple[int, Ride]]:
    """Yield each ride in one colour with its spoke to swap, but only the shortest to each end."""
    links, colours = race.track.links, race.colours
    queue: list[tuple[tuple[Stop, ...], int, int | None, bool]] = [((start,), 0, None, False)]
    seen: set[tuple[str, int, int | None, bool]] = {(*start, None, False)}
    for stops, ridden, placed, spent in queue:
        if placed is not None:
            yield placed, Ride(stops, spent)
        space, crossings = stops[-1]
        if crossings >= FINISH or len(queue) > MOST_ROUTES:
            continue
        for to, spoke, crossing in links[space].values():
            if ridden >> spoke & 1:
                continue
            if colours[spoke] == colour:
                ways = [(placed, spent)]
            else:
                ways = [(spoke, spent)] if placed is None else []
                if burst and not spent:
                    ways.append((placed, True))
            for way in ways:
                if (outcome := (to, crossings + crossing, *way)) not in seen:
                    seen.add(outcome)
                    stop = Stop(to, crossings + crossing)
                    queue.append(((*stops, stop), ridden | 1 << spoke, *way))


def moves(race: Race) -> list[PlaceBike] | list[TakeTurn]:
    assert race.turn is not None
    if unplaced(race):
        return [PlaceBike(space) for space in free_start_spaces(race)]
    return [option.command(race) for option in options(race, race.turn)]


def choices(race: Race) -> list[Json]:
    """List the moves open to the seat whose turn it is, those that get furthest first."""
    assert race.turn is not None
    if unplaced(race):
        return [{"command": move.as_json()} for move in moves(race)]
    return [
        {
            "command": option.command(race).as_json(),
            "to_go": to_go(race, option),
            "wheel_gets": refill(race, race.colours[option.spoke]),
            "spends_burst": option.ride.burst_spent,
            "slipstream": option.landing.behind is not None,
        }
        for option in sorted(options(race, race.turn), key=lambda each: greed(race, each))
    ]


def to_go(race: Race, option: Option) -> int:
    space, crossings = option.landing.stop
    return race.track.distance(space, FINISH - crossings)


def greed(race: Race, option: Option) -> tuple[int, int, bool]:
    """Return a key that sorts by distance left, then by bursts lost, then by slots emptied."""
    bursts_lost = option.ride.burst_spent - option.landing.earns_burst
    return to_go(race, option), bursts_lost, refill(race, race.colours[option.spoke]) is None
