from threading import Lock

from cachetools import LRUCache

from domain.messages import Refusal
from projections import listings
from service.eventstore.idempotency import Caller
from service.eventstore.views import ViewStore
from service.features.games.queries import GameQueries
from service.features.games.store import Tables
from service.http.limits import MINUTE, Rate
from service.settings import Settings

MOST_GAMES = 1000
NEW_GAMES = Rate("new-games", MINUTE, player=600)


class GameQuota:
    def __init__(
        self, tables: Tables, games: GameQueries, views: ViewStore, settings: Settings
    ) -> None:
        self._tables, self._games, self._views = tables, games, views
        self._enabled, self._lock = settings.rate_limits, Lock()
        self._counts = LRUCache[str, bool](50_000)  # It says of each game whether it counts.

    def require_room(self, caller: Caller, game: str | None = None) -> None:
        """Refuse a caller with too many games a seat at `game`, or at a new one."""
        full = self._enabled and self._is_full(caller.id)
        if full and not self._has_seat(caller, game or caller.new_id()):
            raise Refusal(
                "rate_limited",
                "You have {most} games open or running. Finish or leave one.",
                most=MOST_GAMES,
            ).with_facts(retry_after=MINUTE)

    def _is_full(self, player: str) -> bool:
        """Judge by the player's lists, which are a moment behind the games."""
        lists = listings.my_turn(player), listings.my_live(player)
        if sum(map(self._views.size, lists)) < MOST_GAMES:
            return False
        games = {game for name in lists for game in self._games.listed(name, 10 * MOST_GAMES)}
        with self._lock:
            known = {game: self._counts[game] for game in games if game in self._counts}
        # Any admin can seat a player in a tournament's games, so those don't count.
        overviews = self._games.overviews(list(games - known.keys()))
        learnt = {game: not overview.tournament for game, overview in overviews.items()}
        with self._lock:
            self._counts.update(learnt)
        return sum((known | learnt).values()) >= MOST_GAMES

    def _has_seat(self, caller: Caller, game: str) -> bool:
        """Return whether the caller has a seat or repeats a request, which is never refused."""
        found = self._tables.replayer.find(Tables.stream(game))
        repeat = found and caller.idempotency and caller.idempotency.key in found.answered
        return bool(repeat or (found and found.state.seats_of(caller.id)))
