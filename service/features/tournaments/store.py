"""A tournament's stream, and the names of its entrants, which are kept apart so they can go."""

from collections.abc import Sequence

from domain.log import Entry
from domain.tournament.events import EntrantAdded
from domain.tournament.founding import reminder_due
from domain.tournament.rounds import start_due
from domain.tournament.state import Tournament
from service.eventstore.queues import ANNOUNCEMENTS, FLOW, NOTICES, RATINGS, VIEWS


def tournament_stream(tournament: str) -> str:
    return f"tournament:{tournament}"


def names_of(tournament: str) -> str:
    return f"entrants:{tournament}"


def tournament_work(t: Tournament, entries: Sequence[Entry]) -> dict[str, int]:
    """The queues that have work after these entries, and when it is due."""
    now = entries[-1].at
    due = {VIEWS: now}
    if t.published or t.withdrawn:
        due |= {FLOW: now, ANNOUNCEMENTS: now}
    elif start := start_due(t):
        due[FLOW] = max(start, now)
    if reminder := reminder_due(t):
        due[NOTICES] = max(reminder, now)
    if any(isinstance(each.event, EntrantAdded) and each.event.awaited for each in entries):
        due[NOTICES] = now
    if t.delayed:
        due[ANNOUNCEMENTS] = now
    if (t.published or t.withdrawn) and t.terms.rated:
        due[RATINGS] = now
    return due
