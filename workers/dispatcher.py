"""The dispatcher turns the outbox's due entries into RQ jobs."""

import logging
import time
from collections.abc import Callable, Iterable, Sequence
from threading import Event

from service.eventstore.queues import ALL
from service.storage.connection import STORAGE_ERRORS
from service.velodrome import Velodrome
from workers.jobs import rq_queues

log = logging.getLogger(__name__)

# Work waits in the outbox, where a burst of moves is one entry, and not as a long queue of jobs.
JOBS_AHEAD = 2
CHORE_SECONDS = 2


class Dispatcher:
    def __init__(self, velodrome: Velodrome) -> None:
        self._outbox, self._jobs, self._now = velodrome.outbox, velodrome.jobs, velodrome.now
        self._queues = rq_queues(velodrome.settings)

    def run(self, stop: Event, chores: Sequence[Callable[[], None]] = ()) -> None:
        """Dispatch until told to stop, and do the `chores` every few seconds."""
        next_look, next_chores = dict.fromkeys(self._jobs, 0.0), 0.0
        while not stop.wait(max(0, min(next_look.values()) - time.monotonic())):
            now = time.monotonic()
            queues = [name for name, at in next_look.items() if at <= now]
            next_look |= {name: now + self._jobs[name].pause_seconds for name in queues}
            try:
                self.dispatch(queues)
                if now >= next_chores:
                    next_chores = now + CHORE_SECONDS
                    for chore in chores:
                        chore()
            except STORAGE_ERRORS as error:
                log.warning("Redis failed: %s", error)
                stop.wait(1)

    def dispatch(self, queues: Iterable[str] = ALL) -> int:
        """Enqueue what is due, and return the number of jobs."""
        now, jobs = self._now(), 0
        for name, tags in self._outbox.due(queues, now).items():
            job, rq = self._jobs[name], self._queues[name]
            room = max(0, JOBS_AHEAD - len(rq)) * job.batch
            streams = self._outbox.lease(name, tags, now, now + job.lease_seconds * 1000, room)
            for start in range(0, len(streams), job.batch):
                rq.enqueue_call(
                    "workers.worker.perform",
                    (name, streams[start : start + job.batch]),
                    description=name,
                    timeout=-1,  # The worker times each try itself.
                    result_ttl=0,
                    failure_ttl=60,
                )
                jobs += 1
        return jobs
