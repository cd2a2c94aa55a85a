"""Check a track that came from outside, before anybody races on it."""

from collections import Counter
from collections.abc import Iterator
from itertools import combinations
from math import dist
from statistics import median
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from domain.games.spokes.line import line_faults
from domain.games.spokes.track import Track
from domain.kit import Fault, Json, cut_off, msg, plain
from domain.kit.plane import Point, cross, passes

MOST_SPACES, MOST_SPOKES, MOST_AT_A_SPACE = 400, 1200, 8
CLOSEST = 0.25  # Two spaces must lie at least this share of the median spoke's length apart.

Space = Annotated[str, Meta(pattern=r"^\w{1,8}$(?!\n)")]
Coordinate = Annotated[float, Meta(ge=-5000, le=5000)]


class SpokesTrack(Struct, forbid_unknown_fields=True, kw_only=True):
    name: Annotated[str, Meta(max_length=64)] = ""
    solo: Annotated[bool, Meta(description="The track may be ridden solo.")] = False
    spaces: Annotated[
        dict[Space, tuple[Coordinate, Coordinate]],
        Meta(max_length=MOST_SPACES, description="Each space's x and y. y runs down the screen."),
    ]
    spokes: Annotated[
        list[Annotated[str, Meta(max_length=40)]],
        Meta(max_length=MOST_SPOKES, description="Each spoke names two spaces, as in a1-a2."),
    ]
    line: Annotated[
        list[tuple[Space, Space]],
        Meta(max_length=MOST_SPOKES, description="The finish line's spokes, each as from and to."),
    ]
    start_spaces: Annotated[list[Space], Meta(max_length=MOST_SPACES)]


def survey(layout: SpokesTrack) -> Iterator[Fault]:
    """Yield the faults of the first stage that finds any, since each relies on those before it."""
    for stage in (_loose_ends, _unplayable, _illegible, _bad_line, _no_way_round):
        faults = stage(layout)
        if first := next(faults, None):
            yield first
            yield from faults
            return


def check_layout(given: Json) -> None:
    """Raise a ValueError unless a record's track can be raced on. It need not look good."""
    layout = msgspec.convert(given, SpokesTrack)
    if "solo" not in given or any(_loose_ends(layout, strictly=False)):
        raise ValueError("a spoke or a start space is misnamed or doubled")
    if any(_no_way_round(layout)):
        raise ValueError("not every space is on a way round")


def _loose_ends(layout: SpokesTrack, *, strictly: bool = True) -> Iterator[Fault]:
    joined: set[frozenset[str]] = set()
    for spoke in layout.spokes:
        ends = spoke.split("-")
        if len(ends) != 2 or ends[0] == ends[1]:
            yield Fault(msg("Spoke {spoke} must name two spaces, as in a1-a2.", spoke=spoke))
        elif lost := [end for end in ends if end not in layout.spaces]:
            reason = msg(
                "Spoke {spoke} leads to {space}, which is no space.", spoke=spoke, space=lost[0]
            )
            yield Fault(reason, tuple(ends))
        elif frozenset(ends) in joined:
            yield Fault(msg("Spoke {spoke} is there twice.", spoke=spoke), (spoke,))
        joined.add(frozenset(ends))
    for space, count in Counter(layout.start_spaces).items():
        if space not in layout.spaces:
            yield Fault(msg("Start space {space} is no space.", space=space))
        elif count > 1 and strictly:
            yield Fault(msg("Start space {space} is there twice.", space=space), (space,))
    for a, b in layout.line if strictly else ():
        if frozenset((a, b)) not in joined:
            reason = msg("The line crosses {spoke}, which is no spoke.", spoke=f"{a}-{b}")
            yield Fault(reason, (a, b))


def _unplayable(layout: SpokesTrack) -> Iterator[Fault]:
    links = Track(plain(layout)).links
    for space in cut_off(links):
        yield Fault(msg("Space {space} can’t be reached.", space=space), (space,))
    for space in (space for space in links if len(links[space]) > MOST_AT_A_SPACE):
        reason = msg("Space {space} has over {most} spokes.", space=space, most=MOST_AT_A_SPACE)
        yield Fault(reason, (space,))
    if len(layout.start_spaces) < 2:
        yield Fault(msg("Mark two start spaces at least: one for each bike."))
    if not layout.line:
        yield Fault(msg("Draw the line across the track."))


def _illegible(layout: SpokesTrack) -> Iterator[Fault]:
    points = layout.spaces
    lines = {spoke: [points[end] for end in spoke.split("-")] for spoke in layout.spokes}
    least = max(0.01, CLOSEST * median(dist(*ends) for ends in lines.values()))
    for a, b in combinations(points, 2):
        if dist(points[a], points[b]) < least:
            yield Fault(msg("Spaces {a} and {b} are too close together.", a=a, b=b), (a, b))
    for spoke, (start, end) in lines.items():
        for space in (each for each in points if passes(start, end, points[each], least / 2)):
            reason = msg("Spoke {spoke} runs over space {space}.", spoke=spoke, space=space)
            yield Fault(reason, (spoke, space))
    for a, b in _may_cross(lines):
        if cross(*lines[a], *lines[b]):
            yield Fault(msg("Spokes {a} and {b} cross.", a=a, b=b), (a, b))


def _may_cross(lines: dict[str, list[Point]]) -> Iterator[tuple[str, str]]:
    """Yield the pairs of spokes whose ranges of x overlap, since no others can cross."""
    spans = sorted((min(a, b)[0], max(a, b)[0], spoke) for spoke, (a, b) in lines.items())
    for number, (_, right, spoke) in enumerate(spans, start=1):
        for left, _, other in spans[number:]:
            if left > right:
                break
            yield spoke, other


def _bad_line(layout: SpokesTrack) -> Iterator[Fault]:
    return line_faults(Track(plain(layout)), layout.spaces)


def _no_way_round(layout: SpokesTrack) -> Iterator[Fault]:
    track = Track(plain(layout))
    for space in layout.spaces:
        try:
            for lines in range(7, 0, -1):
                track.distance(space, lines)
        except KeyError:
            yield Fault(msg("No way round the track leads from {space}.", space=space), (space,))
            return
