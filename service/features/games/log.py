"""Routes and pages read a game's events and history only here, where secrets are left out."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from domain.events import Json
from domain.kit.game import AnyGame
from domain.log import Entry
from domain.messages import Refusal
from domain.play.sight import SPECTATOR, WHOLE
from domain.table.audience import require_no_secrets, sight_of
from domain.table.events import SeatSubstituted, SeatTaken
from domain.table.state import Table
from projections import history
from projections.game import HISTORY
from projections.log import AnyEventView, event_views
from projections.overview import GameOverview
from projections.record import record_of
from service.eventstore.projector import Projector
from service.features.accounts.queries import PlayerQueries
from service.features.games.store import Tables


@dataclass
class GameLog:
    """An overview's sight is good only up to its version, since seats may change hands later."""

    _tables: Tables
    _projector: Projector
    _players: PlayerQueries

    def events(
        self, game: str, overview: GameOverview, after: int, limit: int
    ) -> list[AnyEventView]:
        entries = self._tables.entries(game, after, limit)
        return event_views((e for e in entries if e.version <= overview.version), overview.sight)

    def just_read(
        self,
        game: str,
        rules: AnyGame,
        player: str | None,
        seat: int | None,
        entries: Sequence[Entry],
    ) -> list[AnyEventView]:
        """Show what a stream has just read. Its reader's sight may have changed since it began."""
        if not (entries and rules.has_secrets):
            return event_views(entries, WHOLE)
        try:
            return event_views(entries, sight_of(self._tables.load(game), player, seat))
        except Refusal:  # A substitute has the seat now.
            return event_views(entries, SPECTATOR)

    def history(self, game: str, overview: GameOverview) -> list[history.Line]:
        sight = overview.sight
        if not sight.whole and (sight.seat is not None or not overview.keeps_secrets):
            return history.lines_of(None, self._tables.entries(game, 0, overview.version), sight)
        lines = self._projector.documents(Tables.kind, [game], HISTORY)[game]
        return [line for line in lines if line.version <= overview.version]

    def record(self, game: str) -> Json:
        """Return the whole record, or refuse while the game keeps secrets."""
        require_no_secrets(table := self._tables.load(game))
        return self._record(game, table, None)

    def record_for(self, game: str, player: str) -> Json:
        """Return the record as far as a player may see it."""
        return self._record(game, self._tables.load(game), player)

    def _record(self, game: str, table: Table, player: str | None) -> Json:
        entries = self._tables.entries(game, 0, table.version)
        names = self._players.names(ever_seated(entries))
        return record_of(entries, names, sight_of(table, player))


def ever_seated(entries: Iterable[Entry]) -> set[str]:
    events = (entry.event for entry in entries)
    return {each.player for each in events if isinstance(each, SeatTaken | SeatSubstituted)}
