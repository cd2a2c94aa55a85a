"""Write SVG, with every value escaped."""

import textwrap
from collections.abc import Iterable, Mapping
from math import ceil
from unicodedata import east_asian_width

from markupsafe import Markup, escape

Point = tuple[float, float]
Box = tuple[float, float, float, float]  # A box is x, y, width and height.


def tag(name: str, /, *children: object, **attributes: object) -> Markup:
    """Write an element. `stroke_width` gives stroke-width, `class_` class, and None nothing."""
    written = "".join(
        f' {key.rstrip("_").replace("_", "-")}="{escape(_short(value))}"'
        for key, value in attributes.items()
        if value is not None
    )
    return Markup(f"<{name}{written}>{''.join(map(escape, children))}</{name}>")  # noqa: S704


def picture(box: Iterable[float], caption: str, *children: object, **attributes: object) -> Markup:
    return tag(
        "svg",
        *children,
        xmlns="http://www.w3.org/2000/svg",
        viewBox=" ".join(map(_short, box)),
        role="img",
        aria_label=caption,
        font_family="system-ui, sans-serif",
        **attributes,
    )


def path(*lines: Iterable[Point]) -> str:
    return "".join("M" + "L".join(f"{_short(x)} {_short(y)}" for x, y in line) for line in lines)


def at(point: Point) -> str:
    return f"translate({_short(point[0])} {_short(point[1])})"


def label(words: object, size: float, **attributes: object) -> Markup:
    """Write text that is centred on the origin."""
    return tag("text", words, font_size=size, text_anchor="middle", dy=".36em", **attributes)


def text(words: object, corner: Point, size: float, fill: str = "#fff") -> Markup:
    """Write text from the left end of its base line."""
    return tag("text", words, x=corner[0], y=corner[1], font_size=size, fill=fill)


def cloth(width: float, height: float, caption: str, *children: object) -> Markup:
    """Make a whole picture, on a card table's green cloth."""
    baize = tag("rect", width=width, height=height, rx=14, fill="#1c6b3c")
    return picture((0, 0, width, height), caption, baize, *children)


def card(face: object, middle: Point, fill: str = "#fff", **attributes: object) -> Markup:
    """Draw a card, 44 wide and 52 high, with a few letters on it."""
    sheet = tag("rect", x=-22, y=-26, width=44, height=52, rx=6, fill=fill)
    return tag("g", sheet, label(face, 24), transform=at(middle), **attributes)


def die(face: int | None, middle: Point, side: float, **attributes: object) -> Markup:
    """Draw a die. With no face it is dark, as if under its cup."""
    half, gap, count = side / 2, side / 3.8, face or 0
    pairs = [(-1, -1), (1, 1), (-1, 1), (1, -1), (-1, 0), (1, 0)][: count // 2 * 2]
    spots = [*pairs, *[(0, 0)] * (count % 2)]
    pips = (tag("circle", cx=gap * x, cy=gap * y, r=side / 11) for x, y in spots)
    fill = "#fff" if face else "#5b3a1e"
    cube = tag("rect", x=-half, y=-half, width=side, height=side, rx=side / 6, fill=fill)
    return tag("g", tag("title", face or "?"), cube, *pips, transform=at(middle), **attributes)


def breadth(words: str) -> float:
    """Estimate the width of the words, in multiples of the font size."""
    return sum(1 if east_asian_width(letter) in "WF" else 0.6 for letter in words)


def fitting(words: str, size: float, room: float) -> float:
    """Return the font size, made smaller if the words need more room than there is."""
    return min(size, room / max(1, breadth(words)))


def wrapped(words: str, size: float, least: float, room: float) -> tuple[list[str], float]:
    """Return the fewest lines, up to three, that fit the room at the least size, and their size.

    Lines break between words if that is enough, and otherwise anywhere.
    """

    def lines_of(count: int) -> list[str]:
        widths = range(ceil(len(words) / count), len(words) + 1)
        tries = (textwrap.wrap(words, width, break_long_words=False) for width in widths)
        return next(lines for lines in tries if len(lines) <= count)

    def cut_into(count: int) -> list[str]:
        width = ceil(len(words) / count)
        return [words[start : start + width] for start in range(0, len(words), width)]

    words = " ".join(words.split())
    lines = [words]
    for split, count in ((lines_of, 2), (lines_of, 3), (cut_into, 2), (cut_into, 3)):
        if max(map(breadth, lines)) * least > room:
            lines = split(count)
    return lines, fitting(max(lines, key=breadth), size, room)


def around(points: Iterable[Point], margin: float) -> Box:
    xs, ys = zip(*points, strict=True)
    width, height = max(xs) - min(xs), max(ys) - min(ys)
    return min(xs) - margin, min(ys) - margin, width + 2 * margin, height + 2 * margin


def heat_spots(points: Mapping[str, Point], counts: Mapping[str, int], radius: float) -> Markup:
    """Draw a spot for each count. Both its size and its shade show the count."""
    known = {place: count for place, count in counts.items() if place in points}
    most = max(known.values(), default=1)
    spots = []
    for place, count in known.items():
        title = tag("title", f"{place}: {count}")
        size = radius * (0.45 + 0.55 * count / most)
        shade = f"hsl({round(50 - 50 * count / most)},95%,{round(68 - 32 * count / most)}%)"
        spots.append(tag("circle", title, r=size, fill=shade, transform=at(points[place])))
    return tag("g", *spots, stroke="#fff", stroke_width=2, class_="heat")


def _short(value: object) -> str:
    if isinstance(value, str):
        return value  # Markup stays Markup, so that it is not escaped again.
    return f"{round(value, 1):g}" if isinstance(value, float) else str(value)
