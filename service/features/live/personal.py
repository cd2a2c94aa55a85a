"""One stream for a person: all that needs them, in any game or tournament."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Annotated

from cachetools import FIFOCache
from msgspec import UNSET, UnsetType

from projections import listings
from projections.board import Board
from projections.tournament import rounds_of
from projections.views import View, about
from service.eventstore.streams import id_of, only
from service.features.games.queries import MOST_WAITING, GameQueries
from service.features.tournaments.queries import TournamentQueries
from service.runtime.clock import Now
from service.storage.signals import Signals

CHANGED = "changed"  # for pages, which show more than what needs an answer
_LAG = 5000  # what happened this long before a stream opened may not have reached the lists yet
_CALLS = {
    "challenge": "challenged",
    "rematch": "challenged",
    "move": "your_turn",
    "takeback": "takeback",
    "reclaim": "timed_out",
}
_ENDS = {"finished": "game_over", "cancelled": "game_cancelled"}


class News(View, frozen=True):
    type: str
    game: str | UnsetType = UNSET
    version: Annotated[int | UnsetType, about("Of the game.")] = UNSET
    tournament: str | UnsetType = UNSET
    round: int | UnsetType = UNSET


@dataclass(frozen=True)
class PersonalStreams:
    _signals: Signals
    _games: GameQueries
    _tournaments: TournamentQueries
    _now: Now

    def follow(self, player: str) -> Iterator[list[News]]:
        """It begins with all that waits. An empty batch is a heartbeat."""
        told = _Told(player, self._now())
        lists = listings.my_turn, listings.my_calls, listings.my_live, listings.my_past, rounds_of
        for streams in self._signals.places(*(each(player) for each in lists)):
            yield self._news(told, streams)

    def _news(self, told: "_Told", streams: set[str] | None) -> list[News]:
        if streams is None:
            boards = self._games.awaiting(told.player, MOST_WAITING)
            boards |= self._games.boards([game for game in told.live if game not in boards])
        else:
            boards = self._games.boards([*map(id_of, only("game", streams))]) if streams else {}
        news = [each for game, board in boards.items() for each in told.about(game, board)]
        for tournament in map(id_of, only("tournament", streams or ())):
            t = self._tournaments.overviews([tournament])[tournament]
            if t.status == "finished":
                news.append(News("tournament_over", tournament=tournament))
            elif not t.held and self._tournaments.is_playing(told.player, tournament):
                news.append(News("round_published", tournament=tournament, round=t.round))
        return news


@dataclass
class _Told:
    """A board may be newer than its signal, so the next signal can find nothing new."""

    player: str
    since: int
    live: dict[str, tuple[int, str, str | None]] = field(default_factory=dict)
    ended: FIFOCache[str, None] | None = None

    def about(self, game: str, board: Board) -> list[News]:
        return [News(kind, game, board.version) for kind in self._kinds(game, board)]

    def _kinds(self, game: str, board: Board) -> list[str]:
        version, status, call = self.live.pop(game, (0, "open", None))
        if end := _ENDS.get(board.status):
            self.ended = self.ended or FIFOCache(50)
            old = game in self.ended or board.imported or board.updated_at < self.since - _LAG
            self.ended[game] = None
            return [] if old else [end]
        if self.player not in (*board.players, *board.kept):  # they have lost their seat
            return [CHANGED]
        now = _CALLS.get(board.awaits(self.player) or "")
        self.live[game] = board.version, board.status, now
        started = status == "open" and (board.started_at or 0) >= self.since
        kinds = ["game_started"] if started and self.player in board.players else []
        if now and (now != call or (now == "your_turn" and version != board.version)):
            kinds.append(now)
        return kinds or [CHANGED]
