"""Draw counters and arrows in each side's colour, shape and hatching."""

from collections.abc import Iterator
from math import atan2, cos, degrees, dist, pi, sin
from typing import NamedTuple

from markupsafe import Markup

from domain.games.kanno.picture.japan import INK
from domain.kit.svg import Point, at, label, path, tag

GOLD = "#ffd447"


class Livery(NamedTuple):
    colour: str
    tint: str
    shape: str
    hatch: str  # Hatching shows control without relying on hue.


LIVERIES = {
    "south": Livery(
        "#bf2f1c",
        "#f6c3b0",
        "M-26 0a26 26 0 1 0 52 0a26 26 0 1 0-52 0z",
        "M4 4h1v1h-1zM12 12h1v1h-1z",
    ),
    "takauji": Livery("#1f3f94", "#c5cdf2", "M-23-23h46v46h-46z", "M0 8h16"),
    "tadayoshi": Livery("#1c6b3c", "#d3e5a8", "M0-30L27-11 19 24H-19L-27-11z", "M0 0l16 16"),
}


def definitions() -> Iterator[Markup]:
    """Yield the SVG definitions that `ground`, `star` and `swords` refer to."""
    points = "M0-14l4 9 10 1-8 7 3 10-9-5-9 5 3-10-8-7 10-1z"
    yield tag("path", d=points, fill=GOLD, stroke=INK, stroke_width=2, id="kanno-star")
    disc = tag("circle", r=18, fill=INK, stroke_width=2)
    blades = tag("path", d="M-10 10L10-10M10 10L-10-10M-10 3l7 7M10 3l-7 7", stroke_width=3)
    yield tag("g", disc, blades, stroke="#fff", id="kanno-swords")
    for side, (colour, tint, _, hatch) in LIVERIES.items():
        yield tag(
            "pattern",
            tag("rect", width=16, height=16, fill=tint),
            tag("path", d=hatch, stroke=colour, stroke_width=2.5, opacity=".33"),
            id=f"kanno-{side}",
            width=16,
            height=16,
            patternUnits="userSpaceOnUse",
        )


def ground(side: str) -> str:
    return f"url(#kanno-{side})"


def counter(side: str, count: int | str = "", *, spent: bool = False) -> Markup:
    """Draw a side's counter. A spent one is hollow, as if it had been turned over."""
    colour, _, shape, _ = LIVERIES[side]
    face, ink = ("#fff", colour) if spent else (colour, "#fff")
    dashes = "8 4" if spent else None
    body = tag("path", d=shape, fill=face, stroke=ink, stroke_width=3, stroke_dasharray=dashes)
    return body + label(count, 36 if len(str(count)) < 2 else 29, fill=ink) if count else body


def star(point: Point) -> Markup:
    return tag("use", href="#kanno-star", x=point[0], y=point[1])


def swords(point: Point) -> Markup:
    return tag("use", href="#kanno-swords", x=point[0], y=point[1])


def worth(value: int, point: Point) -> Markup:
    coin = tag("circle", r=15, fill=GOLD, stroke=INK, stroke_width=2)
    return tag("g", coin, label(value, 24), transform=at(point))


def arrow(colour: str, origin: Point, to: Point) -> Markup:
    """Draw an arrow along the x axis and turn it into place. It bows, to get past the names."""
    tip = round(dist(origin, to)) - 44
    heading = round(degrees(atan2(to[1] - origin[1], to[0] - origin[0])))
    return tag(
        "path",
        d=f"M14-14Q{tip // 3}-42 {tip - 22}-38l2-12 24 27-31 15 2-13Q{tip // 3}-32 14-14z",
        fill=colour,
        stroke="#fff",
        stroke_width=2,
        transform=f"{at(origin)} rotate({heading})",
        class_="march",
    )


def clash(point: Point) -> Markup:
    """Draw a battle twice: in brief as a spark beside the stacks, and in full as a burst."""
    brief = tag("path", d=_burst(21, 8), stroke_width=2.5, transform=at((-40, 26)), class_="brief")
    full = tag("path", d=_burst(84, 12), stroke_width=4, fill_opacity=".85", class_="full")
    return tag("g", brief, full, fill=GOLD, stroke=INK, transform=at(point), class_="clash")


def _burst(radius: int, points: int) -> str:
    rays = [(radius * (1 - 0.28 * (n % 2)), n * pi / points) for n in range(2 * points)]
    return path([(r * cos(angle), r * sin(angle)) for r, angle in rays]) + "z"
