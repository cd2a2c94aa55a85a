"""The lanes of background work, and the marks that a game's events leave in them."""

from collections.abc import Sequence

from domain.log import Entry
from domain.table.state import Table
from domain.tournament.state import Tournament

VIEWS = "views"
BOTS = "bots"
SEARCH = "search"  # the bots that think
REVIEWS = "reviews"
FLOW = "flow"  # between a tournament and its games
RATINGS = "ratings"
ANNOUNCEMENTS = "announcements"
CLOCKS = "clocks"
NOTICES = "notices"
DELIVERIES = "deliveries"
ALL = VIEWS, BOTS, SEARCH, REVIEWS, FLOW, RATINGS, ANNOUNCEMENTS, CLOCKS, NOTICES, DELIVERIES

SOONEST_AGAIN = 250  # milliseconds after which a job may ask to look at a clock again


def bot_lane(level: str) -> str:
    return BOTS if level == "easy" else SEARCH


def worth_telling(table: Table) -> bool:
    """Somebody who plays alone, with no clock, needs no notices."""
    people = {seat.player for seat in table.seats if seat.player}
    begun = table.status != "open" and (len(people) > 1 or table.terms.clock is not None)
    return not table.terms.imported and (begun or bool(table.invited))


def game_marks(table: Table, entries: Sequence[Entry]) -> dict[str, int]:
    now, clocks = table.updated_at, table.clocks
    marks = {VIEWS: now}
    if table.terms.imported:
        return marks
    for level in filter(None, map(table.bot_at, table.waiting_for)):
        marks[bot_lane(level)] = now
    if clocks.running:
        # Holidays and outages only put a deadline off, so this is the earliest that it can be.
        marks[CLOCKS] = clocks.since + min(clocks.banks[seat] for seat in clocks.running)
    if table.result and table.rated:
        marks[RATINGS] = now
    # After a ruling too, in case it came from a worker that was behind the times.
    if table.terms.tournament and (
        table.result or any(e.cause and e.cause.seat is None for e in entries)
    ):
        marks[FLOW] = now
    if worth_telling(table):
        marks[NOTICES] = now
    return marks


def tournament_marks(tournament: Tournament, entries: Sequence[Entry]) -> dict[str, int]:
    begun = tournament.published or tournament.withdrawn
    lanes = [VIEWS, FLOW, ANNOUNCEMENTS] if begun else [VIEWS]
    return dict.fromkeys(lanes, entries[-1].at)
