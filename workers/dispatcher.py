"""The dispatcher turns the outbox's due entries into RQ jobs, and sleeps while there are none."""

import logging
from collections.abc import Callable, Collection, Sequence
from threading import Event, Thread
from time import monotonic

from service.eventstore.due import DUE, DueSignals
from service.eventstore.queues import ALL
from service.storage.connection import STORAGE_ERRORS
from service.velodrome import Velodrome
from workers.jobs import rq_queues

log = logging.getLogger(__name__)

# Work waits in the outbox, where a burst of moves is one entry, and not as a long queue of jobs.
JOBS_AHEAD = 2
ROOM_SECONDS = 0.02  # While RQ's queue is full, the dispatcher looks for room this often.
LONGEST_SLEEP_SECONDS = 60  # Every queue is looked at this often, in case a signal was lost.
CHORE_SECONDS = 2


class Dispatcher:
    def __init__(self, velodrome: Velodrome) -> None:
        self._outbox, self._jobs, self._now = velodrome.outbox, velodrome.jobs, velodrome.now
        self._signals, self._queues = velodrome[DueSignals], rq_queues(velodrome.settings)
        # A queue is looked at once it may have work, but never before its pause is over.
        self._work_at = dict.fromkeys(self._jobs, 0.0)
        self._paused_until = dict.fromkeys(self._jobs, 0.0)

    def run(self, stop: Event, chores: Sequence[Callable[[], None]] = ()) -> None:
        """Dispatch until told to stop, and do the `chores` every few seconds."""
        next_chores = 0.0
        with self._signals.watch(DUE) as woken:
            Thread(target=_pass_on, args=(stop, woken), daemon=True).start()
            while True:
                named = woken.take()  # It is None after a reconnect, when signals may be lost.
                if stop.is_set():
                    return
                self._work_at |= {name: 0 for name in self._jobs if named is None or name in named}
                try:
                    self.dispatch([name for name in self._jobs if self._next(name) <= monotonic()])
                    if monotonic() >= next_chores:
                        next_chores = monotonic() + CHORE_SECONDS
                        for chore in chores:
                            chore()
                except STORAGE_ERRORS as error:
                    log.warning("Redis failed: %s", error)
                    woken.note(None)  # A failover may bring back entries that were settled.
                    stop.wait(1)
                woken.wait(min(next_chores, *map(self._next, self._jobs)) - monotonic())

    def dispatch(self, queues: Collection[str] = ALL) -> int:
        """Enqueue what is due, note when to look again, and return the number of jobs."""
        room = {name: JOBS_AHEAD - len(self._queues[name]) for name in queues}
        firsts = self._outbox.firsts([name for name in queues if room[name] > 0])
        now, jobs = self._now(), 0
        for name in queues:
            if room[name] <= 0:
                self._paused_until[name] = monotonic() + ROOM_SECONDS
            elif tags := [tag for at, tag in firsts[name] if at <= now]:
                jobs += self._enqueue(name, tags, now, room[name])
            else:
                waits = ((at - now) / 1000 for at, _ in firsts[name])
                self._work_at[name] = monotonic() + min([*waits, LONGEST_SLEEP_SECONDS])
        return jobs

    def _enqueue(self, name: str, tags: Sequence[str], now: int, room: int) -> int:
        """Enqueue up to `room` jobs, and pause the queue, so that more work can gather."""
        job, rq = self._jobs[name], self._queues[name]
        until = now + job.lease_seconds * 1000
        streams = self._outbox.lease(name, tags, now, until, room * job.batch)
        self._paused_until[name] = monotonic() + job.pause_seconds * min(1, len(streams) / job.busy)
        starts = range(0, len(streams), job.batch)
        for start in starts:
            rq.enqueue_call(
                "workers.worker.perform",
                (name, streams[start : start + job.batch]),
                description=name,
                timeout=-1,  # The worker times each try itself.
                result_ttl=0,
                failure_ttl=60,
            )
        return len(starts)

    def _next(self, name: str) -> float:
        """Return when a queue is next looked at."""
        return max(self._work_at[name], self._paused_until[name])


def _pass_on(stop: Event, woken: Event) -> None:
    stop.wait()
    woken.set()
