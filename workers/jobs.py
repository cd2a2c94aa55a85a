"""Each crew of workers is one process, so that slow work never stands in front of quick work."""

from functools import partial

from rq import Queue
from rq.serializers import JSONSerializer

from service.eventstore import queues
from service.settings import Settings
from service.storage.connection import single

CREWS = {
    "views": [queues.CLOCKS, queues.VIEWS, queues.NOTICES],
    "deliveries": [queues.DELIVERIES, queues.ANNOUNCEMENTS],
    "bots": [queues.BOTS],
    "tournaments": [queues.FLOW, queues.FOLLOW_UPS, queues.RATINGS],
    "search": [queues.SEARCH, queues.PACKING],
    "trials": [queues.REVIEWS, queues.TRIALS],
}


def rq_queues(settings: Settings) -> dict[str, Queue]:
    """Return RQ's queues. They only pass along what the outbox remembers, so they may be lost."""
    # It is not yet connected, since an RQ worker first lengthens the timeout for its long waits.
    connection = single(settings.queue_url or settings.redis_url)
    make = partial(Queue, connection=connection, serializer=JSONSerializer)
    return {queue: make(f"velodrome-{queue}") for queue in queues.ALL}
