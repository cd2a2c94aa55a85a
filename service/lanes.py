"""The lanes of background work, and the marks that a game's events leave in them."""

from collections.abc import Sequence

from domain.log import Entry
from domain.table.state import Table

VIEWS = "views"
BOTS = "bots"


def game_marks(table: Table, entries: Sequence[Entry]) -> dict[str, int]:
    now = table.updated_at
    marks = {VIEWS: now}
    if any(table.bot_at(seat) for seat in table.waiting_for):
        marks[BOTS] = now
    return marks
