"""The delivery queue sends what waits for one address, and decides when to try again."""

import time
from datetime import datetime
from typing import NamedTuple, Protocol

from service.outbound.attempt import Failure
from service.runtime.clock import Now
from service.runtime.signer import Signer
from service.storage.cache import Cache

RETRY_SECONDS = (30, 120, 600, 3600, 4 * 3600)
MOST_TRIES = len(RETRY_SECONDS) + 1
# After either, the worker turns to other addresses, and comes back to this one.
MOST_AT_ONCE, SECONDS_AT_ONCE = 5, 1

_PERMANENT_HTTP = {301, 308, *range(400, 500)} - {408, 425, 429}
_PERMANENT_SMTP = range(500, 600)


class Delivery(NamedTuple):
    topic: str
    sequence: int  # Later deliveries on a topic have higher numbers.
    tries: int  # The count includes this try.


class Attempt(NamedTuple):
    at: int
    failure: Failure | None = None
    retry_at: int | None = None  # It is None if the delivery was made, or is given up.


class Sender(Protocol):
    """A sender keeps what waits for one address, and words it when it is sent."""

    def take(self, now: int) -> Delivery | None:
        """Return the next delivery, if one is due."""

    def send(self, delivery: Delivery) -> bool:
        """Send a delivery, or raise a Failure. Return False if it is no longer wanted."""

    def settle(self, delivery: Delivery, attempt: Attempt | None) -> None:
        """Record how it went. None means that nothing was sent."""


class Drained(NamedTuple):
    failed: bool
    busy_until: int  # The receiver asked for nothing more before this time.


class DeliveryQueue:
    def __init__(self, cache: Cache, signer: Signer, now: Now) -> None:
        self._cache, self._signer, self._now = cache, signer, now

    def drain(self, sender: Sender, address: str) -> Drained:
        """Send a few of the deliveries that are due, stopping at the first failure."""
        busy = self._cache.get(self._busy_key(address), int) or 0
        stop, sent = time.monotonic() + SECONDS_AT_ONCE, 0
        while busy <= self._now() and sent < MOST_AT_ONCE and time.monotonic() < stop:
            if not (delivery := sender.take(self._now())):
                break
            attempt, sent = self._attempt(sender, delivery), sent + 1
            sender.settle(delivery, attempt)
            if attempt and attempt.failure:
                if attempt.failure.retry_after:
                    busy = _busy_until(attempt.failure, attempt.at)
                    self._cache.put(self._busy_key(address), busy, RETRY_SECONDS[-1])
                return Drained(True, busy)
        return Drained(False, busy)

    def forget_busy(self, address: str) -> None:
        self._cache.put(self._busy_key(address), 0, 1)

    def _attempt(self, sender: Sender, delivery: Delivery) -> Attempt | None:
        # It gets past its last try only if every try so far has killed its worker.
        if delivery.tries > MOST_TRIES:
            return None
        try:
            return Attempt(self._now()) if sender.send(delivery) else None
        except Failure as failure:
            return Attempt(self._now(), failure, _next_try(failure, delivery.tries, self._now()))

    def _busy_key(self, address: str) -> str:
        """Name the key of one address, so that its Retry-After holds back nothing elsewhere."""
        return f"busy:{self._signer.sign('busy', address)}"


def is_permanent(failure: Failure) -> bool:
    """Say whether to give up. A failed login is never permanent, since the host can mend it."""
    permanent = _PERMANENT_SMTP if failure.smtp else _PERMANENT_HTTP
    refused = failure.code == "refused" and failure.status in permanent
    return refused or failure.code in ("bad_url", "private_address")


def _next_try(failure: Failure, tries: int, now: int) -> int | None:
    """Return when to try again after this many tries, or None to give up."""
    if is_permanent(failure) or tries >= MOST_TRIES:
        return None
    return max(now + RETRY_SECONDS[tries - 1] * 1000, _busy_until(failure, now))


def _busy_until(failure: Failure, now: int) -> int:
    """Return the time that Retry-After names, but no further off than our longest wait."""
    asked = failure.retry_after or 0
    seconds = asked.timestamp() - now / 1000 if isinstance(asked, datetime) else asked
    return now + round(min(seconds, RETRY_SECONDS[-1]) * 1000)
