"""This writes a tournament's start as an iCalendar file."""

from datetime import UTC, datetime, timedelta

from icalendar import Alarm, Calendar, Event

from domain.messages import Refusal, msg
from domain.tournament.founding import REMINDER
from projections.tournament_views import Overview
from service.http.viewer import Origin, Viewer


def calendar_file(tournament: str, t: Overview, origin: Origin, viewer: Viewer, now: int) -> bytes:
    if not t.starts_at:
        raise Refusal("no_start_time", "This tournament has no start time.")
    link = f"{origin}/tournaments/{tournament}"
    event = Event()
    event.add("uid", f"{tournament}@velodrome")
    event.add("sequence", t.version)  # A file that is fetched later then replaces this one.
    event.add("dtstamp", datetime.fromtimestamp(now // 1000, UTC))
    event.add("dtstart", t.starts_at.astimezone(UTC))
    event.add("summary", t.name)
    event.add("description", f"{t.description}\n\n{link}".strip())
    event.add("url", link)
    event.add("status", "CANCELLED" if t.status == "cancelled" else "CONFIRMED")
    event.add_component(_alarm(-timedelta(milliseconds=REMINDER), t.name))
    if t.check_in_opens_at:
        words = viewer.localize(msg("Check-in is open."))
        event.add_component(_alarm(t.check_in_opens_at - t.starts_at, words))
    calendar = Calendar()
    calendar.add("prodid", "-//Velodrome//EN")
    calendar.add("version", "2.0")
    calendar.add_component(event)
    return bytes(calendar.to_ical())


def _alarm(from_the_start: timedelta, words: str) -> Alarm:
    alarm = Alarm()
    alarm.add("action", "DISPLAY")
    alarm.add("trigger", from_the_start)
    alarm.add("description", words)
    return alarm
