"""Booking holidays, and recording outages."""

import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from domain import pauses
from domain.catalogue import GAMES
from domain.events import Event
from domain.log import Cause, Entry, numbered
from domain.pauses import Pauses
from domain.spans import Span
from service.eventstore.repository import Repository
from service.features.clocks.queries import LONGEST_SILENCE, ClockQueries
from service.features.clocks.store import HEARTBEAT, OUTAGES, heartbeat_of, holidays_of
from service.runtime.clock import Now
from service.storage.connection import STORAGE_ERRORS
from service.storage.hashes import Hashes
from service.storage.host import HostNotes
from service.storage.signals import Signals

BEAT_SECONDS = 0.5


class ClockCommands:
    def __init__(
        self, repository: Repository[Pauses], clocks: ClockQueries, hashes: Hashes, now: Now
    ) -> None:
        self._repository, self._clocks, self._hashes, self._now = repository, clocks, hashes, now
        self._written = 0  # the heartbeat that this process wrote last
        self._watched = (0, 0)  # a heartbeat that lies in the future, and when it was first seen

    def beat(self) -> None:
        """The server is up while some web process can write to Redis. This shows that it can."""
        now = self._now()
        beats = {field: int(at) for field, at in self._hashes.read(HEARTBEAT).items()}
        last = beats.get("at", now)
        if last > self._now() + LONGEST_SILENCE and not self._is_abandoned(last):
            return  # A process whose clock is ahead of ours is keeping the heartbeat.
        latest = max([last, *(span.end for span in self._clocks.outages().spans)])
        if latest > self._now() + LONGEST_SILENCE:
            self._record(pauses.DateWasSetBack(latest, now))
            HostNotes(self._hashes).note(jumped_at=now, jumped_by=now - latest)
            self._hashes.put(HEARTBEAT, {field: str(min(at, now)) for field, at in beats.items()})
            last = min(last, now)
        if now - last > LONGEST_SILENCE:
            self._record(pauses.ServerWasDown(last, now))
        packages = {game: heartbeat_of(game) for game, rules in GAMES.items() if rules.package}
        for game, field in packages.items():
            if last - beats.get(field, last) > LONGEST_SILENCE:
                self._record(pauses.PackageWasMissing(game, beats[field], now))
        self._hashes.put(HEARTBEAT, dict.fromkeys(["at", *packages.values()], str(max(last, now))))
        self._written = now

    def keep_beating(self, signals: Signals) -> None:
        """Until the process begins to shut down, after which it takes no moves."""
        while not signals.closed:
            with suppress(*STORAGE_ERRORS):
                self.beat()
            time.sleep(BEAT_SECONDS)

    def book_holiday(self, player: str, wanted: Span) -> None:
        rule = partial(pauses.book_holiday, wanted=wanted, now=self._now())
        self._execute(holidays_of(player), rule, "book_holiday", player)

    def end_holiday(self, player: str, start: int) -> None:
        rule = partial(pauses.end_holiday, start=start, now=self._now())
        self._execute(holidays_of(player), rule, "end_holiday", player)

    def _is_abandoned(self, beat: int) -> bool:
        """Say whether a heartbeat that lies in the future is our own, or has stopped moving."""
        now = self._now()
        if self._watched[0] != beat or self._watched[1] > now:
            self._watched = beat, now
        return beat == self._written or now - self._watched[1] > LONGEST_SILENCE

    def _record(self, event: Event) -> None:
        self._execute(OUTAGES, lambda _: event, "note_outage")

    def _execute(
        self, stream: str, rule: Callable[[Pauses], Event], command: str, by: str | None = None
    ) -> None:
        def decide(state: Pauses | None) -> list[Entry]:
            state = state or Pauses()
            return numbered(Cause({"type": command}, by), [rule(state)], state.version, self._now())

        self._repository.execute(stream, decide)
