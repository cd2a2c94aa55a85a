"""Which job serves each queue, and which worker process runs it."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from service.eventstore import queues
from service.eventstore.outbox import Done
from workers.jobs import handlers


class Queue(NamedTuple):
    job: Callable[..., Mapping[str, Done]]
    batch: int  # streams per RQ job, which costs some 60 Redis commands however little it does
    lease_seconds: int
    pause_seconds: float = 0.1  # between two looks at the outbox; moves in between share a job


QUEUES = {
    queues.VIEWS: Queue(handlers.update_views, batch=200, lease_seconds=5, pause_seconds=0.25),
    queues.CLOCKS: Queue(handlers.watch_clocks, batch=100, lease_seconds=2, pause_seconds=0.2),
    queues.FLOW: Queue(handlers.run_tournaments, batch=20, lease_seconds=10, pause_seconds=0.5),
    queues.RATINGS: Queue(handlers.rate, batch=100, lease_seconds=10, pause_seconds=1),
    queues.ANNOUNCEMENTS: Queue(handlers.announce, batch=1, lease_seconds=120, pause_seconds=0.5),
    queues.NOTICES: Queue(handlers.notify, batch=200, lease_seconds=10, pause_seconds=1),
    queues.DELIVERIES: Queue(handlers.deliver, batch=16, lease_seconds=120, pause_seconds=0.5),
    queues.BOTS: Queue(handlers.move_easy_bots, batch=20, lease_seconds=5),
    queues.SEARCH: Queue(handlers.move_thinking_bots, batch=1, lease_seconds=10),
    queues.REVIEWS: Queue(handlers.review, batch=1, lease_seconds=30, pause_seconds=0.2),
}

# One process each, so that slow work never stands in front of quick work.
WORKER_POOLS = {
    "views": [queues.CLOCKS, queues.VIEWS, queues.NOTICES],
    "deliveries": [queues.DELIVERIES, queues.ANNOUNCEMENTS],
    "bots": [queues.BOTS],
    "tournaments": [queues.FLOW, queues.RATINGS],
    "search": [queues.SEARCH, queues.REVIEWS],
}
