"""Start a race from a deal or a given position, and place the bikes."""

from math import ceil

from domain.games.spokes import events as e
from domain.games.spokes.race import Race
from domain.games.spokes.wheel import COLOURS
from domain.kit import Chance, Event, Json, Refusal, Setting, invalid, msg


def bikes_each(mode: str) -> int:
    return 2 if mode == "two_bikes" else 1


def room(options: Json, layout: Json) -> int:
    """Return the most seats that a track takes in a mode."""
    if options["mode"] == "solo" and not layout.get("solo"):
        return 0
    return len(layout["start_spaces"]) // bikes_each(options["mode"])


def start(race: Race, setting: Setting, chance: Chance) -> list[Event]:
    seats, position = setting.seats, setting.position
    if race.mode == "solo" and not race.track.solo:
        raise invalid("options.track", msg("This track is not one for solo."))
    riders = tuple(range(seats)) * bikes_each(race.mode)
    if not position and len(riders) > (most := len(set(race.track.start_spaces))):
        raise invalid("seats", msg("This track has start spaces for {count} bikes.", count=most))
    return [_arrange(race, riders, position) if position else _deal(race, riders, chance)]


def _deal(race: Race, riders: tuple[int, ...], chance: Chance) -> e.SpokesDealt:
    spokes = len(race.track.spokes)
    each = ceil((spokes + 2) / len(COLOURS))
    spare = chance.draw(COLOURS, 2)
    bag = [colour for colour in COLOURS for _ in range(each - (colour in spare))]
    return e.SpokesDealt(
        spare=spare,
        colours=chance.draw(bag, spokes),
        wheels=tuple(chance.draw(COLOURS, len(COLOURS)) for _ in riders),
        seats=riders,
        supply=COLOURS if race.mode == "solo" else (),
        next_seat=riders[-1],
    )


def _arrange(race: Race, riders: tuple[int, ...], position: Json) -> e.RaceArranged:
    spokes, bikes, supply = position["spokes"], position["bikes"], position["supply"]
    if unknown := sorted(set(spokes) - set(race.track.spokes)):
        raise invalid("position.spokes", msg("The track has no spoke {spoke}.", spoke=unknown[0]))
    if missing := [name for name in race.track.spokes if name not in spokes]:
        raise invalid("position.spokes", msg("Spoke {spoke} has no colour.", spoke=missing[0]))
    if tuple(bike["seat"] for bike in bikes) != riders:
        reason = msg("This mode needs bikes for seats {seats}, in that order.", seats=list(riders))
        raise invalid("position.bikes", reason)
    if position["turn"] not in riders:
        raise invalid("position.turn", msg("There is no such seat."))
    if len(set(supply)) < len(supply) or (supply and race.mode != "solo"):
        raise invalid("position.supply", msg("Only solo has a supply, of one spoke per colour."))
    for number in range(len(bikes)):
        _check_bike(race, bikes, number)
    colours = tuple(spokes[name] for name in race.track.spokes)
    return e.RaceArranged(colours, tuple(bikes), tuple(supply), position["turn"])


def _check_bike(race: Race, bikes: list[Json], number: int) -> None:
    bike, earlier, field = bikes[number], bikes[:number], f"position.bikes.{number}"
    if bike["space"] not in race.track.links:
        raise invalid(f"{field}.space", msg("The track has no space {space}.", space=bike["space"]))
    if any(other["space"] == bike["space"] for other in earlier):
        raise invalid(f"{field}.space", msg("There is a bike on {space}.", space=bike["space"]))
    if not (any if race.mode == "solo" else all)(bike["wheel"]):
        raise invalid(f"{field}.wheel", msg("Only solo has empty slots, and never all six."))
    doubled = any(other["bike_marker"] and other["seat"] == bike["seat"] for other in earlier)
    if bike["bike_marker"] and (race.mode != "two_bikes" or doubled):
        raise invalid(f"{field}.bike_marker", msg("Only one of a seat's two bikes can hold it."))


def unplaced(race: Race) -> list[int]:
    """Return the bikes still to be placed: last seat first, and first bikes before second."""
    waiting = [n for n, b in enumerate(race.bikes) if not b.space and b.seat not in race.retired]
    return sorted(waiting, key=lambda n: (n >= race.seats, -race.bikes[n].seat))


def free_start_spaces(race: Race) -> list[str]:
    occupied = race.occupied()
    return [space for space in race.track.start_spaces if space not in occupied]


def place_bike(race: Race, space: str) -> list[Event]:
    if not unplaced(race):
        raise Refusal("already_placed", "The bikes are placed, and the race is on.")
    if space not in race.track.start_spaces:
        raise Refusal("not_a_start_space", "{space} is not a start space.", space=space)
    if space in race.occupied():
        raise Refusal("space_taken", "There is a bike on {space}.", space=space)
    bike, *rest = unplaced(race)
    return [e.BikePlaced(bike, space, next_to_place(race, rest))]


def next_to_place(race: Race, bikes: list[int]) -> int | None:
    """Return the seat that places the first of these bikes or, with none left, opens the race."""
    if bikes:
        return race.bikes[bikes[0]].seat
    return next((seat for seat in range(race.seats) if seat not in race.retired), None)
