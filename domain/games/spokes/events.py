"""These events record a race. `next_seat` says whose turn follows, and is None if nobody's does."""

from domain.kit import Event, Json


class SpokesDealt(Event, game="spokes", name="spokes_dealt", prefixed=False):
    spare: tuple[str, ...]
    colours: tuple[str, ...]  # They are in the order of the track's spokes.
    wheels: tuple[tuple[str, ...], ...]  # There is a wheel for each bike.
    seats: tuple[int, ...]  # Each bike belongs to one of these seats.
    supply: tuple[str, ...]
    next_seat: int


class RaceArranged(Event, game="spokes", name="race_arranged", prefixed=False):
    """The race starts from a given position."""

    colours: tuple[str, ...]
    bikes: tuple[Json, ...]
    supply: tuple[str, ...]
    next_seat: int


class BikePlaced(Event, game="spokes", name="bike_placed", prefixed=False):
    bike: int
    space: str
    next_seat: int | None


class MarkerMoved(Event, game="spokes", name="marker_moved", prefixed=False):
    bike: int
    slot: int


class SpokeSwapped(Event, game="spokes", name="spoke_swapped", prefixed=False):
    bike: int
    spoke: str
    placed: str
    taken: str
    refill: str | None  # The slot now holds this colour.
    from_supply: bool


class BikeMoved(Event, game="spokes", name="bike_moved", prefixed=False):
    bike: int
    route: tuple[str, ...]  # This is the route as ridden, before any fall-back.
    next_seat: int | None


class BurstSpent(Event, game="spokes", name="burst_spent", prefixed=False):
    bike: int


class BikeFellBack(Event, game="spokes", name="bike_fell_back", prefixed=False):
    bike: int
    space: str
    behind: int  # It had landed on this bike.


class BurstEarned(Event, game="spokes", name="burst_earned", prefixed=False):
    bike: int


class LineCrossed(Event, game="spokes", name="line_crossed", prefixed=False):
    bike: int
    crossings: int


class BikeMarkerMoved(Event, game="spokes", name="bike_marker_moved", prefixed=False):
    bike: int
    held: bool


class BikeFinished(Event, game="spokes", name="bike_finished", prefixed=False):
    bike: int


class RiderLeft(Event, game="spokes", name="rider_left", prefixed=False):
    seat: int
    next_seat: int | None
