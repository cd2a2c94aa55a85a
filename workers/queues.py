"""The RQ queues. They only pass work along: the marks remember it, so they may be lost."""

from rq import Queue
from rq.serializers import JSONSerializer

from service.settings import Settings
from service.storage.connection import single
from workers.lanes import LANES


def queues(settings: Settings) -> dict[str, Queue]:
    # Not yet connected, since an RQ worker first lengthens the timeout for its long waits.
    connection = single(settings.queue_url or settings.redis_url)
    return {
        lane: Queue(f"velodrome-{lane}", connection, serializer=JSONSerializer) for lane in LANES
    }
