"""Check a scenario that came from outside, before anybody fights on it."""

from collections import Counter
from collections.abc import Iterator
from itertools import combinations
from math import dist
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct

from domain.games.kanno.chart import charted
from domain.games.kanno.realm import MOST_UNITS, Realm
from domain.games.kanno.sides import SIDE_WORDS, SIDES
from domain.kit import Fault, Json, Message, cut_off, msg, plain
from domain.kit.plane import encloses, passes

MOST_AREAS, MOST_GENERALS, MOST_LINKS, LONGEST_NAME = 80, 60, 10, 30
RADIUS = 80  # An area that has no outline is a circle of this radius.
CLOSEST = 90  # Two areas that have outlines must lie at least this far apart.

Id = Annotated[str, Meta(pattern=r"^\w{1,32}$(?!\n)")]
Side = Literal["south", "takauji", "tadayoshi"]
Coordinate = Annotated[int, Meta(ge=-5000, le=5000)]
Spot = tuple[Coordinate, Coordinate]
Words = Annotated[str, Meta(pattern=r"^[^\x00-\x1f\ufffe\uffff]*$(?!\n)", max_length=LONGEST_NAME)]
Links = Annotated[tuple[Id, ...], Meta(max_length=MOST_LINKS)]


class KannoName(Struct, forbid_unknown_fields=True, omit_defaults=True):
    en: Words
    ja: Words = ""


class KannoArea(Struct, forbid_unknown_fields=True, omit_defaults=True):
    name: KannoName
    value: Annotated[int, Meta(ge=0, le=99)]
    land: Links
    water: Links
    position: Annotated[Spot | None, Meta(description="Counters go here. y runs down.")] = None
    outline: Annotated[tuple[Spot, ...], Meta(max_length=100)] = ()


class KannoGeneral(Struct, forbid_unknown_fields=True):
    name: KannoName
    side: Side
    skill: Annotated[int, Meta(ge=1, le=3)]
    area: Id


Bands = tuple[tuple[Id, Annotated[int, Meta(ge=1, le=MOST_UNITS)]], ...]


class KannoScenario(Struct, forbid_unknown_fields=True):
    areas: Annotated[dict[Id, KannoArea], Meta(max_length=MOST_AREAS)]
    capital: Annotated[str, Meta(max_length=32, description="Whoever holds it wins a tie.")]
    generals: Annotated[dict[Id, KannoGeneral], Meta(max_length=MOST_GENERALS)]
    bands: Annotated[dict[Side, Bands], Meta(description="Each side's areas and band counts.")]
    held: dict[Side, Annotated[tuple[Id, ...], Meta(max_length=MOST_AREAS)]]


def survey(scenario: KannoScenario) -> Iterator[Fault]:
    if loose := list(_loose_ends(scenario)):
        yield from loose
        return
    yield from _bad_links(scenario)
    yield from _bad_armies(scenario)
    yield from _illegible(msgspec.convert(charted(plain(scenario)), KannoScenario))


def check_realm(given: Json) -> None:
    """Raise a ValueError unless a record's map can be played on. It need not look good."""
    realm = msgspec.convert(given, Realm)
    names = [each.name for each in realm.areas.values()]
    names += [each.name for each in realm.generals.values()]
    if not all(name.get("en") and max(map(len, name.values())) < 60 for name in names):
        raise ValueError("a name is missing or too long")
    areas = charted(given)["areas"].values()
    places = [(each.get("position"), each.get("outline", ())) for each in areas]
    msgspec.convert(places, list[tuple[Spot, tuple[Spot, ...]]])
    msgspec.convert(realm.areas, Annotated[dict[Id, object], Meta(max_length=MOST_AREAS)])
    if any(_loose_ends(realm)):
        raise ValueError("it names an area that it doesn't have, or doesn't set up three sides")
    if any(each.side not in SIDES or not 1 <= each.skill <= 3 for each in realm.generals.values()):
        raise ValueError("a general has no side, or an impossible skill")
    if _count_units(realm) > MOST_UNITS:
        raise ValueError("it has too many units")
    if not all(0 <= area.value <= 99 for area in realm.areas.values()):
        raise ValueError("an area’s value is out of range")


def _count_units(realm: Realm | KannoScenario) -> int:
    return len(realm.generals) + sum(abs(n) for bands in realm.bands.values() for _, n in bands)


def _loose_ends(realm: Realm | KannoScenario) -> Iterator[Fault]:
    if not set(realm.bands) == set(realm.held) == set(SIDES):
        yield Fault(msg("Give bands and held for each of {sides}.", sides=SIDES))
    if realm.capital not in realm.areas:
        yield Fault(msg("Choose an area as the capital. There is no {area}.", area=realm.capital))
    for name, area in realm.areas.items():
        for to in (to for to in area.land + area.water if to not in realm.areas):
            reason = msg("Area {area} leads to {to}, which is no area.", area=name, to=to)
            yield Fault(reason, (name,))
    standing: list[tuple[object, str]] = [(key, each.area) for key, each in realm.generals.items()]
    standing += [(side, at) for side, bands in realm.bands.items() for at, _ in bands]
    standing += [(side, at) for side, held in realm.held.items() for at in held]
    for who, at in standing:
        if at not in realm.areas:
            yield Fault(msg("{who} is set up in {area}, which is no area.", who=who, area=at))


def _called(scenario: KannoScenario, area: str) -> Message:
    return msg("{name} ({id})", name=plain(scenario.areas[area].name), id=area)


def _bad_links(scenario: KannoScenario) -> Iterator[Fault]:
    areas = scenario.areas
    for name, area in areas.items():
        for to, count in Counter(area.land + area.water).items():
            pair = {"area": _called(scenario, name), "to": _called(scenario, to)}
            if count > 1 or to == name:
                yield Fault(msg("{area} has a link too many to {to}.", **pair), (name, to))
            elif name not in (areas[to].land if to in area.land else areas[to].water):
                yield Fault(msg("{area} leads to {to}, but not back.", **pair), (name, to))
    for name in cut_off({name: area.land + area.water for name, area in areas.items()}):
        yield Fault(msg("{area} can’t be reached.", area=_called(scenario, name)), (name,))


def _bad_armies(scenario: KannoScenario) -> Iterator[Fault]:
    led = {general.side for general in scenario.generals.values()}
    for side, bands in scenario.bands.items():
        if side not in led and not bands:
            yield Fault(msg("{side} ({id}) has no units.", side=SIDE_WORDS[side], id=side))
    if _count_units(scenario) > MOST_UNITS:
        yield Fault(msg("A scenario has {most} units at most.", most=MOST_UNITS))
    for area, count in Counter(area for held in scenario.held.values() for area in held).items():
        if count > 1:
            yield Fault(msg("{area} is held twice.", area=_called(scenario, area)), (area,))
    for key, general in scenario.generals.items():
        if not general.name.en.strip():
            yield Fault(msg("Give {id} a name.", id=key), (general.area,))


def _illegible(scenario: KannoScenario) -> Iterator[Fault]:
    areas = scenario.areas
    at = {name: area.position for name, area in areas.items() if area.position}
    called = {name: _called(scenario, name) for name in areas}
    for name, area in areas.items():
        if not area.name.en.strip():
            yield Fault(msg("Give {id} a name.", id=name), (name,))
        if name not in at:
            yield Fault(msg("Give {area} a position.", area=called[name]))
        elif area.outline and not encloses(area.outline, at[name]):
            yield Fault(msg("{area} lies outside its own outline.", area=called[name]), (name,))
    for a, b in combinations(at, 2):
        if dist(at[a], at[b]) < (CLOSEST if areas[a].outline and areas[b].outline else 2 * RADIUS):
            reason = msg("{a} and {b} are too close together.", a=called[a], b=called[b])
            yield Fault(reason, (a, b))
        elif b in areas[a].land + areas[a].water:
            for over, point in at.items():
                if passes(at[a], at[b], point, RADIUS / 4 if areas[over].outline else RADIUS):
                    names = {"a": called[a], "b": called[b], "area": called[over]}
                    reason = msg("The link from {a} to {b} runs over {area}.", **names)
                    yield Fault(reason, (a, b, over))
