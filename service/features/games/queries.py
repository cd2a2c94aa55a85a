"""Reading games from their stored views."""

from collections.abc import Sequence

from cachetools import FIFOCache
from msgspec.structs import replace

from domain.events import Json
from domain.log import Entry
from domain.messages import not_found
from projections import listings
from projections.board import Board
from projections.game import BOARD, HISTORY
from projections.history import Line
from service.eventstore.projector import Projector
from service.eventstore.streams import Streams, id_of
from service.eventstore.views import ViewStore
from service.features.games.invites import require_invite
from service.features.games.store import game_stream
from service.runtime.signer import Signer

MOST_WAITING = 2000  # games that are looked at for one player


class GameQueries:
    def __init__(
        self, projector: Projector, streams: Streams, views: ViewStore, signer: Signer
    ) -> None:
        self._projector, self._streams, self._views = projector, streams, views
        self._signer = signer
        self._terrains = FIFOCache[str, Json](64)  # imported games may each bring their own

    def board(self, game: str, player: str | None, invite: str | None = None) -> Board:
        """If the player may see it."""
        board = self.boards([game]).get(game)
        if not board or board.deleted:
            raise not_found()
        belongs = player and (board.belongs_to(player) or player in board.kept)
        if board.hidden and not belongs:
            raise not_found()
        if board.visibility == "private" and not belongs:
            require_invite(game, invite, self._signer)
        board.rules.require_installed()
        return replace(board, terrain=self._terrain(game, board.terrain_digest))

    def history(self, game: str, board: Board) -> list[Line]:
        """Up to the board's version, though the game may have moved since that was read."""
        [found] = self._projector.read([game_stream(game)], HISTORY).values()
        return [line for line in found[HISTORY] if line.version <= board.version]

    def events(self, game: str, after: int, limit: int) -> list[Entry]:
        return self._streams.read(game_stream(game), after, limit)

    def boards(self, games: Sequence[str]) -> dict[str, Board]:
        """For lists. These have no terrain, and nobody's access is checked."""
        found = self._projector.read([game_stream(game) for game in games], BOARD)
        return {id_of(stream): documents[BOARD] for stream, documents in found.items()}

    def listed(self, name: str, limit: int) -> list[str]:
        return [id_of(stream) for _, stream in self._views.listed(name, limit)]

    def awaiting(self, player: str, limit: int) -> dict[str, Board]:
        """The games that need a move or an answer from the player, the longest wait first."""
        streams = self._views.lowest([listings.my_turn(player), listings.my_calls(player)], limit)
        boards = self.boards([id_of(stream) for stream in dict.fromkeys(streams)])
        return {game: board for game, board in boards.items() if board.awaits(player)}

    def count_awaiting(self, player: str) -> int:
        """By the lists, which are a moment behind."""
        return sum(self._views.size(each(player)) for each in (listings.my_turn, listings.my_calls))

    def challenging(self, player: str) -> dict[str, Board]:
        """The games that hold a seat for the player, oldest first."""
        streams = self._views.lowest([listings.my_calls(player)], MOST_WAITING)
        boards = self.boards([*map(id_of, streams)])
        return {game: board for game, board in boards.items() if player in board.invited}

    def games_of(self, player: str, limit: int) -> dict[str, Board]:
        """Those that wait on the player, longest first; then other live ones; then past ones."""
        games = [
            *map(id_of, self._views.lowest([listings.my_turn(player)], limit)),
            *self.listed(listings.my_live(player), limit),
            *self.listed(listings.my_past(player), limit),
        ]
        boards = self.boards(list(dict.fromkeys(games))[:limit])
        return {game: board for game, board in boards.items() if board.belongs_to(player)}

    def _terrain(self, game: str, digest: str) -> Json:
        if (terrain := self._terrains.get(digest)) is None:
            [created] = self.events(game, after=0, limit=1)
            terrain = self._terrains[digest] = vars(created.event)["terrain"]
        return terrain
