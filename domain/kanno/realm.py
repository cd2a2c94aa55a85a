"""The map, and the armies that start on it."""

import json
from functools import cache
from importlib.resources import files

import msgspec
from msgspec import Struct

from domain.events import Json
from domain.kanno.sides import SIDES

MOST_UNITS = 300


class Area(Struct, frozen=True):
    name: dict[str, str]  # by language
    value: int
    land: tuple[str, ...]
    water: tuple[str, ...]

    def neighbours(self, *, with_general: bool) -> tuple[str, ...]:
        return self.land + self.water if with_general else self.land


class General(Struct, frozen=True):
    name: dict[str, str]
    side: str
    skill: int
    area: str


class Realm(Struct, frozen=True):
    """No rule may depend on the order of these dicts: a record's keys may come back sorted."""

    areas: dict[str, Area]
    capital: str
    generals: dict[str, General]
    bands: dict[str, tuple[tuple[str, int], ...]]  # side -> areas, and how many in each
    held: dict[str, tuple[str, ...]]  # side -> areas


@cache
def standard_realm() -> Json:
    realm: Json = {}
    for name in ("map.json", "order_of_battle.json"):
        realm |= json.loads((files(__package__) / name).read_bytes())
    return realm


def check_realm(given: Json) -> None:
    realm = msgspec.convert(given, Realm)
    areas = realm.areas
    if set(areas) != set(standard_realm()["areas"]):
        raise ValueError("it has areas that this server can't draw")
    if set(realm.bands) != set(SIDES) or set(realm.held) != set(SIDES):
        raise ValueError("it doesn't set up three sides")
    bands = [band for side in SIDES for band in realm.bands[side]]
    generals = realm.generals.values()
    named = [
        realm.capital,
        *(to for area in areas.values() for to in area.neighbours(with_general=True)),
        *(general.area for general in generals),
        *(area for area, _ in bands),
        *(area for held in realm.held.values() for area in held),
    ]
    if not set(named) <= set(areas):
        raise ValueError("it names an area that it doesn't have")
    if any(general.side not in SIDES or not 1 <= general.skill <= 3 for general in generals):
        raise ValueError("a general has no side, or an impossible skill")
    if len(generals) + sum(abs(count) for _, count in bands) > MOST_UNITS:
        raise ValueError("it has too many units")
    names = [*(area.name for area in areas.values()), *(general.name for general in generals)]
    if not all(
        name.get("en") and name.get("ja") and max(map(len, name.values())) < 60 for name in names
    ):
        raise ValueError("a name is missing or too long")
    if not all(0 <= area.value <= 99 for area in areas.values()):
        raise ValueError("an area’s value is out of range")
