"""Measure points and straight lines, to check that a board can be drawn."""

from collections.abc import Sequence
from math import dist

Point = tuple[float, float]


def turn(a: Point, b: Point, c: Point) -> float:
    """Return a cross product, whose sign says on which side of the line a-b the point c lies."""
    return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])


def cross(a: Point, b: Point, c: Point, d: Point) -> bool:
    """Say whether the segments a-b and c-d meet at a point inside both."""
    return turn(a, b, c) * turn(a, b, d) < 0 and turn(c, d, a) * turn(c, d, b) < 0


def passes(a: Point, b: Point, point: Point, within: float) -> bool:
    """Say whether the segment a-b, between its ends, comes nearer to the point than `within`."""
    along = (point[0] - a[0]) * (b[0] - a[0]) + (point[1] - a[1]) * (b[1] - a[1])
    between = 0 < along < (b[0] - a[0]) ** 2 + (b[1] - a[1]) ** 2 and point != b
    return between and abs(turn(a, b, point)) < within * dist(a, b)


def sides(ring: Sequence[Point]) -> list[tuple[Point, Point]]:
    return list(zip(ring, [*ring[1:], *ring[:1]], strict=True))


def area(ring: Sequence[Point]) -> float:
    """Return a polygon's signed area, which is negative if it runs anticlockwise on the screen."""
    return sum(turn((0, 0), a, b) for a, b in sides(ring)) / 2


def encloses(ring: Sequence[Point], point: Point) -> bool:
    level = [(a, b) for a, b in sides(ring) if (a[1] > point[1]) != (b[1] > point[1])]
    return sum((turn(a, b, point) > 0) == (b[1] > a[1]) for a, b in level) % 2 == 1
