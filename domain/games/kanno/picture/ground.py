"""Lay out the land and its links, for our map of Japan or for any other from its positions."""

from typing import NamedTuple

from markupsafe import Markup

from domain.games.kanno.chart import charted
from domain.games.kanno.picture import japan
from domain.games.kanno.picture.japan import INK
from domain.games.kanno.realm import standard_realm
from domain.games.kanno.survey import RADIUS
from domain.kit import Json, plain
from domain.kit.svg import Box, Point, around, path, tag

_LEGENDS = 810, 270  # The two legends need this width and height, side by side.
_RAISED = 16  # A round area's middle lies this far above its counters, to fit its name in.


class Ground(NamedTuple):
    box: Box
    points: dict[str, Point]
    shapes: dict[str, str]  # These are the areas' paths, those with outlines first.
    under: list[Markup]  # These are drawn beneath the areas, and `over` on top of them.
    over: list[Markup]
    legends: tuple[Point, Point]


def anchors(terrain: Json) -> dict[str, Point]:
    return {area: tuple(facts["position"]) for area, facts in charted(terrain)["areas"].items()}


def ground_of(terrain: Json) -> Ground:
    areas, points = charted(terrain)["areas"], anchors(terrain)
    rings = {area: facts["outline"] for area, facts in areas.items() if facts.get("outline")}
    shapes = {area: japan.outline([(x, y) for x, y in ring]) for area, ring in rings.items()}
    shapes |= {area: _disc(point) for area, point in points.items() if area not in rings}
    if _geography(terrain) == _geography(standard_realm()):
        box: Box = (0, 0, japan.WIDTH, japan.HEIGHT)
        courses = (japan.crossing(area, to) for area in areas for to in areas[area]["water"])
        over = [*japan.landmarks(), water_route("".join(courses))]
        return Ground(box, points, shapes, [japan.islands()], over, ((28, 28), (610, 922)))

    def links(kind: str) -> str:
        pairs = {tuple(sorted((area, to))) for area in areas for to in areas[area][kind]}
        return path(*(_between(points, one, other, rings) for one, other in sorted(pairs)))

    corners = [corner for ring in rings.values() for corner in ring]
    left, top, width, height = around([*points.values(), *corners], RADIUS + 50)
    left, width = left - max(0, _LEGENDS[0] - width) / 2, max(width, _LEGENDS[0])
    legends = (left + width - 420, top + height), (left + 20, top + height)
    box = (left, top, width, height + _LEGENDS[1])
    over = [_road(links("land")), water_route(links("water"))]
    return Ground(box, points, shapes, [], over, legends)


def water_route(course: str) -> Markup:
    wake = tag("path", d=course, stroke="#eaf6fa", stroke_width=11)
    dashes = tag("path", d=course, stroke="#14506e", stroke_width=5, stroke_dasharray="7 10")
    return tag("g", wake, dashes, fill="none")


def _road(course: str) -> Markup:
    verge = tag("path", d=course, stroke=INK, stroke_width=12)
    return tag("g", verge, tag("path", d=course, stroke="#d9b36c", stroke_width=7), fill="none")


def _geography(terrain: Json) -> object:
    return {
        area: plain(
            [each["position"], each.get("outline"), sorted(each["land"]), sorted(each["water"])]
        )
        for area, each in charted(terrain)["areas"].items()
    }


def _disc(point: Point) -> str:
    r = RADIUS - 6
    return f"M{point[0] - r} {point[1] - _RAISED}a{r} {r} 0 1 0 {2 * r} 0a{r} {r} 0 1 0-{2 * r} 0z"


def _between(points: dict[str, Point], one: str, other: str, rings: Json) -> list[Point]:
    """Return a link's ends, each at the edge of a round area or else just outside the counters."""
    start, end = (complex(*points[area]) - _RAISED * 1j for area in (one, other))
    onward = (end - start) / (abs(end - start) or 1)
    first, last = (36 if area in rings else RADIUS - 14 for area in (one, other))
    return [(z.real, z.imag) for z in (start + onward * first, end - onward * last)]
