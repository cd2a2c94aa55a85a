"""The map, and the armies that start on it."""

import json
from functools import cache
from importlib.resources import files

from msgspec import Struct

from domain.events import Json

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
