"""Connecting to Redis, and checking that it will keep what it is given."""

from collections.abc import Iterator
from typing import Any

from redis import BlockingConnectionPool, Redis, RedisError, ResponseError
from redis.backoff import NoBackoff
from redis.retry import Retry

from service.settings import CannotStart

Client = Any  # a Redis or a RedisCluster, whose stubs share no usable type
StorageError = RedisError

_DURABLE = {"appendonly": "yes", "appendfsync": "always", "maxmemory-policy": "noeviction"}


def connect(url: str) -> Client:
    try:
        pool = BlockingConnectionPool.from_url(
            url,
            max_connections=64,
            timeout=3,
            socket_connect_timeout=1,
            socket_timeout=3,
            protocol=2,
            # Sending an append again is the client's decision, made safe by its idempotency key.
            retry=Retry(NoBackoff(), 0),
        )
        client = Redis(connection_pool=pool)
        client.ping()
    except (RedisError, ValueError) as error:
        raise CannotStart(f"Can't reach Redis: {error}") from error
    return client


def durability_warnings(client: Client) -> Iterator[str]:
    for setting, wanted in _DURABLE.items():
        try:
            found = client.config_get(setting).get(setting)
        except ResponseError:
            yield f"Redis won't show its settings. Check that {setting} is {wanted}."
            continue
        if found != wanted:
            yield f"Redis has {setting} {found}, so answered moves can be lost. Set it to {wanted}."
