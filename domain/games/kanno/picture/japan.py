"""Draw Japan as a game board. The land is fattened, so that every area has room for counters."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache

from markupsafe import Markup

from domain.games.kanno.chart import japan, points
from domain.kit.svg import Box, Point, at, tag

WIDTH, HEIGHT = 1000, 1200
INK, PAPER, SEA = "#2a2622", "#f7eed6", "#a9cbd6"

_CHART = japan()


def sea(box: Box) -> Markup:
    """Draw open water, in the overlapping waves of the seigaiha pattern."""
    crests = "".join(
        f"M{x - r} {y}a{r} {r} 0 0 1 {2 * r} 0"
        for x, y in ((30, 24), (0, 48), (60, 48))
        for r in (22, 14, 6)
    )
    waves = tag("path", d=crests, fill="none", stroke="#fff", stroke_width=1.5, opacity=".16")
    tile = tag(
        "pattern", waves, id="kanno-waves", width=60, height=48, patternUnits="userSpaceOnUse"
    )
    frame = dict(zip(("x", "y", "width", "height"), box, strict=True), rx=18)
    water = tag("rect", **frame, fill=SEA, class_="sea")
    return tile + water + tag("rect", **frame, fill="url(#kanno-waves)")


def islands() -> Markup:
    shores = "".join(outline(points(shore)) for shore in _CHART["islands"].values())
    return tag("path", d=shores, fill=PAPER, stroke=INK, stroke_width=2)


def landmarks() -> Iterator[Markup]:
    for shore in _CHART["lakes"].values():
        yield tag("path", d=outline(points(shore)), fill=SEA, stroke=INK, stroke_width=1.5)
    for peak in _CHART["peaks"].values():
        slopes = tag("path", d="M-21 11Q-9 2-5-13H5Q9 2 21 11z", fill="#66748c", stroke=INK)
        snow = tag("path", d="M-8-3l3-9H5l3 9-4-2-4 4-4-4z", fill="#fff")
        yield tag("g", slopes, snow, transform=at(points(peak)[0]))


def crossing(one: str, other: str) -> str:
    """Return the path between two areas' shores, or an empty one if none is charted."""
    course = _CHART["crossings"].get(f"{one} {other}")
    return "M{}Q{} {}".format(*course.split()) if course else ""


@cache
def _junctions() -> set[Point]:
    """Return the corners where three borders meet, which stay sharp so that areas fit together."""
    joined: dict[Point, set[Point]] = defaultdict(set)
    for art in _CHART["areas"].values():
        for before, point, after in _corners(points(art["outline"])):
            joined[point] |= {before, after}
    return {point for point, ends in joined.items() if len(ends) > 2}


def _corners(ring: list[Point]) -> Iterator[tuple[Point, Point, Point]]:
    return zip(ring[-1:] + ring[:-1], ring, ring[1:] + ring[:1], strict=True)


def outline(ring: list[Point]) -> str:
    """Return a curve through the middle of each edge, in relative steps to keep the SVG small."""

    def middle(one: Point, other: Point) -> Point:
        return (one[0] + other[0]) // 2, (one[1] + other[1]) // 2

    steps = ["M{} {}".format(*middle(ring[-1], ring[0]))]
    for before, corner, after in _corners(ring):
        (x, y), (end_x, end_y) = middle(before, corner), middle(corner, after)
        if corner in _junctions():
            steps.append(f"L{corner[0]} {corner[1]} {end_x} {end_y}")
        else:
            steps.append(f"q{corner[0] - x} {corner[1] - y} {end_x - x} {end_y - y}")
    return "".join(steps).replace(" -", "-") + "z"
