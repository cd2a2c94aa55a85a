"""Checking a track that came from outside, before anybody races on it."""

from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from domain.events import Json
from domain.spokes.track import Track

Space = Annotated[str, Meta(pattern=r"^\w{1,8}\Z")]
Coordinate = Annotated[float, Meta(ge=-50, le=50)]


class _Layout(Struct, forbid_unknown_fields=True):
    name: Annotated[str, Meta(max_length=64)]
    solo: bool
    spaces: Annotated[dict[Space, tuple[Coordinate, Coordinate]], Meta(max_length=200)]
    spokes: Annotated[list[str], Meta(max_length=500)]
    line: list[tuple[Space, Space]]
    start_spaces: list[Space]


def check_layout(given: Json) -> None:
    layout = msgspec.convert(given, _Layout)
    links = {frozenset(spoke.split("-")) for spoke in layout.spokes}
    if len(links) < len(layout.spokes) or any(spoke.count("-") != 1 for spoke in layout.spokes):
        raise ValueError("a spoke is misnamed or doubled")
    if any(len(link) != 2 or not link <= set(layout.spaces) for link in links):
        raise ValueError("a spoke doesn't join two of its spaces")
    if len(set(layout.start_spaces)) < 6 or not set(layout.start_spaces) <= set(layout.spaces):
        raise ValueError("it needs six start spaces")
    track = Track(given)
    try:
        for space in layout.spaces:
            for lines in range(1, 8):
                track.distance(space, lines)
    except KeyError:
        raise ValueError("not every space is on a way round") from None
