"""Stretches of time, in milliseconds."""

from collections.abc import Iterable
from typing import NamedTuple

SECOND = 1000
MINUTE = 60 * SECOND
HOUR = 60 * MINUTE
DAY = 24 * HOUR


class Span(NamedTuple):
    """A stretch of time. One that ends before it starts covers nothing: the date was set back."""

    start: int
    end: int


def overlap(spans: Iterable[Span], start: int, end: int) -> int:
    """How much of the time from start to end the spans cover. What two cover counts once."""
    covered = 0
    for span in sorted(spans):
        first, last = max(start, span.start), min(end, span.end)
        if first < last:
            covered, start = covered + last - first, last
    return covered


def after(start: int, duration: int, skipping: Iterable[Span]) -> int:
    """When `duration` will have passed since `start`, not counting the spans."""
    for span in sorted(skipping):
        if span.start >= start + duration:
            break
        if span.end > max(start, span.start):
            duration, start = duration - max(0, span.start - start), span.end
    return start + duration


def end_of_cover(spans: Iterable[Span], at: int) -> int | None:
    """If spans cover `at`, when that ends. Spans that follow one another count as one."""
    free = after(at, 1, spans) - 1
    return free if free > at else None
