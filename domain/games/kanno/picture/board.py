"""Draw the board of Kannō no Jōran, with who holds each area and who stands in it."""

from collections.abc import Iterator

from markupsafe import Markup

from domain.games.kanno.picture import counters, japan
from domain.games.kanno.picture.ground import Ground, anchors, ground_of, water_route
from domain.games.kanno.picture.japan import INK, PAPER
from domain.games.kanno.setup import standard_armies
from domain.games.kanno.sides import SIDE_WORDS
from domain.games.kanno.view import view
from domain.games.kanno.war import EACH_TURN, evolve, initial
from domain.kit import Json, Message, Onlooker, msg, plain
from domain.kit.svg import Point, at, breadth, heat_spots, picture, tag, wrapped

# The number of sides in an area sets how far apart their counters stand, and their scale.
CROWDING = {1: (0, "1"), 2: (54, ".96"), 3: (43, ".82")}
NAME_ROOM = 160
LEAST_NAME, LEAST_OTHER_NAME = 16, 12  # A name that would be smaller takes more lines.


def draw(position: Json, onlooker: Onlooker) -> Markup:
    return _picture(position, {}, onlooker)


def draw_empty(heat: Json, onlooker: Onlooker) -> Markup:
    """Draw the map as it is set up or, given counts by area, as a heat map."""
    war = initial({"scoring": EACH_TURN}, onlooker.terrain)
    set_up = war if heat else evolve(war, standard_armies(war.realm))
    return _picture(plain(view(set_up)), heat, onlooker)


def _picture(position: Json, heat: Json, onlooker: Onlooker) -> Markup:
    areas, ground = onlooker.terrain["areas"], ground_of(onlooker.terrain)
    points, control = ground.points, position["control"]
    # The shallows are the areas' own outlines, stroked wide beneath them.
    shallows = (tag("use", href="#kanno-land", stroke_width=width) for width in (38, 18))
    lands = (
        _area(ground, area, areas[area], control.get(area), onlooker) for area in ground.shapes
    )
    below = {area: (x, y + 8) for area, (x, y) in points.items()}
    return picture(
        ground.box,
        onlooker.say(msg("The map")),
        tag("defs", *counters.definitions()),
        japan.sea(ground.box),
        ""
        if heat
        else tag("g", *shallows, stroke="#fff", stroke_opacity=".2", pointer_events="none"),
        *ground.under,
        tag("g", tag("g", *lands, id=None if heat else "kanno-land"), stroke=INK, stroke_width=2.5),
        tag(
            "g",
            *ground.over,
            *_marches(points, position),
            heat_spots(below, heat, 44) if heat else "",
            *_names(points, areas, onlooker.language),
            *(_stacks(points[area], area, position["units"]) for area in areas),
            pointer_events="none",
            class_="pieces",
        ),
        "" if heat else _legend(ground.legends, onlooker),
        fill=INK,
        font_weight=700,
        stroke_linejoin="round",
        stroke_linecap="round",
        class_="board kanno",
    )


def badge(side: str) -> Markup:
    """Draw a side's counter to stand beside its name, hidden from screen readers."""
    shape = counters.counter(side)
    return picture((-32, -32, 64, 64), "", shape, aria_hidden="true", class_="badge")


def battle_mark(terrain: Json, area: str) -> Markup:
    """Draw a mark for a script to lay under the map's names and counters."""
    return counters.clash(anchors(terrain)[area])


def _area(ground: Ground, area: str, facts: Json, holder: str | None, onlooker: Onlooker) -> Markup:
    name = facts["name"]
    title = msg("{area}, held by {side}", area=name, side=SIDE_WORDS[holder]) if holder else name
    fill = counters.ground(holder) if holder else PAPER
    x, y = ground.points[area]
    return tag(
        "g",
        tag("title", onlooker.say(title)),
        tag("path", d=ground.shapes[area], fill=fill, class_="land"),
        class_="area",
        data_area=area,
        data_x=x,
        data_y=y,
    )


def _names(points: dict[str, Point], areas: Json, language: str) -> Iterator[Markup]:
    other, usual = ("en", 29) if language == "ja" else ("ja", 25)
    names: list[Markup] = []
    others: list[Markup] = []
    values = []
    for area, facts in areas.items():
        name, translated = (facts["name"].get(n) or facts["name"]["en"] for n in (language, other))
        x, y = points[area]
        lines, size = wrapped(name, usual, LEAST_NAME, NAME_ROOM)
        size = min(size, (usual, 21, 17)[len(lines) - 1])
        if facts["value"] != 1:
            half_width = breadth(lines[-1]) * size / 2
            values.append(counters.worth(facts["value"], (x + half_width + 10, y - 43)))
            x -= 10
        names += _lines(lines, (x, y - 33), size, usual)
        above = y - 61 if len(lines) == 1 else y - 35 - len(lines) * size
        if translated != name:
            lines, size = wrapped(translated, 17, LEAST_OTHER_NAME, NAME_ROOM)
            size = size if len(lines) == 1 else min(size, LEAST_OTHER_NAME)
            others += _lines(lines, (x, above), size, 17)
    halo = {"stroke": PAPER, "paint_order": "stroke", "text_anchor": "middle"}
    yield tag(
        "g", *others, **halo, stroke_width=3, font_size=17, font_weight=400, class_="other-name"
    )
    yield tag("g", *names, **halo, stroke_width=5, font_size=usual)
    yield from values


def _lines(lines: list[str], last: Point, size: float, usual: float) -> Iterator[Markup]:
    """Yield the lines of a name, stacked upwards from where the last one stands."""
    x, y = last
    for below, line in zip(reversed(range(len(lines))), lines, strict=True):
        yield tag("text", line, x=x, y=y - below * size, font_size=size if size < usual else None)


def _stacks(point: Point, area: str, units: list[Json]) -> Markup:
    here = [unit for unit in units if unit["area"] == area]
    sides = [side for side in SIDE_WORDS if any(unit["side"] == side for unit in here)]
    if not sides:
        return Markup()
    pitch, scale = CROWDING[len(sides)]
    parts = []
    for place, side in enumerate(sides):
        stack = [unit for unit in here if unit["side"] == side]
        face = counters.counter(side, len(stack), spent=all(unit["moved"] for unit in stack))
        if any(unit["kind"] == "general" for unit in stack):
            face += counters.star((23, -17))
        x = pitch * (place - (len(sides) - 1) / 2)
        parts.append(tag("g", face, transform=f"{at((x, 0))} scale({scale})") if pitch else face)
    if any(unit["pinned"] for unit in here):
        parts.append(counters.swords((0, 36 if len(sides) == 3 else 30)))
    return tag("g", *parts, transform=at(point), data_stacks=area)


def _marches(points: dict[str, Point], position: Json) -> Iterator[Markup]:
    marches = ((each["side"], each["origin"], each["to"]) for each in position["last_marches"])
    for side, origin, to in dict.fromkeys(marches):
        if origin in points and to in points:
            yield counters.arrow(counters.LIVERIES[side].colour, points[origin], points[to])


def _legend(corners: tuple[Point, Point], onlooker: Onlooker) -> Markup:
    def held(side: str) -> Markup:
        land = tag("rect", x=-34, y=-20, width=96, height=40, rx=6, fill=counters.ground(side))
        return land + tag("g", counters.counter(side), transform="translate(-12) scale(.6)")

    spent = tag("g", counters.counter("takauji", spent=True), transform="scale(.65)")
    signs = [
        (counters.star((0, 0)), msg("With a general")),
        (counters.swords((0, 0)), msg("Pinned stacks")),
        (spent, msg("Has marched")),
        (counters.worth(2, (0, 0)), msg("Area’s points")),
        (water_route("M-22 0h44"), msg("Water route")),
    ]
    sides = [(held(side), words) for side, words in SIDE_WORDS.items()]
    above = tag("g", _key(sides, 76, corners[0], onlooker), class_="legend sides")
    return above + tag("g", _key(signs, 38, corners[1], onlooker), class_="legend")


def _key(
    entries: list[tuple[Markup, Message]], indent: int, corner: Point, onlooker: Onlooker
) -> Markup:
    """Draw a legend on a sheet of its own, so that it can be read however dark the sea is."""
    rows = []
    for row, (sign, words) in enumerate(entries):
        meaning = tag("text", onlooker.say(words), x=indent, y=9)
        rows.append(tag("g", sign, meaning, transform=at((52, 33 + 46 * row))))
    size = {"width": 324 + indent, "height": 20 + 46 * len(rows)}
    sheet = tag("rect", **size, rx=10, fill=PAPER, stroke=INK, stroke_width=2)
    return tag("g", sheet, *rows, font_size=27, font_weight=400, transform=at(corner))
