"""Times when clocks stand still: a player's holidays, and the server's outages."""

from collections.abc import Iterable
from datetime import UTC, datetime
from typing import NamedTuple

from domain.events import Event
from domain.log import Entry
from domain.spans import DAY, SECOND, Span, overlap
from domain.words import Refusal, invalid, say

HOLIDAY_DAYS_A_YEAR = 30


class HolidayBooked(Event, name="holiday_booked", version=1):
    start: int
    end: int


class HolidayEnded(Event, name="holiday_ended", version=1):
    """It was cut short or, if it had not begun, called off."""

    start: int
    end: int


class ServerWasDown(Event, name="server_was_down", version=1):
    start: int
    end: int


class Rests(NamedTuple):
    spans: tuple[Span, ...] = ()
    version: int = 0


def replay(rests: Rests | None, entries: Iterable[Entry]) -> Rests:
    spans, version = rests or Rests()
    for entry in entries:
        version = entry.version
        match entry.event:
            case HolidayBooked(start, end) | ServerWasDown(start, end):
                spans = (*spans, Span(start, end))
            case HolidayEnded(start, end):
                others = tuple(span for span in spans if span.start != start)
                spans = (*others, Span(start, end)) if end > start else others
    return Rests(spans, version)


def book_holiday(holidays: Rests, start: int | None, days: int, now: int) -> HolidayBooked:
    start = max(now, start or now)  # a holiday never reaches back to save a clock that has run
    wanted = Span(start, start + days * DAY)
    if start > now + 365 * DAY:
        raise invalid("start", say("A holiday can be booked a year ahead at most."))
    if overlap(holidays.spans, *wanted):
        raise Refusal("holiday_overlaps", "You have a holiday at that time already.")
    for year in {year_of(wanted.start), year_of(wanted.end - 1)}:
        if days_left([*holidays.spans, wanted], year) < 0:
            left = int(days_left(holidays.spans, year))
            raise Refusal(
                "holiday_used_up", "Holiday days left in {year}: {left}.", year=year, left=left
            )
    return HolidayBooked(*wanted)


def end_holiday(holidays: Rests, start: int, now: int) -> HolidayEnded:
    if not any(span.start == start and span.end > now for span in holidays.spans):
        raise Refusal("not_found", "There is no such holiday, or it is over.")
    return HolidayEnded(start, max(start, now))


def days_left(holidays: Iterable[Span], year: int) -> float:
    first, last = (
        int(datetime(y, 1, 1, tzinfo=UTC).timestamp()) * SECOND for y in (year, year + 1)
    )
    return HOLIDAY_DAYS_A_YEAR - overlap(holidays, first, last) / DAY


def year_of(at: int) -> int:
    return datetime.fromtimestamp(at // SECOND, UTC).year
