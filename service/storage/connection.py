"""Connecting to a Redis or a Redis Cluster, and checking that it will keep what it is given."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from redis import BlockingConnectionPool, Redis, RedisCluster, RedisError, ResponseError
from redis.backoff import NoBackoff
from redis.exceptions import RedisClusterException
from redis.retry import Retry

from service.settings import CannotStart

Client = Any  # a Redis or a RedisCluster, whose stubs share no usable type
STORAGE_ERRORS = (RedisError, RedisClusterException)

_DURABLE = {"appendonly": "yes", "appendfsync": "always", "maxmemory-policy": "noeviction"}
_OPTIONS: dict[str, Any] = {
    "max_connections": 64,
    "socket_connect_timeout": 1,
    "socket_timeout": 3,
    "protocol": 2,
    # Sending an append again is the client's decision, made safe by its idempotency key.
    "retry": Retry(NoBackoff(), 0),
}


class _Cluster(RedisCluster):
    def pipeline(self, *args: Any, **kwargs: Any) -> Any:
        # redis-py's cluster pipeline routes EVAL by its keys well enough, but blocks the method.
        pipe: Any = super().pipeline(*args, **kwargs)  # type: ignore[no-untyped-call]
        pipe.eval = partial(pipe.execute_command, "EVAL")
        return pipe


def connect(url: str) -> Client:
    """Any one node's URL will do for a cluster."""
    try:
        client = Redis(connection_pool=BlockingConnectionPool.from_url(url, timeout=3, **_OPTIONS))
        if client.info("cluster").get("cluster_enabled"):
            client.connection_pool.disconnect()
            return _Cluster.from_url(url, connection_pool_class=BlockingConnectionPool, **_OPTIONS)
    except (*STORAGE_ERRORS, ValueError) as error:
        raise CannotStart(f"Can't reach Redis: {error}") from error
    return client


def is_cluster(client: Client) -> bool:
    return isinstance(client, RedisCluster)


def primaries(client: Client) -> list[Client]:
    """A plain client for each node that takes writes."""
    if is_cluster(client):
        return [client.get_redis_connection(node) for node in client.get_primaries()]
    return [client]


def durability_warnings(client: Client) -> Iterator[str]:
    for setting, wanted in _DURABLE.items():
        try:
            found = {node.config_get(setting).get(setting) for node in primaries(client)}
        except ResponseError:
            yield f"Redis won't show its settings. Check that {setting} is {wanted}."
            continue
        for value in sorted(found - {wanted}, key=str):
            yield f"Redis has {setting} {value}, so answered moves can be lost. Set it to {wanted}."
