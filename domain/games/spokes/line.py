"""Check that the finish line runs unbroken from the infield to the outside.

The spokes cut the plane into cells. Once round the infield a bike crosses the line once, and round
any other cell it crosses back as often as forwards. Where that fails, the line has a loose end.
"""

from collections.abc import Iterator, Mapping
from math import atan2

from domain.games.spokes.track import Track
from domain.kit import Fault, msg
from domain.kit.plane import Point, area

Step = tuple[str, str]  # A step leads along a spoke, from one space to the next.


def line_faults(track: Track, points: Mapping[str, Point]) -> Iterator[Fault]:
    """Yield any fault in the line. The track must be in one piece, with no spokes that cross."""
    cells = _cells(track, points)
    if len(cells) < 2:
        yield Fault(msg("The track doesn’t go round. Join its ends."))
        return
    sizes = [area([points[start] for start, _ in cell]) for cell in cells]
    outside = sizes.index(min(sizes))
    infield = max(set(range(len(cells))) - {outside}, key=lambda n: (len(cells[n]), sizes[n]))
    crossings = [sum(track.links[a][b].crossing for a, b in cell) for cell in cells]

    def loose_ends(direction: int) -> list[int]:
        due = {infield: direction, outside: -direction}
        return [found - due.get(number, 0) for number, found in enumerate(crossings)]

    either_way = [loose_ends(1), loose_ends(-1)]
    if all(map(any, either_way)):
        mended = [(sum(map(abs, ends)), *_gap(cells, ends)) for ends in either_way]
        _, _, (a, b) = min(mended)
        link = track.links[a][b]
        spoke = track.spokes[link.spoke]
        wrong = msg("The line crosses spoke {spoke} the wrong way, or should not.", spoke=spoke)
        gap = msg("The line has a gap: a bike can ride round it by spoke {spoke}.", spoke=spoke)
        yield Fault(wrong if link.crossing else gap, (spoke,))


def _cells(track: Track, points: Mapping[str, Point]) -> list[list[Step]]:
    """Return the steps round each cell, found by always taking the sharpest turn to one side."""
    onward: dict[Step, Step] = {}
    for space, (x, y) in points.items():
        heading = {to: atan2(points[to][1] - y, points[to][0] - x) for to in track.links[space]}
        around = sorted(heading, key=heading.__getitem__)
        onward |= {(came, space): (space, around[n - 1]) for n, came in enumerate(around)}
    cells = []
    while onward:
        cells.append(cell := [next(iter(onward))])
        while (step := onward.pop(cell[-1])) != cell[0]:
            cell.append(step)
    return cells


def _gap(cells: list[list[Step]], ends: list[int]) -> tuple[int, Step]:
    """Return the least number of spokes between two loose ends, and the first of those spokes."""
    cell_of = {step: number for number, cell in enumerate(cells) for step in cell}
    queue = [(1, step, step) for n, cell in enumerate(cells) if ends[n] > 0 for step in cell]
    seen = set()
    for width, first, (a, b) in queue:
        if ends[beyond := cell_of[b, a]] < 0:
            return width, first
        if beyond not in seen:
            seen.add(beyond)
            queue += [(width + 1, first, step) for step in cells[beyond]]
    raise AssertionError("Loose ends come in pairs.")
