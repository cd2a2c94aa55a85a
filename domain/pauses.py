"""Clocks stand still during holidays, the server's outages, and a package's absence."""

from collections.abc import Iterable, Mapping
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from typing import NamedTuple

from domain.decider import Context, Decider
from domain.events import Command, Event
from domain.log import Entry
from domain.messages import Refusal, invalid, msg
from domain.spans import DAY, HOUR, SECOND, Span, overlap
from domain.timestamps import to_millis

HOLIDAY_DAYS_A_YEAR = 30
BOOKINGS_A_YEAR = 100  # Those that are called off count too, since they stay in the stream.


class HolidayBooked(Event, name="holiday_booked", version=1):
    start: int
    end: int


class HolidayEnded(Event, name="holiday_ended", version=1):
    """A holiday was cut short or, if it had not begun, called off."""

    start: int
    end: int


class ServerWasDown(Event, name="server_was_down", version=1):
    start: int
    end: int


class PackageWasMissing(Event, name="package_was_missing", version=1):
    """No web server had the package of this game, so nobody could move in it."""

    game: str
    start: int
    end: int


class DateWasSetBack(Event, name="date_was_set_back", version=1):
    """The date went back from `start` to `end`, so what was stored as later than `end` is void."""

    start: int
    end: int


class BookHoliday(Command, type="book_holiday"):
    start: int
    end: int


class EndHoliday(Command, type="end_holiday"):
    start: int


class NoteOutage(Command, type="note_outage", unlogged=("outage",)):
    outage: ServerWasDown | PackageWasMissing | DateWasSetBack


class Pauses(NamedTuple):
    """This is the state of a player's stream of holidays, or of the server's stream of outages."""

    spans: tuple[Span, ...] = ()
    bookings: Mapping[int, int] = {}  # They are counted by the year in which they were made.
    absences: Mapping[str, tuple[Span, ...]] = {}  # Each game has the times its package was gone.
    set_backs: tuple[Span, ...] = ()


def replay(pauses: Pauses | None, entries: Iterable[Entry]) -> Pauses:
    before = pauses or Pauses()
    spans, set_backs = list(before.spans), before.set_backs
    bookings, absences = dict(before.bookings), dict(before.absences)
    for entry in entries:
        match entry.event:
            case HolidayBooked(start, end):
                spans.append(Span(start, end))
                bookings[year_of(entry.at)] = bookings.get(year_of(entry.at), 0) + 1
            case HolidayEnded(start, end):
                spans = [span for span in spans if span.start != start]
                spans += [Span(start, end)] if end > start else []
            case ServerWasDown(start, end) if spans and spans[-1].start <= start <= spans[-1].end:
                spans[-1] = Span(spans[-1].start, max(spans[-1].end, end))
            case ServerWasDown(start, end):
                spans.append(Span(start, end))
            case PackageWasMissing(game, start, end):
                absences[game] = (*absences.get(game, ()), Span(start, end))
            case DateWasSetBack(start, end):
                spans, set_backs = _until(end, spans), (*set_backs, Span(start, end))
                absences = {game: tuple(_until(end, each)) for game, each in absences.items()}
    return Pauses(tuple(spans), bookings, absences, set_backs)


def decide(pauses: Pauses | None, command: Command, context: Context[None]) -> list[Event]:
    match command:
        case BookHoliday(start, end) if pauses:
            return [book_holiday(pauses, Span(start, end), context.now)]
        case EndHoliday(start) if pauses:
            return [end_holiday(pauses, start, context.now)]
        case NoteOutage(outage):
            return [outage]
    raise TypeError(f"pauses have no rule for {command.type}")


PAUSES = Decider[Pauses, None](initial=Pauses(), decide=decide, evolve=replay)


def _until(moment: int, spans: Iterable[Span]) -> list[Span]:
    return [Span(start, min(end, moment)) for start, end in spans if start < moment]


def days_from(start: int | None, days: int, now: int) -> Span:
    """Return days of 24 hours. They never reach back, or they could save a clock that has run."""
    start = max(now, start or now)
    if start > now + 365 * DAY:
        raise _too_far_ahead("start")
    return Span(start, start + days * DAY)


def calendar_days(first: date, days: int, zone: tzinfo, now: int) -> Span:
    """Return whole days in `zone`, even where its clocks change. Today begins now."""
    today = datetime.fromtimestamp(now // SECOND, zone).date()
    if first < today:
        raise invalid("first_day", msg("That day has passed. A holiday starts today or later."))
    if (first - today).days > 365:
        raise _too_far_ahead("first_day")
    midnights = (datetime.combine(first + timedelta(n), time(), zone) for n in (0, days))
    start, end = map(to_millis, midnights)
    return Span(max(now, start), end)


def book_holiday(holidays: Pauses, wanted: Span, now: int) -> HolidayBooked:
    if holidays.bookings.get(year_of(now), 0) >= BOOKINGS_A_YEAR:
        raise Refusal(
            "too_many_requests", "You can book {most} holidays in a year.", most=BOOKINGS_A_YEAR
        )
    if overlap(holidays.spans, *wanted):
        raise Refusal("holiday_overlaps", "You have a holiday at that time already.")
    for year in {year_of(wanted.start), year_of(wanted.end - 1)}:
        if days_left([*holidays.spans, wanted], year) < 0:
            left = int(days_left(holidays.spans, year))
            raise Refusal(
                "holiday_used_up", "Holiday days left in {year}: {left}.", year=year, left=left
            )
    return HolidayBooked(*wanted)


def end_holiday(holidays: Pauses, start: int, now: int) -> HolidayEnded:
    if not any(span.start == start and span.end > now for span in holidays.spans):
        raise Refusal("not_found", "There is no such holiday, or it is over.")
    return HolidayEnded(start, max(start, now))


def days_left(holidays: Iterable[Span], year: int) -> float:
    first, last = (to_millis(datetime(y, 1, 1, tzinfo=UTC)) for y in (year, year + 1))
    return HOLIDAY_DAYS_A_YEAR - overlap(map(_charged, holidays), first, last) / DAY


def _charged(holiday: Span) -> Span:
    """Return what a holiday costs. The extra hour of a day on which the clocks go back is free."""
    days, over = divmod(holiday.end - holiday.start, DAY)
    return Span(holiday.start, holiday.end - over) if days and over == HOUR else holiday


def _too_far_ahead(field: str) -> Refusal:
    return invalid(field, msg("A holiday can be booked a year ahead at most."))


def year_of(at: int) -> int:
    return datetime.fromtimestamp(at // SECOND, UTC).year
