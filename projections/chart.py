"""Draw a game's scores, turn by turn, as SVG."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import count, cycle, islice, starmap
from math import ceil
from typing import NamedTuple

from markupsafe import Markup

from domain.kit.game import AnyGame
from domain.kit.svg import Point, at, label, path, picture, tag
from domain.messages import Message, msg
from projections.language import localize
from projections.timeline import ChartPoint

WIDTH, LEFT, RIGHT, TOP, FOOT, ROW = 340, 30, 326, 10, 150, 18
MARKS_PER_LINE = 5
Pen = tuple[str, str | None, str]
# Each seat has a colour, dashes and a mark. Any one of the three tells the lines apart.
PENS = (
    ("#d6368f", None, "M-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0"),
    ("#14937f", "7 3", "M-4-4h8v8h-8z"),
    ("#cf6a12", "2 3", "M0-5l5 9h-10z"),
    ("#9466e3", "9 3 2 3", "M0-5.5l5.5 5.5l-5.5 5.5l-5.5-5.5z"),
    ("#7d8494", "14 4", "M0 5l5-9h-10z"),
    ("#3b82e6", "2 2 2 7", "M-2-5h4v3h3v4h-3v3h-4v-3h-3v-4h3z"),
)


class Flag(NamedTuple):
    """A flag marks one point of a seat's line with a sign, and links to a version."""

    point: int
    seat: int
    sign: str
    version: int


def draw_chart(
    chart: Sequence[ChartPoint],
    rules: AnyGame,
    names: Sequence[str],
    version: int,
    language: str,
    title: Message | None = None,
    flags: Sequence[Flag] = (),
    played: Sequence[float] = (),
) -> Markup:
    """Draw the scores with an upright line at `version`. A script moves it by its `data-stops`.

    The points are a move apart, unless `played` says how many moves had been played at each.
    """
    scores = [score for point in chart for score in point.scores if score is not None]
    reaches = [
        [s + g for s, g in zip(each.scores, each.gains, strict=False) if s is not None]
        for each in chart
    ]
    scores += [score for reach in reaches for score in reach]
    rungs = _rungs(min([0, *scores]), max([1, *scores]))
    played = played or range(max(2, len(chart)))
    turns, pens = max(1, ceil(max(played))), pens_of(rules, len(names))

    def across(moves: float) -> float:
        return LEFT + (RIGHT - LEFT) * moves / turns

    xs = [*map(across, played)]

    def height(score: int) -> float:
        return FOOT - (FOOT - TOP) * (score - rungs[0]) / (rungs[-1] - rungs[0])

    def line(seat: int) -> list[Point]:
        scored = zip(xs, (point.scores[seat] for point in chart if point.scores), strict=False)
        return [(x, height(score)) for x, score in scored if score is not None]

    def shade(seat: int) -> Markup:
        """Shade what a seat was about to score, on top of its line."""
        top = [(x, height(reach[seat])) for x, reach in zip(xs, reaches, strict=False)]
        outline = path([*top, *reversed(line(seat))])
        return tag("path", d=outline, fill=pens[seat][0], opacity=".18")

    shaded = range(len(names) if chart and all(len(r) == len(names) for r in reaches) else 0)
    key = [localize(msg("Shaded: what the turn would add"), language)] if shaded else []

    def flag(point: int, seat: int, sign: str, version: int) -> Markup:
        disc = tag("circle", r=8, fill=pens[seat][0], stroke="#fff")
        where = at((xs[point], height(chart[point].scores[seat] or 0)))
        words = label(sign, 10, fill="#fff", font_weight=700)
        return tag("g", disc, words, transform=where, data_version=version, class_="flag")

    now = max(0, bisect_right([point.version for point in chart], version) - 1)
    unit = localize(msg("Moves played"), language)
    along = [turn for turn in _rungs(0, turns) if turn <= turns]
    return picture(
        (0, 0, WIDTH, FOOT + 36 + ROW * len([*names, *key])),
        localize(msg("{score}, move by move", score=title or rules.score_title), language),
        grid(*([(LEFT, height(rung)), (RIGHT, height(rung))] for rung in rungs)),
        *(tag("text", n, x=LEFT - 6, y=height(n) + 4, text_anchor="end") for n in rungs),
        *(tag("text", n, x=across(n), y=FOOT + 16, text_anchor="middle") for n in along),
        tag("text", unit, x=RIGHT, y=FOOT + 30, text_anchor="end"),
        *map(shade, shaded),
        *(tag("text", words, x=LEFT, y=FOOT + 46 + ROW * len(names)) for words in key),
        *(_series(pens, seat, line(seat)) for seat in range(len(names))),
        *starmap(flag, flags),
        *_legend(pens, with_sides(rules, names, language)),
        tag(
            "path",
            d=f"M0 {FOOT}V{TOP}l-4-8h8l-4 8",
            stroke="currentColor",
            stroke_width=1.5,
            transform=at((xs[now], 0)),
            data_stops=" ".join(f"{s.version}:{x:.1f}" for s, x in zip(chart, xs, strict=False)),
            class_="now",
        ),
        fill="currentColor",
        font_size=12,
        class_="chart",
    )


def pens_of(rules: AnyGame, seats: int) -> list[Pen]:
    """Return each seat's pen, in the game's own colour if it has one."""
    pens, own = enumerate(islice(cycle(PENS), seats)), dict(enumerate(rules.colours))
    return [(own.get(seat, colour), dashes, mark) for seat, (colour, dashes, mark) in pens]


def with_sides(rules: AnyGame, names: Sequence[str], language: str) -> list[str]:
    sides = [localize(side, language) for side in rules.sides]
    return [f"{sides[seat]} · {name}" if sides else name for seat, name in enumerate(names)]


def grid(*lines: Sequence[Point]) -> Markup:
    return tag("path", d=path(*lines), stroke="currentColor", opacity=".2")


def _rungs(least: int, most: int) -> range:
    """Return a few round numbers that span the values."""
    steps = (lead * 10**power for power in count() for lead in (1, 2, 5))
    step = next(step for step in steps if most - least <= 5 * step)
    return range(least // step * step, most + step, step)


def _series(pens: Sequence[Pen], seat: int, points: Sequence[Point]) -> Markup:
    gap = max(1, len(points) // MARKS_PER_LINE)
    # The marks are staggered, so that lines which run together don't hide each other's.
    return _stroke(pens[seat], points, points[gap * seat // len(pens) :: gap], data_seat=seat)


def _legend(pens: Sequence[Pen], names: Sequence[str]) -> Iterator[Markup]:
    for seat, name in enumerate(names):
        y = FOOT + 42 + ROW * seat
        yield _stroke(pens[seat], [(LEFT, y), (LEFT + 48, y)], [(LEFT + 24, y)])
        yield tag("text", name, x=LEFT + 56, y=y + 4)


def _stroke(of: Pen, points: Sequence[Point], marked: Sequence[Point], **more: object) -> Markup:
    colour, dashes, mark = of
    pen = {"fill": "none", "stroke": colour, "stroke_width": 2, "stroke_dasharray": dashes}
    line = tag("path", d=path(points), **pen) if points else ""
    marks = (tag("path", d=mark, transform=at(point)) for point in marked)
    return tag("g", line, *marks, fill=colour, **more)
