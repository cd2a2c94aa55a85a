"""Draw the floor under the spokes: a velodrome for our tracks, and boards cut to fit any other."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import combinations
from math import atan2, degrees, dist, hypot
from typing import NamedTuple

from markupsafe import Markup

from domain.games.spokes.track import layouts
from domain.kit import Json, plain
from domain.kit.svg import Box, Point, around, at, path, tag

UNIT = 100  # The two closest spaces are drawn this far apart, so that they can be tapped.
INK, WOOD, RAIL = "#1d2330", "#dcbb8a", "#39435a"


class Floor(NamedTuple):
    unit: float
    points: dict[str, Point]
    box: Box
    parts: list[Markup]


def floor_of(layout: Json) -> Floor:
    shape = plain([layout["spaces"], layout["line"]])
    ours = any(shape == [each["spaces"], each["line"]] for each in layouts().values())
    unit = UNIT if ours else _unit(tuple(map(tuple, layout["spaces"].values())))
    points = {space: (x * unit, y * unit) for space, (x, y) in layout["spaces"].items()}
    if not ours:
        box = around(points.values(), 100)
        return Floor(unit, points, box, _boards(layout, points, box) + _flags(layout, points))
    straight, inner, outer = _oval(list(points.values()))
    rim = outer + 22
    box = (-straight - rim, -rim, 2 * (straight + rim), 2 * rim)
    return Floor(unit, points, box, [*_banking(straight, inner, outer), _line(inner, outer)])


@lru_cache(16)
def _unit(places: tuple[Point, ...]) -> float:
    closest = min((dist(a, b) for a, b in combinations(places, 2)), default=1)
    return round(UNIT / max(closest, 0.01), 4)


def _boards(layout: Json, points: dict[str, Point], box: Box) -> list[Markup]:
    d = path(*([points[end] for end in spoke.split("-")] for spoke in layout["spokes"]))
    x, y, width, height = box
    pen = {"d": d, "fill": "none", "stroke_linecap": "round"}
    return [
        tag("rect", x=x, y=y, width=width, height=height, rx=40, fill="#3f8f5b", class_="infield"),
        tag("path", **pen, stroke=RAIL, stroke_width=170),
        tag("path", **pen, stroke=WOOD, stroke_width=146, class_="planks"),
    ]


def _flags(layout: Json, points: dict[str, Point]) -> list[Markup]:
    """Draw a piece of the chequered line across each spoke that it cuts, with the way to ride."""
    plate = tag("rect", x=-10, y=-30, width=20, height=60, fill="#fff", stroke=INK, stroke_width=2)
    chequers = tag("path", d="M-5-30V30M5 30V-30", stroke=INK, stroke_width=10, stroke_dasharray=10)
    arrows = tag("path", d="M11-30l13 9-13 9zM11 12l13 9-13 9z", fill=INK)
    flags = []
    for start, end in layout["line"]:
        if start in points and end in points:
            (x, y), (to_x, to_y) = points[start], points[end]
            turned = f"rotate({round(degrees(atan2(to_y - y, to_x - x)))})"
            middle = at(((x + to_x) / 2, (y + to_y) / 2))
            flags.append(tag("g", plate, chequers, arrows, transform=f"{middle} {turned}"))
    return flags


def _oval(points: Sequence[Point]) -> tuple[float, float, float]:
    """Return half the length of the straights, and the radii of the infield and of the rail."""
    straight = 0.75 * max(0.0, max(x for x, _ in points) - max(y for _, y in points))
    radii = [hypot(max(0.0, abs(x) - straight), y) for x, y in points]
    return straight, max(10.0, min(radii) - 38), max(radii) + 42


def _banking(straight: float, inner: float, outer: float) -> Iterator[Markup]:
    def ring(radius: float, **attributes: object) -> Markup:
        size = {"width": 2 * (straight + radius), "height": 2 * radius, "rx": radius}
        return tag("rect", x=-straight - radius, y=-radius, **size, **attributes)

    yield ring(outer + 20, fill=RAIL, class_="rail")
    yield ring(outer, fill=WOOD, class_="boards")
    for step in range(1, 7):  # The boards darken as the banking climbs.
        width = (outer - inner) * step / 7
        yield ring(
            outer - width / 2, fill="none", stroke="#7a4a14", stroke_width=width, opacity=".055"
        )
    yield ring(inner + 16, fill="#8ec5e8", class_="apron")
    yield ring(inner, fill="#3f8f5b", class_="infield")
    reach, offset = min(straight, 90.0), inner * 0.42
    arrow = path(
        [(-reach, offset), (reach, offset)],
        [(reach - 16, offset - 11), (reach, offset), (reach - 16, offset + 11)],
    )
    chevron = path([(-6, outer + 3), (4, outer + 10), (-6, outer + 17)])
    pen: Json = {
        "fill": "none",
        "stroke": "#fff",
        "stroke_linecap": "round",
        "stroke_linejoin": "round",
    }
    for turn in ("", "rotate(180) "):
        yield tag("path", d=arrow, stroke_width=5, transform=turn or None, **pen)
        for x in (-straight, -straight / 2, straight / 2, straight):
            yield tag("path", d=chevron, stroke_width=4, transform=turn + at((x, 0)), **pen)


def _line(inner: float, outer: float) -> Markup:
    """Draw the chequered line across the home straight, just past the last start spaces."""
    x, square = UNIT / 4, 13

    def column(offset: float, **attributes: object) -> Markup:
        return tag("path", d=path([(x + offset, inner), (x + offset, outer + 20)]), **attributes)

    black: Json = {"stroke": INK, "stroke_width": square, "stroke_dasharray": square}
    return tag(
        "g",
        column(0, stroke="#fff", stroke_width=2 * square),
        column(-square / 2, **black),
        column(square / 2, **black, stroke_dashoffset=square),
    )
