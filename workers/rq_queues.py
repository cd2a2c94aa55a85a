"""The RQ queues. They only pass work along: the outbox remembers it, so they may be lost."""

from rq import Queue
from rq.serializers import JSONSerializer

from service.settings import Settings
from service.storage.connection import single
from workers.jobs.catalogue import QUEUES


def rq_queues(settings: Settings) -> dict[str, Queue]:
    # Not yet connected, since an RQ worker first lengthens the timeout for its long waits.
    connection = single(settings.queue_url or settings.redis_url)
    return {
        queue: Queue(f"velodrome-{queue}", connection, serializer=JSONSerializer)
        for queue in QUEUES
    }
