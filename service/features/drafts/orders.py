"""Play the standing orders whose turn has come."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from domain.table.compound import PlayOrder
from domain.table.state import Table
from service.eventstore.jobs import Run
from service.eventstore.outbox import Done
from service.eventstore.streams import id_of
from service.features.drafts.queries import DraftQueries
from service.features.drafts.store import Draft, DraftStore
from service.features.games.commands import GameCommands
from service.features.games.store import Tables


@dataclass
class StandingOrders:
    """Nothing is written but the move. That spends its order, so no crash can play one twice."""

    _store: DraftStore
    _drafts: DraftQueries
    _tables: Tables
    _games: GameCommands

    def play(self, tables: Mapping[str, Table]) -> dict[str, Table]:
        """Return these games, by id, as they stand once none has an order left to play."""
        settled, moved = dict(tables), tables
        while moved:
            waited = [(game, who) for game, table in moved.items() for who in _awaited(table)]
            found, moved = self._store.find_all(waited), {}
            for (game, player), draft in found.items():
                table = self._play(game, settled[game], player, draft)
                if table.version > settled[game].version:
                    moved[game] = settled[game] = table
        return settled

    def before(self, run: Run) -> Run:
        """Make a job play its games' orders first."""

        def after_orders(streams: Sequence[str]) -> Mapping[str, Done]:
            self.play(self._tables.find_all([*map(id_of, streams)]))
            return run(streams)

        return after_orders

    def _play(self, game: str, table: Table, player: str, draft: Draft) -> Table:
        order = draft.order_of(player)
        if not order or order.seat not in table.waiting_for or draft.is_spent(table, player):
            return table
        if draft.version > table.version:  # It was saved after this table was read.
            return self._tables.load(game)
        if not self._drafts.judge(game, table, draft.version, order).stands:
            return table
        return self._games.handle(game, PlayOrder(table.version, *order))


def _awaited(table: Table) -> set[str]:
    if table.terms.imported or not table.rules.installed:
        return set()
    players = (table.seats[seat].player for seat in table.waiting_for if not table.bot_at(seat))
    return {player for player in players if player}
