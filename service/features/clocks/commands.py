import time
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
        now, beats = self._now(), self._heartbeat.all()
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
        packages = [game for game in GAMES if game not in BUILT_IN]
        for game in packages:
            if last - beats.get(game, last) > LONGEST_SILENCE:
                self.handle(SERVER, NoteOutage(pauses.PackageWasMissing(game, beats[game], now)))
        self._heartbeat.put(dict.fromkeys([None, *packages], max(last, now)))
        self._written = now

    def keep_beating(self) -> None:
        """Beat until the process begins to shut down, after which it takes no moves."""
        while not self._signals.closed:
            with suppress(*STORAGE_ERRORS):
                self.beat()
            time.sleep(BEAT_SECONDS)

    def _is_abandoned(self, beat: int) -> bool:
        """Say whether a heartbeat that lies in the future is our own, or has stopped moving."""
        now = self._now()
        if self._watched[0] != beat or self._watched[1] > now:
            self._watched = beat, now
        return beat == self._written or now - self._watched[1] > LONGEST_SILENCE
