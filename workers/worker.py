"""An RQ worker, and the one function that its jobs call."""

import logging
from collections.abc import Sequence
from contextvars import ContextVar

from rq import SimpleWorker
from rq.serializers import JSONSerializer

from service.storage.connection import StorageError
from service.wiring import Velodrome
from workers.lanes import LANES
from workers.queues import queues

log = logging.getLogger(__name__)

# RQ calls a job by name, so this is how the job gets the worker's connections and caches.
_velodrome: ContextVar[Velodrome] = ContextVar("velodrome")

LONGEST_BACK_OFF_SECONDS = 3600


class _Worker(SimpleWorker):
    """Not the forking worker: it is a third as fast, and would throw away the replay cache."""

    def subscribe(self) -> None:
        """Take no remote commands: stopping RQ's listener for them can hang for a minute."""


def work(velodrome: Velodrome, lanes: Sequence[str], *, burst: bool = False) -> None:
    _velodrome.set(velodrome)
    mine = [queue for lane, queue in queues(velodrome.settings).items() if lane in lanes]
    worker = _Worker(mine, connection=mine[0].connection, serializer=JSONSerializer)
    worker.max_connection_wait_time = 1
    worker.work(burst=burst, logging_level="WARNING", dequeue_strategy="round_robin")  # type: ignore[arg-type]


def perform(lane: str, streams: list[str]) -> None:
    velodrome = _velodrome.get()
    marks = velodrome.store.marks
    try:
        marks.settle(lane, LANES[lane].job(velodrome, streams), velodrome.now())
    except StorageError as error:
        log.warning("Redis failed: %s", error)  # the leases run out, and the work is taken again
    except Exception:
        if len(streams) > 1:
            for stream in streams:  # find the one at fault, so that it holds up no other
                perform(lane, [stream])
            return
        failures = marks.count_failure(lane, streams[0])
        log.exception("The %s job for %s failed (%d in a row)", lane, streams[0], failures)
        wait = min(4 ** min(failures - 1, 10), LONGEST_BACK_OFF_SECONDS)
        marks.mark(lane, streams, velodrome.now() + wait * 1000)
