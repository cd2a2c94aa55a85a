"""A realm is the map, and the armies that start on it."""

import json
from functools import cache
from importlib.resources import files

from msgspec import Struct

from domain.kit import Json, plural

MOST_UNITS = 300


class Area(Struct, frozen=True):
    name: dict[str, str]  # It is keyed by language.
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
    """A realm is a map with armies. No rule may rely on key order, since a record may sort keys."""

    areas: dict[str, Area]
    capital: str
    generals: dict[str, General]
    bands: dict[str, tuple[tuple[str, int], ...]]  # Each side has (area, count) pairs.
    held: dict[str, tuple[str, ...]]  # Each side starts in control of these areas.


def unit_name(unit: str, realm: Realm) -> object:
    return realm.generals[unit].name if unit in realm.generals else unit


def troops(facts: Json, realm: Json) -> list[object]:
    """Name the generals in a history line's facts, and then count the bands."""
    known = realm["generals"]
    named: list[object] = [known[g]["name"] if g in known else g for g in facts["generals"]]
    if bands := facts["bands"]:
        named.append(plural("{count} band", "{count} bands", bands))
    return named


@cache
def standard_realm(*, final: bool = False) -> Json:
    """Return Japan. Under `final` scoring it takes other armies to balance the sides."""
    realm = _read("map.json") | _read("order_of_battle.json")
    changes = _read("changes_for_final.json") if final else {}
    return realm | {key: realm[key] | changed for key, changed in changes.items()}


def _read(name: str) -> Json:
    data: Json = json.loads((files(__package__) / name).read_bytes())
    return data
