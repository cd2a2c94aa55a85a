"""Draw a report's plots as SVG. Each can show two reports, to compare them."""

from collections import Counter
from collections.abc import Sequence
from itertools import starmap
from math import ceil

from markupsafe import Markup

from domain.kit.svg import at, path, picture, tag
from domain.messages import msg
from projections.chart import PENS, grid
from projections.language import localize
from projections.statistics import LengthsView, WinRateView

WIDTH, LEFT, RIGHT, ROW, FOOT = 340, 36, 322, 16, 130
BINS = 20


def win_rates(
    names: Sequence[str], rates: Sequence[Sequence[WinRateView]], language: str
) -> Markup:
    """Plot `rates`, given by report and then by seat, as marks with their intervals as bars."""
    top = ceil(5 * max((each.high for seats in rates for each in seats), default=1)) * 20
    pitch = ROW * (1 + len(rates)) + 6
    foot = pitch * len(names) + 4

    def x(rate: float) -> float:
        return 8 + (RIGHT - 8) * 100 * rate / top

    ticks = range(0, top + 1, 10 if top <= 60 else 20)
    parts = [grid(*([(x(n / 100), 0), (x(n / 100), foot)] for n in ticks))]
    parts += [tag("text", f"{n}%", x=x(n / 100), y=foot + 14, text_anchor="middle") for n in ticks]
    parts += [tag("text", name, x=12, y=pitch * n + 14) for n, name in enumerate(names)]
    for series, seats in enumerate(rates):
        colour, _, mark = PENS[series]
        for seat, rate in enumerate(seats):
            y = pitch * seat + ROW * (series + 1) + 9
            bar = path([(x(rate.low), y), (x(rate.high), y)])
            parts.append(tag("path", d=bar, stroke=colour, stroke_width=3))
            parts.append(tag("path", d=mark, fill=colour, transform=at((x(rate.win_rate), y))))
    return _plot(foot + 20, localize(msg("Win rates"), language), parts)


def lengths(reports: Sequence[LengthsView], language: str) -> Markup:
    """Plot each report's share of games by their number of moves."""
    known = [int(length) for each in reports for length in each.counts] or [0]
    step = ceil((max(known) - min(known) + 1) / BINS)
    first, bins = min(known) // step, max(known) // step - min(known) // step + 1
    shares = [Counter[int]() for _ in reports]
    for share, each in zip(shares, reports, strict=True):
        for length, games in each.counts.items():
            share[int(length) // step - first] += games
    tallest = max((n / each.total() for each in shares for n in each.values()), default=1)
    top, width = ceil(10 * tallest) * 10, (RIGHT - LEFT) / bins

    def y(percent: float) -> float:
        return FOOT - (FOOT - 8) * percent / top

    ticks = (0, top // 2, top)
    parts = [grid(*([(LEFT, y(n)), (RIGHT, y(n))] for n in ticks))]
    parts += [tag("text", f"{n}%", x=LEFT - 4, y=y(n) + 4, text_anchor="end") for n in ticks]
    for n in range(0, bins + 1, ceil(bins / 6)):
        where = {"x": LEFT + n * width, "y": FOOT + 15, "text_anchor": "middle"}
        parts.append(tag("text", (first + n) * step, **where))
    for series, share in enumerate(shares):
        thin = (width - 1) / len(shares)
        for n, games in share.items():
            upper, left = y(100 * games / share.total()), LEFT + n * width + series * thin
            bar = {"x": left, "y": upper, "width": thin, "height": FOOT - upper}
            parts.append(tag("rect", **bar, fill=PENS[series][0]))
    unit = localize(msg("Moves played"), language)
    parts.append(tag("text", unit, x=RIGHT, y=FOOT + 31, text_anchor="end"))
    return _plot(FOOT + 36, localize(msg("Lengths of games"), language), parts)


def key(series: int) -> Markup:
    colour, _, mark = PENS[series]
    shape = tag("path", d=mark, fill=colour)
    return picture((-6, -6, 12, 12), "", shape, aria_hidden="true", class_="key")


def _plot(height: float, caption: str, parts: Sequence[Markup]) -> Markup:
    box = (-6, 0, WIDTH + 6, height)
    return picture(box, caption, *parts, fill="currentColor", font_size=12, class_="plot")


def draw_calibration(bands: Sequence[tuple[float, float]], title: str) -> Markup:
    """Plot how often seats won against the percentage that they were given, for the manual."""

    def spot(given: float, won: float) -> tuple[float, float]:
        return 44 + 2.4 * given, 264 - 2.4 * won

    tens = range(0, 101, 20)
    margin = [spot(0, 7), spot(93, 100), spot(100, 100), spot(100, 93), spot(7, 0), spot(0, 0)]
    return picture(
        (0, 0, 300, 304),
        title,
        tag("rect", width=300, height=304, fill="#fff"),
        tag("path", d=path(margin), fill="#14937f", opacity=".15"),
        grid(
            *([spot(n, 0), spot(n, 100)] for n in tens), *([spot(0, n), spot(100, n)] for n in tens)
        ),
        *(tag("text", n, x=spot(n, 0)[0], y=280, text_anchor="middle") for n in tens),
        *(tag("text", n, x=38, y=spot(0, n)[1] + 4, text_anchor="end") for n in tens),
        tag("text", "Chance given, %", x=164, y=297, text_anchor="middle"),
        tag("text", f"Won, % · {title}", x=44, y=15),
        *(tag("circle", cx=x, cy=y, r=4, fill=PENS[0][0]) for x, y in starmap(spot, bands)),
        fill="#1d2330",
        font_size=12,
    )
