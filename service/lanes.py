"""The lanes of background work, and the marks that a game's events leave in them."""

from collections.abc import Sequence

from domain.log import Entry
from domain.table.state import Table

VIEWS = "views"
BOTS = "bots"
SEARCH = "search"  # the bots that think
REVIEWS = "reviews"
CLOCKS = "clocks"
NOTICES = "notices"
DELIVERIES = "deliveries"


def bot_lane(level: str) -> str:
    return BOTS if level == "easy" else SEARCH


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
    people = {seat.player for seat in table.seats if seat.player}
    if table.status in ("active", "finished") and (len(people) > 1 or table.terms.clock):
        marks[NOTICES] = now
    return marks
