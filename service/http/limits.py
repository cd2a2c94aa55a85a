"""Limit request rates and open event streams. docs/hosts/limits.md lists the limits."""

import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from math import ceil
from threading import Lock
from typing import NamedTuple

from flask import Response, request
from limits import RateLimitItem, RateLimitItemPerSecond
from limits.strategies import FixedWindowRateLimiter

from domain.messages import Refusal
from service.eventstore.streams import Streams
from service.http.addresses import origin, read_proxies
from service.http.counters import Counters
from service.runtime.clock import wall_clock
from service.runtime.signer import Signer
from service.settings import Settings
from service.storage.connection import Client, shared_counts
from service.storage.signals import HEARTBEAT_SECONDS

MINUTE, HOUR, DAY = 60, 3600, 86_400


class Rate(NamedTuple):
    """A rate allows so many requests in a window that opens with the first. Routes may share one.

    A signed-in player counts alone, if there is a number for players. Else the address counts.
    """

    name: str
    seconds: int
    player: int | None = None
    address: int | None = None
    shared: bool = False  # It is counted in Redis, which syncs each write, so keep this rare.
    by: Callable[[], str] | None = None  # This names what to count in place of the address.


# A whole hall may share one address.
EVERY_REQUEST = Rate("requests", MINUTE, player=18_000, address=18_000)
UPLOADS = Rate("uploads", MINUTE, player=60)
STREAMS = Rate("streams", 0, player=1000, address=2000)  # This counts those that are open at once.


class RateLimiter:
    def __init__(self, settings: Settings, client: Client, signer: Signer, store: Streams) -> None:
        shared = shared_counts(client, settings.redis_url)
        self.enabled, self._proxies = settings.rate_limits, read_proxies(settings.proxies)
        self._shared, self._own = map(FixedWindowRateLimiter, (shared, Counters()))
        self._signer, self._streams, self._lock = signer, Counter[str](), Lock()
        self._exists = store.exists

    def count(self, rates: tuple[Rate, ...], player: str | None) -> None:
        for rate in (EVERY_REQUEST, *rates):
            if counted := self._counted_as(rate, player):
                limiter, item, who = self._window(rate, *counted)
                if not limiter.hit(item, who) and not self._cleared_if_misdated(rate, item, who):
                    raise _too_soon(limiter, item, who)

    def creating(self, stream: str, rate: Rate, player: str) -> AbstractContextManager[None]:
        """Count a new stream against a quota. A repeat is free."""
        return nullcontext() if self.enabled and self._exists(stream) else self.quota(rate, player)

    @contextmanager
    def quota(self, rate: Rate, player: str) -> Iterator[None]:
        """Count whatever the block does, or refuse it. An attempt that fails is free."""
        if not self.enabled:
            yield
            return
        limiter, item, who = self._window(rate, player, rate.player or 0)
        if not limiter.test(item, who) and not self._cleared_if_misdated(rate, item, who):
            raise _too_soon(limiter, item, who)
        yield
        limiter.hit(item, who)

    def spend(self, rate: Rate, now: int, *who: str) -> int:
        """Count one for each of these, or return the seconds until there is room for all.

        The windows follow the calendar, as a day in UTC does. This holds even with rate limits
        off, and outside a request.
        """
        number, past = divmod(now // 1000, rate.seconds)
        windows = [self._window(rate, f"{number} {each}", rate.player or 0) for each in who]
        room = all(limiter.test(item, each) for limiter, item, each in windows)
        spent = room and all(limiter.hit(item, each) for limiter, item, each in windows)
        return 0 if spent else rate.seconds - past

    def hold(self, stream: Response, player: str | None) -> None:
        """Count an event stream for as long as it is open."""
        who, most = self._counted_as(STREAMS, player) or ("", 0)
        with self._lock:
            if self._streams[who] >= most:
                refusal = Refusal(
                    "rate_limited", "You have {most} event streams open. Close one.", most=most
                )
                raise refusal.with_facts(retry_after=HEARTBEAT_SECONDS)
            self._streams[who] += 1

        @stream.call_on_close
        def release() -> None:
            with self._lock:
                self._streams[who] -= 1
                if not self._streams[who]:
                    del self._streams[who]

    def _cleared_if_misdated(self, rate: Rate, item: RateLimitItem, who: str) -> bool:
        """End a window that Redis opened under a later date, since it would last until then."""
        latest = wall_clock() / 1000 + rate.seconds + MINUTE
        if misdated := rate.shared and self._shared.get_window_stats(item, who).reset_time > latest:
            self._shared.clear(item, who)
        return misdated

    def _counted_as(self, rate: Rate, player: str | None) -> tuple[str, int] | None:
        if rate.player and player:
            return player, rate.player
        if not rate.address:
            return None  # The route itself turns away whoever is not signed in.
        if rate.by:
            return rate.by(), rate.address
        forwarded_for = request.headers.get("X-Forwarded-For", "")
        return origin(request.remote_addr or "", forwarded_for, self._proxies), rate.address

    def _window(
        self, rate: Rate, who: str, most: int
    ) -> tuple[FixedWindowRateLimiter, RateLimitItem, str]:
        item = RateLimitItemPerSecond(most, rate.seconds, rate.name)
        if rate.shared:  # The key is hashed, so that no name or address is written to disk.
            return self._shared, item, self._signer.sign("rate", who)
        return self._own, item, who


def _too_soon(limiter: FixedWindowRateLimiter, item: RateLimitItem, who: str) -> Refusal:
    left = limiter.get_window_stats(item, who).reset_time - time.time()
    seconds = max(1, min(ceil(left), item.get_expiry()))
    minutes = ceil(seconds / MINUTE)
    refusal = Refusal("rate_limited", "Too many tries. Try again in {n} min.", n=minutes)
    return refusal.with_facts(retry_after=seconds)
