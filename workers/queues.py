"""The RQ queues. They only pass work along: the marks remember it, so they may be lost."""

from redis import Redis
from rq import Queue
from rq.serializers import JSONSerializer

from service.settings import Settings
from workers.lanes import LANES


def queues(settings: Settings) -> dict[str, Queue]:
    # Else a dispatcher would wait for ever on a dead connection. RQ gives its workers longer.
    url = settings.queue_url or settings.redis_url
    connection = Redis.from_url(url, socket_connect_timeout=3, socket_timeout=3)
    return {
        lane: Queue(f"velodrome-{lane}", connection, serializer=JSONSerializer) for lane in LANES
    }
