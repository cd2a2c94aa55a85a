"""A track is a set of spaces joined by spokes, with a finish line across it."""

import json
from functools import cache, lru_cache
from importlib.resources import files
from typing import NamedTuple

from domain.kit import Json


class Link(NamedTuple):
    to: str
    spoke: int  # This is an index into Track.spokes.
    crossing: int  # It is 1 over the line forwards, -1 backwards, and otherwise 0.


class Track:
    def __init__(self, layout: Json) -> None:
        self.solo: bool = layout["solo"]
        self.spokes: tuple[str, ...] = tuple(layout["spokes"])
        self.start_spaces: tuple[str, ...] = tuple(layout["start_spaces"])
        self.index = {name: n for n, name in enumerate(self.spokes)}
        self.links: dict[str, dict[str, Link]] = {space: {} for space in layout["spaces"]}
        line = {tuple(link) for link in layout["line"]}
        for n, name in enumerate(self.spokes):
            a, b = name.split("-")
            crossing = ((a, b) in line) - ((b, a) in line)
            self.links[a][b] = Link(b, n, crossing)
            self.links[b][a] = Link(a, n, -crossing)
        self._distances: dict[tuple[str, int], int] = {}

    def distance(self, space: str, lines: int) -> int:
        """Count the fewest spokes, of any colour, that take a bike over the line `lines` times."""
        if lines <= 0:
            return 0
        if (space, lines) not in self._distances:
            self._distances = self._measure(lines + 4)
        return self._distances[space, lines]

    def _measure(self, most: int) -> dict[tuple[str, int], int]:
        found = {(space, 0): 0 for space in self.links}
        queue = list(found)
        for space, lines in queue:
            for link in self.links[space].values():
                before = (link.to, lines - link.crossing)
                if 0 < before[1] <= most + 2 and before not in found:
                    found[before] = found[space, lines] + 1
                    queue.append(before)
        # A shortest way may dip back over the line, so the outermost laps are only a margin.
        return {place: steps for place, steps in found.items() if place[1] <= most}


def track_of(layout: Json) -> Track:
    """Return the layout's Track. Races share it, and so the distances that it has measured."""
    return _track(json.dumps(layout))


@lru_cache(maxsize=16)
def _track(layout: str) -> Track:
    return Track(json.loads(layout))


@cache
def layouts() -> dict[str, Json]:
    found = [json.loads(file.read_bytes()) for file in (files(__package__) / "tracks").iterdir()]
    return {layout["name"]: layout for layout in sorted(found, key=lambda each: each["name"])}
