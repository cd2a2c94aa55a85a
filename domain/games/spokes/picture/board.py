"""Draw the velodrome and a rider's wheel, for both the race and the rule book."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from markupsafe import Markup

from domain.games.spokes.picture.floor import INK, WOOD, floor_of
from domain.games.spokes.wheel import COLOUR_WORDS, SLOTS
from domain.kit import Json, Onlooker, msg, svg
from domain.kit.svg import Point, at, label, path, picture, tag

CREAM = "#fbf4e6"


class Paint(NamedTuple):
    body: str
    pattern: Json | None = None  # It is drawn along the body, so that no colour depends on hue.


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
DISC, SQUARE = "M-32 0a32 32 0 1 0 64 0a32 32 0 1 0-64 0z", "M-29-29h58v58h-58z"
CLOCKWISE_ARROW = "M-11 6A12 12 0 1 1 11 6m-6-7l6 7 7-6"
SHAPES = {"A": DISC, "B": SQUARE, "C": "M-37 0L-19-31H19L37 0 19 31H-19z"}


def draw(position: Json, onlooker: Onlooker) -> Markup:
    floor = floor_of(onlooker.terrain)
    return picture(
        floor.box,
        onlooker.say(msg("The track")),
        *floor.parts,
        *_pieces(floor.points, position),
        class_="board spokes",
        data_unit=str(floor.unit),
    )


def draw_empty(heat: Json, onlooker: Onlooker) -> Markup:
    """Draw the track with its start spaces ringed or, given counts by space, as a heat map."""
    layout = onlooker.terrain
    floor = floor_of(layout)
    points = floor.points
    spokes = path(*([points[end] for end in spoke.split("-")] for spoke in layout["spokes"]))
    rings = (tag("circle", r=29, transform=at(points[each])) for each in layout["start_spaces"])
    starts = tag("g", *rings, fill="#12934a", stroke=INK)
    return picture(
        floor.box,
        onlooker.say(msg("The track")),
        *floor.parts,
        tag("path", d=spokes, fill="none", stroke=INK, stroke_width=6, opacity=".6"),
        svg.heat_spots(points, heat, 48) if heat else starts,
        tag("g", _spaces(points), pointer_events="none"),
        class_="board spokes",
    )


def detail(
    layout: Json, spokes: Json, bikes: list[str], route: list[str] | None, caption: str
) -> Markup:
    """Draw a close-up for the rule book. Bike 1 rides `route`, and swaps its second spoke."""
    ends = {end for spoke in spokes for end in spoke.split("-")}
    points = {space: point for space, point in floor_of(layout).points.items() if space in ends}
    riders: list[Json] = [
        {"seat": seat, "name": f"{seat + 1}", "team": None, "space": space}
        for seat, space in enumerate(bikes)
    ]
    if route:
        riders[0] |= {"last_route": route, "last_spoke": "-".join(route[1:3])}
    position = {"spokes": spokes, "bikes": riders, "last_bike": 0 if route else None}
    x, y, width, height = box = svg.around(points.values(), 50)
    boards = tag("rect", x=x, y=y, width=width, height=height, rx=20, fill=WOOD, class_="boards")
    return picture(box, caption, boards, *_pieces(points, position), class_="detail")


def wheel(bike: Json, say: Callable[[object], str]) -> Markup:
    """Draw six slots round a hub, clockwise from the top, and light those in the marker's reach."""
    reach = [COLOUR_WORDS[bike["wheel"][slot]] for slot in bike["reach"]]
    caption = say(msg("Wheel. In reach: {colours}", colours=reach))

    def turned(slot: int, *parts: Markup, **attributes: object) -> Markup:
        return tag("g", *parts, transform=f"rotate({slot * 360 // SLOTS})", **attributes)

    def sector(slot: int, colour: str | None) -> Markup:
        lit = slot in bike["reach"]
        ground = tag("path", d="M0 0L-54-93.5A108 108 0 0 1 54-93.5z", stroke=INK, stroke_width=3)
        spoke = _painted({colour: [[(0, -12), (0, -58)]]} if colour else {})
        thick = tag("g", *spoke, transform="scale(1.75)", opacity=None if lit else ".6")
        return turned(slot, ground, thick, fill=CREAM if lit else "#596175", data_sector=slot)

    wedge = tag("path", d="M0-92l-21-33h42z", fill="#ff7a00", stroke="#fff", stroke_width=4)
    return picture(
        (-128, -128, 256, 256),
        caption,
        tag("circle", r=120, fill=INK, stroke="#8b8f99", stroke_width=3),
        *(sector(slot, colour) for slot, colour in enumerate(bike["wheel"])),
        tag("circle", r=24, fill=INK),
        tag("path", d=CLOCKWISE_ARROW, fill="none", stroke="#fff", stroke_width=4),
        "" if bike["marker"] is None else turned(bike["marker"], wedge, class_="marker"),
        stroke_linejoin="round",
        class_="wheel",
    )


def swatch(colour: str, caption: str) -> Markup:
    spoke = _painted({colour: [[(0, 0), (60, 0)]]})
    return picture((-4, -11, 68, 22), caption, *spoke, class_="swatch")


def badge(bike: Json) -> Markup:
    return picture((-41, -41, 82, 82), bike["name"], _jersey(bike), class_="badge")


def _pieces(points: dict[str, Point], position: Json) -> Iterator[Markup]:
    bikes = position["bikes"]
    if position["last_bike"] is not None:
        yield _trace(points, bikes[position["last_bike"]])
    lines: dict[str, list[list[Point]]] = {}
    for spoke, colour in position["spokes"].items():
        lines.setdefault(colour, []).append([points[end] for end in spoke.split("-")])
    yield from _painted(lines)
    yield _spaces(points)
    for number, bike in enumerate(bikes):
        if bike["space"]:
            yield tag("g", _jersey(bike), transform=at(points[bike["space"]]), data_bike=number)


def _spaces(points: dict[str, Point]) -> Markup:
    disc, spaces = tag("circle", r=20), []
    for space, point in points.items():
        name = label(space, svg.fitting(space, 16, 36), fill=INK, stroke="none")
        spaces.append(tag("g", disc, name, transform=at(point)))
    return tag("g", *spaces, fill=CREAM, stroke=INK, stroke_width=2.5, class_="spaces")


def _painted(lines: dict[str, list[list[Point]]]) -> Iterator[Markup]:
    for colour, (body, pattern) in PAINTS.items():
        if colour in lines:
            d = path(*lines[colour])
            edge = tag("path", d=d, stroke=INK, stroke_width=18)
            paint = tag("path", d=d, stroke=body, stroke_width=14)
            marks = tag("path", d=d, **pattern) if pattern else ""
            yield tag("g", edge, paint, marks, fill="none", data_colour=colour)


def _trace(points: dict[str, Point], bike: Json) -> Markup:
    route = path([points[space] for space in bike["last_route"]])
    swapped = path([points[end] for end in bike["last_spoke"].split("-")])
    return tag(
        "g",
        tag("path", d=route, stroke_width=52, opacity=".5"),
        tag("path", d=swapped, stroke_width=36),
        fill="none",
        stroke=_livery(bike),
        stroke_linecap="round",
        stroke_linejoin="round",
        class_="trace",
    )


def _livery(bike: Json) -> str:
    return JERSEYS["ABC".index(bike["team"]) if bike["team"] else bike["seat"]]


def _jersey(bike: Json) -> Markup:
    """Draw a bike. A team's bikes share a colour and a shape, and a rider's two only a colour."""
    name = bike["name"]
    shape = SHAPES.get(bike["team"] or name[-1], DISC)
    body = tag("path", d=shape, fill=_livery(bike), stroke="#fff", stroke_width=6)
    number = label(name, 38 if len(name) == 1 else 30, fill="#fff", font_weight=800)
    return tag("g", body, number, stroke_linejoin="round")
