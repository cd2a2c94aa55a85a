"""Hold the state of a race, apply events to it, and make its view."""

from typing import TypeVar

import msgspec
from msgspec import Struct
from msgspec.structs import asdict, replace

from domain.games.spokes import events as e
from domain.games.spokes.track import Track, track_of
from domain.games.spokes.wheel import Wheel, in_reach
from domain.kit import Event, Json, Mode, msg

T = TypeVar("T")

FINISH = 4  # A bike crosses the line once off the grid, and then once for each of three laps.
MODES = {
    "standard": Mode(msg("Standard"), (2, 3, 4, 5, 6)),
    "teams": Mode(msg("Teams"), (4, 6), team=2),
    "two_bikes": Mode(msg("Two bikes each"), (2, 3)),
    "solo": Mode(msg("Solo"), (1,)),
}


class Bike(Struct, frozen=True):
    seat: int
    wheel: Wheel
    space: str | None = None
    crossings: int = 0
    marker: int | None = None
    burst: bool = False
    bike_marker: bool = False
    turns: int = 0
    last_spoke: str | None = None
    last_route: tuple[str, ...] = ()


class Race(Struct, frozen=True):
    mode: str
    track: Track
    colours: tuple[str, ...] = ()  # They are in the order of the track's spokes.
    bikes: tuple[Bike, ...] = ()
    supply: tuple[str, ...] = ()
    turn: int | None = None
    retired: tuple[int, ...] = ()
    last_bike: int | None = None
    finisher: int | None = None

    @property
    def seats(self) -> int:
        return len({bike.seat for bike in self.bikes})

    def occupied(self, apart_from: int | None = None) -> dict[str, int]:
        return {b.space: n for n, b in enumerate(self.bikes) if b.space and n != apart_from}

    def to_go(self, bike: Bike) -> int | None:
        return self.track.distance(bike.space, FINISH - bike.crossings) if bike.space else None


def initial(options: Json, layout: Json) -> Race:
    return Race(options["mode"], track_of(layout))


def evolve(race: Race, event: Event) -> Race:
    match event:
        case e.MarkerMoved(bike, slot):
            return _with_bike(race, bike, marker=slot)
        case e.SpokeSwapped():
            return _swapped(race, event)
        case e.BikeMoved(bike, route, next_seat):
            before = race.bikes[bike]
            moved = replace(before, space=route[-1], last_route=route, turns=before.turns + 1)
            return replace(race, bikes=put(race.bikes, bike, moved), turn=next_seat, last_bike=bike)
        case e.LineCrossed(bike, crossings):
            return _with_bike(race, bike, crossings=crossings)
        case e.BurstSpent(bike):
            return _with_bike(race, bike, burst=False)
        case e.BikeFellBack(bike, space):
            return _with_bike(race, bike, space=space)
        case e.BurstEarned(bike):
            return _with_bike(race, bike, burst=True)
        case e.BikeMarkerMoved(bike, held):
            return _with_bike(race, bike, bike_marker=held)
        case e.BikePlaced(bike, space, next_seat):
            return replace(_with_bike(race, bike, space=space), turn=next_seat)
        case e.BikeFinished(bike):
            return replace(race, finisher=bike)
        case e.RiderLeft(seat, next_seat):
            bikes = tuple(replace(b, space=None) if b.seat == seat else b for b in race.bikes)
            return replace(race, bikes=bikes, retired=(*race.retired, seat), turn=next_seat)
        case e.SpokesDealt(_, colours, wheels, seats, supply, next_seat):
            bikes = tuple(map(Bike, seats, wheels))
            return replace(race, colours=colours, bikes=bikes, supply=supply, turn=next_seat)
        case e.RaceArranged(colours, given, supply, next_seat):
            bikes = msgspec.convert(given, tuple[Bike, ...])
            return replace(race, colours=colours, bikes=bikes, supply=supply, turn=next_seat)
    return race


def team_of(seat: int, seats: int) -> str:
    """Return the letter of a seat's team. Those who sit opposite each other are a team."""
    return "ABC"[seat % (seats // 2)]


def bike_name(mode: str, seats: int, bike: int) -> str:
    """Return a bike's label: 2 as a rule, 2A or 2B with two bikes each, and B2 or B4 in teams."""
    seat = bike % seats
    if mode == "two_bikes":
        return f"{seat + 1}{'AB'[bike // seats]}"
    return f"{team_of(seat, seats) if mode == 'teams' else ''}{seat + 1}"


def view(race: Race) -> Json:
    seats = race.seats
    return {
        "spokes": dict(zip(race.track.spokes, race.colours, strict=False)),
        "bikes": [
            asdict(bike)
            | {
                "name": bike_name(race.mode, seats, number),
                "team": team_of(bike.seat, seats) if race.mode == "teams" else None,
                "reach": in_reach(bike.wheel, bike.marker),
                "to_go": race.to_go(bike),
            }
            for number, bike in enumerate(race.bikes)
        ],
        "turn": race.turn,
        "supply": race.supply,
        "last_bike": race.last_bike,
    }


def luck(event: Event) -> list[tuple[str, ...]]:
    return [event.spare, event.colours, *event.wheels] if isinstance(event, e.SpokesDealt) else []


def put(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    changed = list(items)
    changed[index] = item
    return tuple(changed)


def _with_bike(race: Race, number: int, **changes: object) -> Race:
    return replace(race, bikes=put(race.bikes, number, replace(race.bikes[number], **changes)))


def _swapped(race: Race, swap: e.SpokeSwapped) -> Race:
    bike = race.bikes[swap.bike]
    assert bike.marker is not None
    if swap.from_supply:
        race = replace(race, supply=tuple(c for c in race.supply if c != swap.refill))
    bike = replace(bike, wheel=put(bike.wheel, bike.marker, swap.refill), last_spoke=swap.spoke)
    colours = put(race.colours, race.track.index[swap.spoke], swap.placed)
    return replace(race, colours=colours, bikes=put(race.bikes, swap.bike, bike))
