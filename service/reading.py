"""Reading games from their views."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from domain.events import Json
from domain.log import Entry
from projections import listings
from projections.board import board_view, seats_of
from service.games import Games, id_of, stream_of
from service.projector import Projector
from service.repository import not_found
from service.storage.store import Store

HEARTBEAT_SECONDS = 15


class Reading:
    def __init__(self, store: Store, games: Games, projector: Projector) -> None:
        self._store, self._games, self._projector = store, games, projector

    def board(self, game: str, player: str | None, invite: str | None = None) -> Json:
        board: Json = self._documents(game, player, invite)[0]
        return board

    def board_and_history(
        self, game: str, player: str | None, invite: str | None
    ) -> tuple[Json, list[Json]]:
        board, history = self._documents(game, player, invite, "history")
        return board, history

    def board_at(
        self, game: str, player: str | None, invite: str | None, version: int | None
    ) -> Json:
        board = self.board(game, player, invite)
        if version is None or version == board["version"]:
            return board
        if version > board["version"]:
            raise not_found()
        return board_view(self._games.tables.at(stream_of(game), version))

    def boards(self, games: Sequence[str]) -> dict[str, Json]:
        found = self._projector.read([stream_of(game) for game in games], "board")
        return {game: each[0] for game, each in zip(games, found, strict=True) if each}

    def listed(self, name: str, limit: int) -> list[str]:
        return [id_of(stream) for _, stream in self._store.views.listed(name, limit)]

    def games_of(self, player: str, limit: int) -> dict[str, Json]:
        """Those that wait on the player, longest first; then other live ones; then past ones."""
        games = [
            *reversed(self.listed(listings.my_turn(player), limit)),
            *self.listed(listings.my_live(player), limit),
            *self.listed(listings.my_past(player), limit),
        ]
        boards = self.boards(list(dict.fromkeys(games))[:limit])
        return {game: board for game, board in boards.items() if seats_of(board, player)}

    def events(self, game: str, after: int, limit: int) -> list[Entry]:
        return self._store.streams.read(stream_of(game), after, limit)

    def follow(self, stream: str, after: int) -> Iterator[Iterable[Entry]]:
        """Entries as they are stored. An empty batch is a heartbeat."""
        signals = self._store.signals
        with signals.watch(stream) as moved:
            while not signals.closed:
                moved.clear()
                entries = self._store.streams.read(stream, after)
                after += len(entries)
                yield entries
                del entries  # an idle stream should not hold a whole game in memory
                while not moved.wait(HEARTBEAT_SECONDS):
                    yield ()

    def _documents(
        self, game: str, player: str | None, invite: str | None, *more: str
    ) -> list[Any]:
        [documents] = self._projector.read([stream_of(game)], "board", *more)
        if not documents:
            raise not_found()
        board = documents[0]
        self._games.admit(game, board["visibility"], bool(seats_of(board, player)), invite)
        return documents
