"""Play the standing orders whose turn has come."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial

from domain.table.compound import PlayOrder
from domain.table.state import Table
from service.eventstore.follow_ups import Difference
from service.eventstore.jobs import Run
from service.eventstore.outbox import Done
from service.eventstore.streams import id_of
from service.features.accounts.queries import PlayerQueries
from service.features.drafts.queries import DraftQueries
from service.features.drafts.store import Draft, DraftStore
from service.features.games.commands import GameCommands
from service.features.games.store import Tables


@dataclass
class StandingOrders:
    """Nothing is written but the move. That spends its order, so no crash can play one twice.

    A move and an order each have their own outbox entry, and each job reads the other afterwards.
    So whichever is stored second finds the first.
    """

    _store: DraftStore
    _drafts: DraftQueries
    _tables: Tables
    _games: GameCommands
    _players: PlayerQueries

    def play(self, tables: Mapping[str, Table]) -> dict[str, Table]:
        """Return these games, by id, as they stand once none has an order left to play."""
        settled, moved = dict(tables), tables
        while moved:
            waited = [(game, who) for game, table in moved.items() for who in _awaited(table)]
            found, moved = self._store.find_all(waited), {}
            for (game, player), draft in found.items():
                if due := self._due(game, settled[game], player, draft):
                    moved[game] = settled[game] = self._games.handle(game, due)
        return settled

    def just_given(self, player: str) -> Iterator[Difference]:
        """Yield the games in which the player's turn had come before they gave an order."""
        drafts = {game: each for game, each in self._store.of(player).all().items() if each.play}
        for game, table in self._tables.find_all([*drafts]).items():
            if player in _awaited(table) and self._due(game, table, player, drafts[game]):
                mend = partial(self.play, {game: table})
                yield Difference(Tables.stream(game), "awaits a standing order", mend)

    def before(self, run: Run) -> Run:
        """Make a job play its games' orders first."""

        def after_orders(streams: Sequence[str]) -> Mapping[str, Done]:
            self.play(self._tables.find_all([*map(id_of, streams)]))
            return run(streams)

        return after_orders

    def _due(self, game: str, table: Table, player: str, draft: Draft) -> PlayOrder | None:
        order = draft.order_of(player)
        if not order or order.seat not in table.waiting_for or draft.is_spent(table, player):
            return None
        if self._players.is_banned(player) or not self._players.names([player]):
            return None
        given = draft.version
        stands = given <= table.version and self._drafts.judge(game, table, given, order).stands
        return PlayOrder(table.version, *order) if stands else None


def _awaited(table: Table) -> set[str]:
    if table.terms.imported or not table.rules.installed:
        return set()
    players = (table.seats[seat].player for seat in table.waiting_for if not table.bot_at(seat))
    return {player for player in players if player}
