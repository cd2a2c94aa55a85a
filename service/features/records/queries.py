from collections.abc import Iterable
from dataclasses import dataclass

from domain.events import Json
from domain.log import Entry
from domain.table.events import SeatSubstituted, SeatTaken
from projections.record import record_of
from service.features.accounts.queries import PlayerQueries
from service.features.games.store import Tables


@dataclass
class RecordQueries:
    _tables: Tables
    _players: PlayerQueries

    def export(self, game: str) -> Json:
        entries = self._tables.entries(game)
        return record_of(entries, self._players.names(ever_seated(entries)))


def ever_seated(entries: Iterable[Entry]) -> set[str]:
    events = (entry.event for entry in entries)
    return {each.player for each in events if isinstance(each, SeatTaken | SeatSubstituted)}
