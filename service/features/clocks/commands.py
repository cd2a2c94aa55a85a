import time
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass

from domain import pauses
from domain.catalogue import BUILT_IN, GAMES
from domain.pauses import NoteOutage, Pauses
from service.eventstore.handler import Handler
from service.features.clocks.queries import LONGEST_SILENCE, ClockQueries
from service.features.clocks.store import SERVER, Heartbeat, Holidays, Outages
from service.storage.connection import STORAGE_ERRORS
from service.storage.host import HostNotes
from service.storage.signals import Signals

BEAT_SECONDS = 0.5
# One beat in so many milliseconds goes to disk. If Redis crashes, the outage is counted from that
# one, so it can seem this much longer than it was, but never shorter.
SAVE_EVERY = 10_000


@dataclass
class HolidayCommands(Handler[Pauses]):
    _repository: Holidays


@dataclass
class Timekeeper(Handler[Pauses]):
    """The timekeeper writes the heartbeat, and records an outage wherever that has a gap."""

    _repository: Outages
    _clocks: ClockQueries
    _heartbeat: Heartbeat
    _notes: HostNotes
    _signals: Signals
    _written = 0  # This is the last heartbeat that this process wrote.
    _watched = (0, 0)  # This is a heartbeat in the future, and when it was first seen.

    def beat(self) -> None:
        """Write the heartbeat. The server counts as up while some web process can do so."""
        now, beats, ours = self._now(), self._heartbeat.all(), [None, *_packages()]
        if all(each in beats and _needs_no_saving(beats[each], now) for each in ours):
            self._heartbeat.put_in_memory(dict.fromkeys(ours, max(beats[None], now)))
            self._written = now
        else:
            self._save(now, beats)

    def keep_beating(self) -> None:
        """Beat until the process begins to shut down, after which it takes no moves."""
        while not self._signals.closed:
            with suppress(*STORAGE_ERRORS):
                self.beat()
            time.sleep(BEAT_SECONDS)

    def beat_last(self) -> None:
        """Write a beat to disk, so that a planned stop is counted from when it began."""
        with suppress(*STORAGE_ERRORS):
            self._save(self._now(), self._heartbeat.all())

    def _save(self, now: int, beats: Mapping[str | None, int]) -> None:
        """Record any gap since these beats, and then write a beat to disk."""
        last = beats.get(None, now)
        if last > self._now() + LONGEST_SILENCE and not self._is_abandoned(last):
            return  # A process whose clock is ahead of ours is keeping the heartbeat.
        latest = max([last, *(span.end for span in self._clocks.outages().spans)])
        if latest > self._now() + LONGEST_SILENCE:
            self.handle(SERVER, NoteOutage(pauses.DateWasSetBack(latest, now)))
            self._notes.note(jumped_at=now, jumped_by=now - latest)
            self._heartbeat.put({None: now} | {each: min(at, now) for each, at in beats.items()})
            last = min(last, now)
        if now - last > LONGEST_SILENCE:
            self.handle(SERVER, NoteOutage(pauses.ServerWasDown(last, now)))
        for game in _packages():
            if last - beats.get(game, last) > LONGEST_SILENCE:
                self.handle(SERVER, NoteOutage(pauses.PackageWasMissing(game, beats[game], now)))
        self._heartbeat.put(dict.fromkeys([None, *_packages()], max(last, now)))
        self._written = now

    def _is_abandoned(self, beat: int) -> bool:
        """Say whether a heartbeat that lies in the future is our own, or has stopped moving."""
        now = self._now()
        if self._watched[0] != beat or self._watched[1] > now:
            self._watched = beat, now
        return beat == self._written or now - self._watched[1] > LONGEST_SILENCE


def _packages() -> list[str]:
    return [game for game in GAMES if game not in BUILT_IN]


def _needs_no_saving(last: int, now: int) -> bool:
    """Say whether a beat follows the last with no gap, and in a period that has one on disk."""
    return abs(now - last) <= LONGEST_SILENCE and now // SAVE_EVERY <= last // SAVE_EVERY
