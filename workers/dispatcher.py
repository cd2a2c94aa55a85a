"""Turns due marks into RQ jobs."""

import logging
import time
from collections.abc import Iterable
from threading import Event

from service.storage.connection import STORAGE_ERRORS
from service.wiring import Velodrome
from workers.lanes import LANES
from workers.queues import queues

log = logging.getLogger(__name__)

# Work waits as marks, where a burst of moves is one mark, rather than as a long queue of jobs.
JOBS_AHEAD = 2


class Dispatcher:
    def __init__(self, velodrome: Velodrome) -> None:
        self._velodrome, self._queues = velodrome, queues(velodrome.settings)

    def run(self, stop: Event) -> None:
        next_look = dict.fromkeys(LANES, 0.0)
        while not stop.wait(max(0, min(next_look.values()) - time.monotonic())):
            now = time.monotonic()
            lanes = [name for name, at in next_look.items() if at <= now]
            next_look |= {name: now + LANES[name].pause_seconds for name in lanes}
            try:
                self.dispatch(lanes)
            except STORAGE_ERRORS as error:
                log.warning("Redis failed: %s", error)
                stop.wait(1)

    def dispatch(self, lanes: Iterable[str] = LANES) -> int:
        """Enqueue what is due, and return the number of jobs."""
        marks, now, jobs = self._velodrome.store.marks, self._velodrome.now(), 0
        for name, tags in marks.due(lanes, now).items():
            lane, queue = LANES[name], self._queues[name]
            room = max(0, JOBS_AHEAD - len(queue)) * lane.batch
            streams = marks.lease(name, tags, now, now + lane.lease_seconds * 1000, room)
            for start in range(0, len(streams), lane.batch):
                queue.enqueue_call(
                    "workers.worker.perform",
                    (name, streams[start : start + lane.batch]),
                    description=name,
                    timeout=-1,  # the worker times each try itself
                    result_ttl=0,
                    failure_ttl=60,
                )
                jobs += 1
        return jobs
