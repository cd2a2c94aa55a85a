"""The chart says where each area is drawn. No rule depends on it."""

import json
from functools import cache
from importlib.resources import files

from domain.kit import Json
from domain.kit.plane import Point


@cache
def japan() -> Json:
    chart: Json = json.loads((files(__package__) / "chart.json").read_bytes())
    return chart


def points(written: str) -> list[Point]:
    return [(int(x), int(y)) for x, y in (pair.split(",") for pair in written.split())]


@cache
def _places() -> dict[str, Json]:
    return {
        area: {"position": points(art["anchor"])[0], "outline": points(art["outline"])}
        for area, art in japan()["areas"].items()
    }


def charted(realm: Json) -> Json:
    """Return the realm with our map's position and outline for each area that has no position."""
    areas = {
        area: facts if facts.get("position") else facts | _places().get(area, {})
        for area, facts in realm["areas"].items()
    }
    return realm | {"areas": areas}
