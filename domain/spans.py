"""Calculate with stretches of time, in milliseconds."""

from collections.abc import Iterable
from typing import NamedTuple

SECOND = 1000
MINUTE = 60 * SECOND
HOUR = 60 * MINUTE
DAY = 24 * HOUR


class Span(NamedTuple):
    """A span is a stretch of time. It is empty if the clock was set back past its start."""

    start: int
    end: int


def overlap(spans: Iterable[Span], start: int, end: int) -> int:
    """Return how much of the time from start to end the spans cover, counting overlaps once."""
    covered = 0
    for span in sorted(spans):
        first, last = max(start, span.start), min(end, span.end)
        if first < last:
            covered, start = covered + last - first, last
    return covered


def after(start: int, duration: int, skipping: Iterable[Span]) -> int:
    """Return when `duration` will have passed since `start`, not counting time in the spans."""
    for span in sorted(skipping):
        if span.start >= start + duration:
            break
        if span.end > max(start, span.start):
            duration, start = duration - max(0, span.start - start), span.end
    return start + duration


def end_of_cover(spans: Iterable[Span], at: int) -> int | None:
    """Return when the unbroken run of spans that covers `at` ends, or None if none covers it."""
    free = after(at, 1, spans) - 1
    return free if free > at else None
