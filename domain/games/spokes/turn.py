"""Judge a turn, in which a rider moves the marker, swaps a spoke and rides."""

from collections.abc import Iterator

from msgspec.structs import replace

from domain.games.spokes import events as e
from domain.games.spokes.commands import PlaceBike, TakeTurn
from domain.games.spokes.race import Bike, Race
from domain.games.spokes.ride import Ride, follow, land
from domain.games.spokes.setup import next_to_place, place_bike, unplaced
from domain.games.spokes.wheel import COLOUR_WORDS, in_reach
from domain.kit import Chance, Command, Event, Refusal


def decide(race: Race, seat: int, command: Command, chance: Chance) -> list[Event]:
    if isinstance(command, PlaceBike):
        waiting = {race.bikes[number].seat for number in unplaced(race)}
        if waiting and seat not in waiting:  # Only a draft can be out of turn.
            raise Refusal("already_placed", "You have lined up already.")
        return place_bike(race, command.space)
    assert isinstance(command, TakeTurn)
    if unplaced(race):
        raise Refusal("not_placed", "Place your bike on a start space first.")
    return take_turn(race, seat, command)


def take_turn(race: Race, seat: int, turn: TakeTurn) -> list[Event]:
    number = _bike_to_move(race, seat, turn.bike)
    bike = race.bikes[number]
    colour = _colour_in_slot(bike, turn.slot)
    swap = _swap(race, number, turn.spoke, colour)
    ride = follow(race, bike, turn.route, colour, turn.spoke)
    route = tuple(stop.space for stop in ride.stops)
    return [
        e.MarkerMoved(number, turn.slot),
        swap,
        e.BikeMoved(number, route, None if ride.finishes else _seat_after(race, seat)),
        *_aftermath(race, number, ride),
    ]


def retire(race: Race, seat: int) -> list[Event]:
    without = replace(race, retired=(*race.retired, seat))
    if unplaced(race):
        return [e.RiderLeft(seat, next_to_place(without, unplaced(without)))]
    return [e.RiderLeft(seat, _seat_after(without, seat) if race.turn == seat else race.turn)]


def movable(race: Race, seat: int) -> list[int]:
    return [n for n, bike in enumerate(race.bikes) if bike.seat == seat and not bike.bike_marker]


def refill(race: Race, taken: str) -> str | None:
    """Return the colour that a slot gets for the spoke taken, or None if it stays empty."""
    return taken if race.mode != "solo" or taken in race.supply else None


def _bike_to_move(race: Race, seat: int, asked: int | None) -> int:
    bikes = movable(race, seat)
    if asked is None and len(bikes) == 1:
        return bikes[0]
    if asked not in bikes:
        raise Refusal("wrong_bike", "Choose a bike that may move this turn: {bikes}.", bikes=bikes)
    return asked


def _colour_in_slot(bike: Bike, slot: int) -> str:
    colour = bike.wheel[slot]
    if colour is None:
        raise Refusal("slot_empty", "Slot {slot} is empty.", slot=slot)
    if slot not in (reach := in_reach(bike.wheel, bike.marker)):
        raise Refusal(
            "slot_out_of_reach",
            "The marker reaches slots {reach}, not {slot}.",
            reach=reach,
            slot=slot,
        )
    return colour


def _swap(race: Race, bike: int, spoke: str, colour: str) -> e.SpokeSwapped:
    if spoke not in race.track.index:
        raise Refusal("unknown_spoke", "The track has no spoke {spoke}.", spoke=spoke)
    taken = race.colours[race.track.index[spoke]]
    if taken == colour:
        raise Refusal(
            "same_colour",
            "Spoke {spoke} is {colour} already. Swap one of another colour.",
            spoke=spoke,
            colour=COLOUR_WORDS[colour],
        )
    return e.SpokeSwapped(bike, spoke, colour, taken, refill(race, taken), taken in race.supply)


def _aftermath(race: Race, number: int, ride: Ride) -> Iterator[Event]:
    bike = race.bikes[number]
    landing = land(race.track, ride, race.occupied(apart_from=number))
    if ride.burst_spent:
        yield e.BurstSpent(number)
    if landing.behind is not None:
        yield e.BikeFellBack(number, landing.stop.space, landing.behind)
    if landing.earns_burst and (ride.burst_spent or not bike.burst):
        yield e.BurstEarned(number)
    if landing.stop.crossings != bike.crossings:
        yield e.LineCrossed(number, landing.stop.crossings)
    if race.mode == "two_bikes":
        partner = (number + race.seats) % len(race.bikes)
        if race.bikes[partner].bike_marker:
            yield e.BikeMarkerMoved(partner, held=False)
        else:
            yield e.BikeMarkerMoved(number, held=True)
    if ride.finishes:
        yield e.BikeFinished(number)


def _seat_after(race: Race, seat: int) -> int | None:
    seats = race.seats
    onwards = ((seat + step) % seats for step in range(1, seats + 1))
    return next((each for each in onwards if each not in race.retired), None)
