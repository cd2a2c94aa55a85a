"""The velodrome, and a rider's wheel. The same code draws the race and the rule book."""

from collections.abc import Iterator, Sequence
from math import cos, hypot, pi, sin
from typing import NamedTuple

from markupsafe import Markup

from domain.events import Json
from domain.messages import msg
from domain.spokes.wheel import COLOUR_WORDS, SLOTS
from projections.language import localize
from projections.pictures.svg import Point, at, label, path, picture, tag

UNIT = 100  # the length of a spoke
INK, WOOD = "#1d2330", "#dcbb8a"


class Paint(NamedTuple):
    body: str
    pattern: Json | None = None  # drawn along the body, so that no colour depends on hue


PAINTS = {
    "white": Paint("#ffffff"),
    "yellow": Paint(
        "#ffd21f",
        {"stroke": INK, "stroke_width": 6, "stroke_dasharray": "0 12.5", "stroke_linecap": "round"},
    ),
    "green": Paint("#12934a", {"stroke": "#fff", "stroke_width": 5, "stroke_dasharray": "14 10"}),
    "navy": Paint("#1b2a78"),
    "red": Paint("#e0312d", {"stroke": "#fff", "stroke_width": 14, "stroke_dasharray": "3 11"}),
    "sky": Paint("#7fd4ff", {"stroke": INK, "stroke_width": 2.5}),
}
JERSEYS = ("#c2187a", "#00695f", "#b84a00", "#6a35c2", "#22262e", "#2260c4")


def draw(layout: Json, position: Json, language: str) -> Markup:
    points = _points(layout)
    straight, inner, outer = _oval(list(points.values()))
    rim = outer + 22
    return picture(
        (-straight - rim, -rim, 2 * (straight + rim), 2 * rim),
        localize(msg("The track"), language),
        *_banking(straight, inner, outer),
        _line(inner, outer),
        *_pieces(points, position),
        class_="board spokes",
    )


def detail(
    layout: Json, spokes: Json, bikes: list[str], route: list[str] | None, caption: str
) -> Markup:
    """A close-up for the rule book. `route` is the first bike's, and its second spoke the swap."""
    ends = {end for spoke in spokes for end in spoke.split("-")}
    points = {space: point for space, point in _points(layout).items() if space in ends}
    riders: list[Json] = [{"seat": seat, "space": space} for seat, space in enumerate(bikes)]
    if route:
        riders[0] |= {"last_route": route, "last_spoke": "-".join(route[1:3])}
    position = {"spokes": spokes, "bikes": riders, "last_bike": 0 if route else None}
    xs, ys = zip(*points.values(), strict=True)
    box = {
        "x": min(xs) - 50,
        "y": min(ys) - 50,
        "width": max(xs) - min(xs) + 100,
        "height": max(ys) - min(ys) + 100,
    }
    boards = tag("rect", **box, rx=20, fill=WOOD, class_="boards")
    return picture(box.values(), caption, boards, *_pieces(points, position), class_="detail")


def wheel(bike: Json, language: str) -> Markup:
    """Six slots round a hub. The marker is a wedge on the rim; slots in reach are lit."""

    def towards(slot: int, radius: float) -> Point:
        return radius * sin(2 * pi * slot / SLOTS), -radius * cos(2 * pi * slot / SLOTS)

    reach = [COLOUR_WORDS[bike["wheel"][slot]] for slot in bike["reach"]]
    caption = localize(msg("Wheel. In reach: {colours}", colours=reach), language)
    parts = [tag("circle", r=88, fill=WOOD, stroke=INK, stroke_width=8, class_="boards")]
    for slot, colour in enumerate(bike["wheel"]):
        spoke, reached = [towards(slot, 14), towards(slot, 84)], slot in bike["reach"]
        if colour:
            parts += _painted({colour: [spoke]})
        dot = tag("circle", r=17, fill="#fff" if reached else INK, stroke=INK, stroke_width=4)
        number = label(slot, 24, fill=INK if reached else "#aab", font_weight=700)
        parts.append(tag("g", dot, number, transform=at(towards(slot, 88))))
    if bike["marker"] is not None:
        turned = f"rotate({bike['marker'] * 360 // SLOTS})"
        wedge = "M0 -104l-16 -22h32z"
        parts.append(
            tag("path", d=wedge, fill="#ff7a00", stroke=INK, stroke_width=3, transform=turned)
        )
    return picture(
        (-128, -128, 256, 256), caption, *parts, tag("circle", r=16, fill=INK), class_="wheel"
    )


def swatch(colour: str, caption: str) -> Markup:
    return picture(
        (-4, -11, 68, 22), caption, *_painted({colour: [[(0, 0), (60, 0)]]}), class_="swatch"
    )


def badge(bikes: Sequence[Json], number: int) -> Markup:
    name = bike_name(bikes, number)
    return picture((-36, -36, 72, 72), name, _jersey(bikes[number]["seat"], name), class_="badge")


def bike_name(bikes: Sequence[Json], number: int) -> str:
    seat = bikes[number]["seat"]
    stable = [n for n, bike in enumerate(bikes) if bike["seat"] == seat]
    return f"{seat + 1}{'AB'[stable.index(number)] if len(stable) > 1 else ''}"


def _points(layout: Json) -> dict[str, Point]:
    return {space: (x * UNIT, y * UNIT) for space, (x, y) in layout["spaces"].items()}


def _oval(points: Sequence[Point]) -> tuple[float, float, float]:
    """Half the length of the straights, and the radii of the infield and of the rail."""
    straight = 0.75 * max(0.0, max(x for x, _ in points) - max(y for _, y in points))
    radii = [hypot(max(0.0, abs(x) - straight), y) for x, y in points]
    return straight, max(10.0, min(radii) - 38), max(radii) + 42


def _banking(straight: float, inner: float, outer: float) -> Iterator[Markup]:
    def ring(radius: float, **attributes: object) -> Markup:
        size = {"width": 2 * (straight + radius), "height": 2 * radius, "rx": radius}
        return tag("rect", x=-straight - radius, y=-radius, **size, **attributes)

    yield ring(outer + 20, fill="#39435a", class_="rail")
    yield ring(outer, fill=WOOD, class_="boards")
    for step in range(1, 7):  # the boards darken as the banking climbs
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
    """The chequered line, across the home straight just past the last start spaces."""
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


def _pieces(points: dict[str, Point], position: Json) -> Iterator[Markup]:
    bikes = position["bikes"]
    if position["last_bike"] is not None:
        yield _trace(points, bikes[position["last_bike"]])
    lines: dict[str, list[list[Point]]] = {}
    for spoke, colour in position["spokes"].items():
        lines.setdefault(colour, []).append([points[end] for end in spoke.split("-")])
    yield from _painted(lines)
    spaces = (
        tag(
            "g",
            tag("circle", r=20),
            label(space, 16, fill=INK, stroke="none", class_="upright"),
            transform=at(point),
        )
        for space, point in points.items()
    )
    yield tag("g", *spaces, fill="#fbf4e6", stroke=INK, stroke_width=2.5, class_="spaces")
    for number, bike in enumerate(bikes):
        if bike["space"]:
            jersey = _jersey(bike["seat"], bike_name(bikes, number))
            yield tag("g", jersey, transform=at(points[bike["space"]]), data_bike=number)


def _painted(lines: dict[str, list[list[Point]]]) -> Iterator[Markup]:
    for colour, (body, pattern) in PAINTS.items():
        if colour in lines:
            d = path(*lines[colour])
            layers = [
                tag("path", d=d, stroke=INK, stroke_width=18),
                tag("path", d=d, stroke=body, stroke_width=14),
            ]
            yield tag(
                "g",
                *layers,
                tag("path", d=d, **pattern) if pattern else "",
                fill="none",
                data_colour=colour,
            )


def _trace(points: dict[str, Point], bike: Json) -> Markup:
    route = path([points[space] for space in bike["last_route"]])
    swapped = path([points[end] for end in bike["last_spoke"].split("-")])
    return tag(
        "g",
        tag("path", d=route, stroke_width=52, opacity=".5"),
        tag("path", d=swapped, stroke_width=36),
        fill="none",
        stroke=JERSEYS[bike["seat"]],
        stroke_linecap="round",
        stroke_linejoin="round",
        class_="trace",
    )


def _jersey(seat: int, name: str) -> Markup:
    disc = tag("circle", r=32, fill=JERSEYS[seat], stroke="#fff", stroke_width=6)
    return tag(
        "g",
        disc,
        label(name, 38 if len(name) == 1 else 30, fill="#fff", font_weight=800, class_="upright"),
    )
