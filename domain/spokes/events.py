"""These events record a race. `next_seat` says whose turn follows, and is None if nobody's does."""

from domain.events import Event, Json


class SpokesDealt(Event, name="spokes_dealt", version=1):
    spare: tuple[str, ...]
    colours: tuple[str, ...]  # They are in the order of the track's spokes.
    wheels: tuple[tuple[str, ...], ...]  # There is a wheel for each bike.
    seats: tuple[int, ...]  # Each bike belongs to one of these seats.
    supply: tuple[str, ...]
    next_seat: int


class RaceArranged(Event, name="race_arranged", version=1):
    """The race starts from a given position."""

    colours: tuple[str, ...]
    bikes: tuple[Json, ...]
    supply: tuple[str, ...]
    next_seat: int


class BikePlaced(Event, name="bike_placed", version=1):
    bike: int
    space: str
    next_seat: int | None


class MarkerMoved(Event, name="marker_moved", version=1):
    bike: int
    slot: int


class SpokeSwapped(Event, name="spoke_swapped", version=1):
    bike: int
    spoke: str
    placed: str
    taken: str
    refill: str | None  # The slot now holds this colour.
    from_supply: bool


class BikeMoved(Event, name="bike_moved", version=1):
    bike: int
    route: tuple[str, ...]  # This is the route as ridden, before any fall-back.
    next_seat: int | None


class BurstSpent(Event, name="burst_spent", version=1):
    bike: int


class BikeFellBack(Event, name="bike_fell_back", version=1):
    bike: int
    space: str
    behind: int  # It had landed on this bike.


class BurstEarned(Event, name="burst_earned", version=1):
    bike: int


class LineCrossed(Event, name="line_crossed", version=1):
    bike: int
    crossings: int


class BikeMarkerMoved(Event, name="bike_marker_moved", version=1):
    bike: int
    held: bool


class BikeFinished(Event, name="bike_finished", version=1):
    bike: int


class RiderLeft(Event, name="rider_left", version=1):
    seat: int
    next_seat: int | None
