"""Reading games from their stored views."""

from collections.abc import Callable, Sequence

from cachetools import FIFOCache
from msgspec.structs import replace

from domain.events import Json
from domain.log import Entry
from domain.messages import not_found
from projections import listings
from projections.board import Board
from projections.game import BOARD, HISTORY, TRAIL
from projections.history import Line
from service.eventstore.outbox import Outbox
from service.eventstore.projector import Projector
from service.eventstore.queues import VIEWS
from service.eventstore.streams import Streams, id_of, only
from service.eventstore.views import ViewStore
from service.features.games.invites import is_replay_key, replay_key_of, require_invite
from service.features.games.store import game_stream
from service.runtime.signer import Signer

MOST_WAITING = 2000  # games that are looked at for one player
MOST_BEHIND = 500  # games that are looked at because the lists may lack them


class GameQueries:
    def __init__(
        self,
        projector: Projector,
        streams: Streams,
        views: ViewStore,
        outbox: Outbox,
        signer: Signer,
        is_moderator: Callable[[str], bool],
    ) -> None:
        self._projector, self._streams, self._views = projector, streams, views
        self._outbox, self._signer, self._is_moderator = outbox, signer, is_moderator
        self._terrains = FIFOCache[str, Json](64)  # imported games may each bring their own

    def board(
        self, game: str, player: str | None, invite: str | None = None, key: str | None = None
    ) -> Board:
        """The game, if the player may see it. Only a replay's routes pass its `key`."""
        board = self.boards([game]).get(game)
        if not board or board.deleted:
            raise not_found()
        belongs = player and (board.belongs_to(player) or player in board.kept)
        if board.hidden and not belongs:
            if not (player and self._is_moderator(player)):
                raise not_found()
        elif board.visibility == "private" and not (
            belongs or is_replay_key(game, key, self._signer)
        ):
            require_invite(game, invite, self._signer)
        board.rules.require_installed()
        return replace(board, terrain=self._terrain(game, board.terrain_digest))

    def replay_key(self, game: str, board: Board) -> str | None:
        return replay_key_of(game, self._signer) if board.visibility == "private" else None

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

    def open_between(self, one: str, other: str) -> list[str]:
        """The games not yet begun that one of two players has opened, with a seat for the other."""
        lists = listings.my_live(one), listings.my_calls(one)
        listed = (game for name in lists for game in self.listed(name, MOST_WAITING))
        boards = self.boards(list({*self._behind(), *listed}))
        return [
            game
            for game, board in boards.items()
            if board.status == "open"
            and board.host in (one, other)
            and {one, other} <= {*board.players, *board.kept}
        ]

    def having_been_in(self, name: str, marks: set[int]) -> list[str]:
        """The running games between people that have been in any of these positions."""
        behind, contested = self._behind(), listings.contested(name)
        games = {*behind, *self.listed(contested, self._views.size(contested) + 1)}
        found = self._projector.read([*map(game_stream, games)], TRAIL).items()
        return sorted(id_of(stream) for stream, each in found if not marks.isdisjoint(each[TRAIL]))

    def _behind(self) -> list[str]:
        """The games whose places on the lists may be out of date. Read this before any list."""
        return [*map(id_of, only("game", self._outbox.pending(VIEWS))[:MOST_BEHIND])]

    def _terrain(self, game: str, digest: str) -> Json:
        """A player's board has no digest, and is read each time, since it may have been removed."""
        if not digest or (terrain := self._terrains.get(digest)) is None:
            [created] = self.events(game, after=0, limit=1)
            terrain = self._terrains[digest] = vars(created.event)["terrain"]
        return terrain
