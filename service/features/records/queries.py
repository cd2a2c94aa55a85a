"""Exporting a game."""

from collections.abc import Iterable

from domain.events import Json
from domain.log import Entry
from domain.table.events import SeatSubstituted, SeatTaken
from projections.record import record_of
from service.eventstore.streams import Streams
from service.features.accounts.queries import PlayerQueries
from service.features.games.store import game_stream


class RecordQueries:
    def __init__(self, streams: Streams, players: PlayerQueries) -> None:
        self._streams, self._players = streams, players

    def export(self, game: str) -> Json:
        entries = self._streams.read(game_stream(game))
        return record_of(entries, self._players.names(ever_seated(entries)))


def ever_seated(entries: Iterable[Entry]) -> set[str]:
    events = (entry.event for entry in entries)
    return {each.player for each in events if isinstance(each, SeatTaken | SeatSubstituted)}
