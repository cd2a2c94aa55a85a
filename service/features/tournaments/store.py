"""A tournament's stream, and the names of its entrants, which are kept apart so they can go."""

from collections.abc import Sequence

from domain.log import Entry
from domain.tournament.state import Tournament
from service.eventstore.queues import ANNOUNCEMENTS, FLOW, VIEWS


def tournament_stream(tournament: str) -> str:
    return f"tournament:{tournament}"


def names_of(tournament: str) -> str:
    return f"entrants:{tournament}"


def tournament_work(t: Tournament, entries: Sequence[Entry]) -> dict[str, int]:
    """The queues that have work after these entries, and when it is due."""
    queues = [VIEWS, FLOW, ANNOUNCEMENTS] if t.published or t.withdrawn else [VIEWS]
    return dict.fromkeys(queues, entries[-1].at)
