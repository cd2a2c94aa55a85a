"""Booking holidays, and recording outages."""

import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from domain import pauses
from domain.events import Event
from domain.log import Cause, Entry, numbered
from domain.pauses import Pauses
from domain.spans import Span
from service.eventstore.repository import Repository
from service.features.clocks.queries import ClockQueries
from service.features.clocks.store import HEARTBEAT, OUTAGES, holidays_of
from service.runtime.clock import Now
from service.storage.connection import STORAGE_ERRORS
from service.storage.hashes import Hashes
from service.storage.signals import Signals

BEAT_SECONDS = 0.5


class ClockCommands:
    def __init__(
        self, repository: Repository[Pauses], clocks: ClockQueries, hashes: Hashes, now: Now
    ) -> None:
        self._repository, self._clocks, self._hashes, self._now = repository, clocks, hashes, now

    def beat(self) -> None:
        """The server is up while some web process can write to Redis. This shows that it can."""
        now = self._now()
        for span in self._clocks.unrecorded_outages():
            self._execute(OUTAGES, lambda _: pauses.ServerWasDown(*span), "note_outage")  # noqa: B023
        self._hashes.put(HEARTBEAT, {"at": str(now)})

    def keep_beating(self, signals: Signals) -> None:
        """Until the process begins to shut down, after which it takes no moves."""
        while not signals.closed:
            with suppress(*STORAGE_ERRORS):
                self.beat()
            time.sleep(BEAT_SECONDS)

    def book_holiday(self, player: str, wanted: Span) -> None:
        rule = partial(pauses.book_holiday, wanted=wanted)
        self._execute(holidays_of(player), rule, "book_holiday", player)

    def end_holiday(self, player: str, start: int) -> None:
        rule = partial(pauses.end_holiday, start=start, now=self._now())
        self._execute(holidays_of(player), rule, "end_holiday", player)

    def _execute(
        self, stream: str, rule: Callable[[Pauses], Event], command: str, by: str | None = None
    ) -> None:
        def decide(state: Pauses | None) -> list[Entry]:
            state = state or Pauses()
            return numbered(Cause({"type": command}, by), [rule(state)], state.version, self._now())

        self._repository.execute(stream, decide)
