"""Reading games from their views."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from cachetools import FIFOCache

from domain.events import Json
from domain.log import Entry
from domain.messages import not_found
from domain.table.state import Table
from projections import listings
from projections.board import awaits, board_view, is_theirs, on_public_record, seats_of
from projections.timeline import Timeline
from service.bookmarks import Bookmark, cut_page
from service.play.games import Games
from service.play.timelines import Timelines
from service.projector import Projector
from service.storage.store import Store
from service.stream_names import game_stream, id_of


class Page(NamedTuple):
    boards: dict[str, Json]
    next: Bookmark | None


class Search(NamedTuple):
    """What is wanted from the archive. None is any."""

    player: str | None = None
    game: str | None = None
    mode: str | None = None
    since: int = 0  # finished at or after
    until: int = 2**53  # and before


class Reading:
    def __init__(self, store: Store, games: Games, projector: Projector) -> None:
        self._store, self._games, self._projector = store, games, projector
        self._timelines = Timelines(store.streams)
        self._terrains = FIFOCache[str, Json](64)  # imported games may each bring their own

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
        return board_view(self.tables(game, [version])[0])

    def timeline(self, game: str) -> Timeline:
        """Like `tables` and `events`, for a reader whom `board` has admitted."""
        return self._timelines.load(game_stream(game)).state

    def tables(self, game: str, versions: Iterable[int]) -> list[Table]:
        return list(self._timelines.tables(game_stream(game), versions))

    def boards(self, games: Sequence[str]) -> dict[str, Json]:
        """For lists: each board has only its terrain's digest."""
        found = self._projector.read([game_stream(game) for game in games], "board")
        return {game: each[0] for game, each in zip(games, found, strict=True) if each}

    def listed(self, name: str, limit: int) -> list[str]:
        return [id_of(stream) for _, stream in self._store.views.listed(name, limit)]

    def page(
        self, name: str, limit: int, after: Bookmark | None, belongs: Callable[[Json], bool]
    ) -> Page:
        """Part of a list, newest first. A list may lag, so each game is asked if it `belongs`."""
        before = after.on_list(game_stream) if after else None
        return self._page_of(self._store.views.listed(name, limit + 1, before), limit, belongs)

    def archive(self, search: Search, limit: int, after: Bookmark | None) -> Page:
        def belongs(board: Json) -> bool:
            seated = not search.player or bool(seats_of(board, search.player))
            return seated and on_public_record(board)

        end = (search.until, "")
        before = min(end, after.on_list(game_stream)) if after else end
        found = [
            (rank, stream)
            for shelf in listings.shelves(search.player, search.game, search.mode)
            for rank, stream in self._store.views.listed(shelf, limit + 1, before)
            if rank >= search.since
        ]
        return self._page_of(sorted(found, reverse=True), limit, belongs)

    def _page_of(
        self, found: Sequence[tuple[int, str]], limit: int, belongs: Callable[[Json], bool]
    ) -> Page:
        games, bookmark = cut_page(found, limit)
        kept = {game: board for game, board in self.boards(games).items() if belongs(board)}
        return Page(kept, bookmark)

    def lobby(self, status: str, game: str | None, limit: int, after: Bookmark | None) -> Page:
        def belongs(board: Json) -> bool:
            return bool(board["status"] == status and board["visibility"] == "public")

        return self.page(listings.lobby(status, game), limit, after, belongs)

    def finished_by(
        self, player: str, reader: str | None, limit: int, after: Bookmark | None
    ) -> Page:
        if player != reader:
            return self.archive(Search(player), limit, after)
        name = listings.my_past(player)
        return self.page(name, limit, after, lambda board: is_theirs(board, player))

    def awaiting(self, player: str, limit: int) -> dict[str, Json]:
        """The games that need a move or an answer from the player, the longest wait first."""
        lists = listings.my_turn(player), listings.my_calls(player)
        streams = self._store.views.lowest(lists, limit)
        boards = self.boards([id_of(stream) for stream in dict.fromkeys(streams)])
        return {game: board for game, board in boards.items() if awaits(board, player)}

    def games_of(self, player: str, limit: int) -> dict[str, Json]:
        """Those that wait on the player, longest first; then other live ones; then past ones."""
        games = [
            *map(id_of, self._store.views.lowest([listings.my_turn(player)], limit)),
            *self.listed(listings.my_live(player), limit),
            *self.listed(listings.my_past(player), limit),
        ]
        boards = self.boards(list(dict.fromkeys(games))[:limit])
        return {game: board for game, board in boards.items() if is_theirs(board, player)}

    def events(self, game: str, after: int, limit: int) -> list[Entry]:
        return self._store.streams.read(game_stream(game), after, limit)

    def follow(self, stream: str, after: int) -> Iterator[Iterable[Entry]]:
        """Entries as they are stored. An empty batch is a heartbeat."""
        for changed in self._store.signals.changes(stream):
            entries = self._store.streams.read(stream, after) if changed else []
            after += len(entries)
            yield entries
            del entries  # an idle stream should not hold a whole game in memory

    def _documents(
        self, game: str, player: str | None, invite: str | None, *more: str
    ) -> list[Any]:
        [documents] = self._projector.read([game_stream(game)], "board", *more)
        if not documents:
            raise not_found()
        board = documents[0]
        if board["deleted"]:
            raise not_found()
        belongs = bool(seats_of(board, player)) or player in board["invited"]
        self._games.admit(game, board["visibility"], belongs, invite)
        return [board | {"terrain": self._terrain(game, board["terrain"])}, *documents[1:]]

    def _terrain(self, game: str, digest: str) -> Json:
        if (terrain := self._terrains.get(digest)) is None:
            [created] = self.events(game, after=0, limit=1)
            terrain = self._terrains[digest] = vars(created.event)["terrain"]
        return terrain
