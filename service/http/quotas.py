"""How much one player may start. A repeat of a request that succeeded is never refused."""

from collections.abc import Iterator
from contextlib import contextmanager
from threading import Lock

from cachetools import LRUCache
from flask import current_app

from domain.messages import Refusal
from projections import listings
from service.caller import Caller
from service.http.allowance import DAY, MINUTE, Allowance
from service.stream_names import game_stream
from service.wiring import Velodrome

MOST_GAMES = 1000
MOST_A_DAY = {"game": 500, "tournament": 100}  # imported, and set up


class Quotas:
    def __init__(self, velodrome: Velodrome) -> None:
        self._velodrome, self._lock = velodrome, Lock()
        self._chosen = LRUCache[str, bool](50_000)
        self.today = Allowance(DAY, velodrome.now)

    def is_full(self, player: str) -> bool:
        """By the player's lists, which are a moment behind the games."""
        lists = listings.my_turn(player), listings.my_live(player)
        if sum(map(self._velodrome.store.views.size, lists)) < MOST_GAMES:
            return False
        reading = self._velodrome.reading
        games = {game for name in lists for game in reading.listed(name, 10 * MOST_GAMES)}
        return self._count_chosen(games) >= MOST_GAMES

    def has_seat(self, caller: Caller, game: str) -> bool:
        """Or had one by this very request."""
        found = self._velodrome.games.tables.find(game_stream(game))
        if not found:
            return False
        repeat = caller.receipt and caller.receipt.key in found.receipts
        return bool(repeat or found.state.seats_of(caller.player))

    def is_repeat(self, caller: Caller, kind: str) -> bool:
        streams = self._velodrome.store.streams
        return bool(caller.receipt and streams.read(f"{kind}:{caller.new_id()}", 0, 1))

    def _count_chosen(self, games: set[str]) -> int:
        """Any admin can seat a player in a tournament's games, so those use up nothing."""
        with self._lock:
            chosen = {game: self._chosen[game] for game in games if game in self._chosen}
        boards = self._velodrome.reading.boards(list(games - chosen.keys()))
        learnt = {game: not board["tournament"] for game, board in boards.items()}
        with self._lock:
            self._chosen.update(learnt)
        return sum((chosen | learnt).values())


def require_room(caller: Caller, game: str | None = None) -> None:
    """Before the caller sits down at `game`, or at a new one."""
    quotas: Quotas | None = current_app.extensions.get("quotas")
    if (
        quotas
        and quotas.is_full(caller.player)
        and not quotas.has_seat(caller, game or caller.new_id())
    ):
        refusal = Refusal(
            "rate_limited",
            "You have {most} games open or running. Finish or leave one.",
            most=MOST_GAMES,
        )
        raise refusal.with_facts(retry_after=MINUTE)


@contextmanager
def one_more_today(caller: Caller, kind: str) -> Iterator[None]:
    """Around the making of a stream of this kind. An attempt that fails uses up nothing."""
    quotas: Quotas | None = current_app.extensions.get("quotas")
    if not quotas or quotas.is_repeat(caller, kind):
        yield
        return
    who = f"{kind} {caller.player}"
    quotas.today.take(who, MOST_A_DAY[kind])
    try:
        yield
    except Exception:
        quotas.today.give_back(who)
        raise
