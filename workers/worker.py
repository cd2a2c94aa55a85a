"""An RQ worker runs jobs, each of which calls `perform`."""

import faulthandler
import logging
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from time import monotonic
from typing import Any

from rq import SimpleWorker
from rq.serializers import JSONSerializer

from service.eventstore.outbox import MOST_TRIES
from service.storage.connection import STORAGE_ERRORS, is_outage
from service.velodrome import Velodrome
from workers.jobs import rq_queues

log = logging.getLogger(__name__)

# RQ calls a job by name, so this is how the job gets the worker's connections and caches.
_velodrome: ContextVar[Velodrome] = ContextVar("velodrome")

OVERTIME_SECONDS = 30  # A job that runs this far past its lease has hung.
HEARTBEAT_SECONDS = 5  # RQ forgets a waiting worker whose heartbeat is 15 seconds late.
_STANDARD_ERROR = 2


class _Worker(SimpleWorker):
    """This worker doesn't fork, which would be a third as fast and lose the replay cache."""

    _next_heartbeat = 0.0

    def heartbeat(self, *arguments: Any, **options: Any) -> None:
        """Leave most heartbeats out: RQ has five for each job, and Redis syncs each to disk."""
        if monotonic() >= self._next_heartbeat:
            self._next_heartbeat = monotonic() + HEARTBEAT_SECONDS
            super().heartbeat(*arguments, **options)

    def subscribe(self) -> None:
        """Take no remote commands: stopping RQ's listener for them can hang for a minute."""

    def increment_total_working_time(self, *_: object, **__: object) -> None:
        """Keep no such total: Redis 8 logs its HINCRBYFLOAT as HSETEX, which Redis 7 can't load."""


def work(velodrome: Velodrome, queues: Sequence[str], *, burst: bool = False) -> None:
    _velodrome.set(velodrome)
    mine = [queue for name, queue in rq_queues(velodrome.settings).items() if name in queues]
    worker = _Worker(mine, connection=mine[0].connection, serializer=JSONSerializer)
    worker.max_connection_wait_time = 1
    worker.work(burst=burst, logging_level="WARNING", dequeue_strategy="round_robin")  # type: ignore[arg-type]


def perform(queue: str, streams: list[str]) -> None:
    velodrome = _velodrome.get()
    try:
        failures = velodrome.outbox.failures(queue, streams)
        if sound := [stream for stream in streams if not failures[stream]]:
            _try(velodrome, queue, sound)
        # Failed streams go one at a time, the worst last, in case it kills the worker.
        for stream in sorted(filter(failures.get, streams), key=failures.__getitem__):
            _try(velodrome, queue, [stream])
    except STORAGE_ERRORS as error:
        log.warning("Redis failed: %s", error)  # The work is taken again when its lease runs out.


def _try(velodrome: Velodrome, queue: str, streams: list[str]) -> None:
    outbox, job = velodrome.outbox, velodrome.jobs[queue]
    tries = max(outbox.begin(queue, streams))
    try:
        with _or_exit_after(job.lease_seconds + OVERTIME_SECONDS):
            done = job.run(streams)
    except Exception as error:
        if is_outage(error):
            with suppress(*STORAGE_ERRORS):  # An outage is no fault of these streams.
                outbox.retry(queue, streams, velodrome.now() + 1000)
            raise
        if len(streams) > 1:
            outbox.forgive(queue, streams)
            for stream in streams:  # Find the one at fault, so that it holds up no other.
                _try(velodrome, queue, [stream])
            return
        log.exception("The %s job for %s failed (%d in a row)", queue, streams[0], tries)
        if tries < MOST_TRIES:
            outbox.add(queue, streams, velodrome.now() + 4 ** (tries - 1) * 1000)
        else:
            outbox.note_error(queue, streams[0], f"{type(error).__name__}: {error}"[:300])
            log.error("The %s job for %s is now a dead letter", queue, streams[0])
    else:
        outbox.settle(queue, done, velodrome.now())
        outbox.forgive(queue, [stream for stream in streams if stream not in done])


@contextmanager
def _or_exit_after(seconds: float) -> Iterator[None]:
    """Print where the job is stuck and end the process. No exception gets out of every hang."""
    faulthandler.dump_traceback_later(seconds, exit=True, file=_STANDARD_ERROR)
    try:
        yield
    finally:
        faulthandler.cancel_dump_traceback_later()
