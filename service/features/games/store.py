from collections.abc import Sequence

from domain.log import Entry
from domain.table.decider import TABLE
from domain.table.events import GameDeleted, GameHidden
from domain.table.state import Table
from projections.game import EDITION, fold, project
from service.eventstore import queues
from service.eventstore.projector import Projection
from service.eventstore.repository import Repository

SOONEST_AGAIN = 250  # A job waits at least this many milliseconds to look at a clock again.


def originals_of(game: str) -> str:
    """Name the cached list of the running games that a game is a copy of."""
    return f"originals:{game}"


def bot_queue(level: str) -> str:
    return queues.BOTS if level == "easy" else queues.SEARCH


def needs_notices(table: Table) -> bool:
    """Return whether anyone may need a notice. Somebody alone with no clock needs none."""
    people = {seat.player for seat in table.seats if seat.player}
    begun = table.status != "open" and (len(people) > 1 or table.terms.clock is not None)
    return not table.terms.imported and (begun or bool(table.kept))


def _may_have_orders(table: Table) -> bool:
    """Return whether a person's turn has come. Its notices' job plays any standing order."""
    return len(table.seats) > 1 and not all(map(table.bot_at, table.waiting_for))


class Tables(Repository[Table]):
    kind, decider, projection = "game", TABLE, Projection(fold, project, edition=EDITION)

    def work(self, table: Table, entries: Sequence[Entry]) -> dict[str, int]:
        now, clocks = table.updated_at, table.clocks
        due = {queues.VIEWS: now}
        if isinstance(entries[-1].event, GameHidden | GameDeleted):
            due[queues.FOLLOW_UPS] = now
        if table.terms.imported:
            return due
        for level in filter(None, map(table.bot_at, table.waiting_for)):
            due[bot_queue(level)] = now
        if clocks.running:
            # Holidays and outages only put a deadline off, so this is the earliest that it can be.
            due[queues.CLOCKS] = clocks.since + min(clocks.banks[seat] for seat in clocks.running)
        # A player's first move makes all their results in a tournament count.
        first_move = max(table.movers.values(), default=0) >= entries[0].version
        takes_part = first_move and table.terms.tournament and table.terms.rated
        if takes_part or (table.finished_at and table.rated):
            due[queues.RATINGS] = now
        # A worker may have applied an admin's outdated decision, so check again after each one.
        ruling = any(entry.cause and entry.cause.seat is None for entry in entries)
        if table.terms.tournament and (table.result or ruling):
            due[queues.FLOW] = now
        # That job also tells a game's channel, so it runs at the end of a game against bots too.
        if needs_notices(table) or _may_have_orders(table) or table.ended_at:
            due[queues.NOTICES] = now
        return due
