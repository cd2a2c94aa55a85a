"""A player's own stream tells of all that needs them, in any game or tournament."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Annotated

from cachetools import FIFOCache
from msgspec import UNSET, UnsetType

from projections import listings
from projections.overview import GameOverview
from projections.tournament import rounds_of
from projections.views import View, about
from service.eventstore.streams import id_of, only
from service.features.games.queries import MOST_WAITING, GameQueries
from service.features.games.store import Tables
from service.features.tournaments.queries import TournamentQueries
from service.features.tournaments.store import Tournaments
from service.runtime.clock import Now
from service.storage.signals import Signals

CHANGED = "changed"  # Pages need this, since they show more than what awaits an answer.
_LAG = 5000  # The lists may lack what happened this many milliseconds before a stream opened.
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
    version: Annotated[int | UnsetType, about("The game's version.")] = UNSET
    tournament: str | UnsetType = UNSET
    round: int | UnsetType = UNSET


@dataclass(frozen=True)
class PersonalStreams:
    _signals: Signals
    _games: GameQueries
    _tournaments: TournamentQueries
    _now: Now

    def follow(self, player: str) -> Iterator[list[News]]:
        """Yield batches of news, beginning with all that waits. An empty one is a heartbeat."""
        told = _Told(player, self._now())
        lists = listings.my_turn, listings.my_calls, listings.my_live, listings.my_past, rounds_of
        for streams in self._signals.places(*(each(player) for each in lists)):
            yield self._news(told, streams)

    def _news(self, told: "_Told", streams: set[str] | None) -> list[News]:
        if streams is None:
            overviews = self._games.awaiting(told.player, MOST_WAITING)
            others = [game for game in told.live if game not in overviews]
            overviews |= self._games.overviews(others)
        else:
            games = [*map(id_of, only(Tables.kind, streams))]
            overviews = self._games.overviews(games) if games else {}
        news = [each for game, overview in overviews.items() for each in told.about(game, overview)]
        for tournament in map(id_of, only(Tournaments.kind, streams or ())):
            t = self._tournaments.overviews([tournament])[tournament]
            if t.status == "finished":
                news.append(News("tournament_over", tournament=tournament))
            elif not t.held and self._tournaments.is_playing(told.player, tournament):
                news.append(News("round_published", tournament=tournament, round=t.round))
        return news


@dataclass
class _Told:
    """This remembers what a player was told, since a later signal may bring nothing new."""

    player: str
    since: int
    live: dict[str, tuple[int, str, str | None]] = field(default_factory=dict)
    ended: FIFOCache[str, None] | None = None

    def about(self, game: str, overview: GameOverview) -> list[News]:
        return [News(kind, game, overview.version) for kind in self._kinds(game, overview)]

    def _kinds(self, game: str, overview: GameOverview) -> list[str]:
        turn, status, call = self.live.pop(game, (0, "open", None))
        if end := _ENDS.get(overview.status):
            self.ended = self.ended or FIFOCache(50)
            old = game in self.ended or overview.imported or overview.updated_at < self.since - _LAG
            self.ended[game] = None
            return [] if old else [end]
        if self.player not in (*overview.players, *overview.kept):  # They have lost their seat.
            return [CHANGED]
        now = _CALLS.get(overview.awaits(self.player) or "")
        # Where seats move at once, a rival's move begins no new turn of mine.
        called = (overview.called.get(seat, 0) for seat in overview.seats_of(self.player))
        this_turn = max(called, default=0) if overview.rules.movers else overview.version
        self.live[game] = this_turn, overview.status, now
        started = status == "open" and (overview.started_at or 0) >= self.since
        kinds = ["game_started"] if started and self.player in overview.players else []
        if now and (now != call or (now == "your_turn" and turn != this_turn)):
            kinds.append(now)
        return kinds or [CHANGED]
