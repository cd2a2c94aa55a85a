"""Connecting to a Redis or a Redis Cluster, and checking that it will keep what it is given."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

import hiredis
from redis import BlockingConnectionPool, Connection, Redis, RedisCluster, RedisError, ResponseError
from redis.backoff import NoBackoff
from redis.exceptions import RedisClusterException
from redis.retry import Retry

from service.settings import CannotStart

Client = Any  # a Redis or a RedisCluster, whose stubs share no usable type
RedisCommand = tuple[str | bytes | int, ...]
STORAGE_ERRORS = (RedisError, RedisClusterException)

_DURABLE = {"appendonly": "yes", "appendfsync": "always", "maxmemory-policy": "noeviction"}
_OPTIONS: dict[str, Any] = {
    "max_connections": 64,
    "socket_connect_timeout": 1,
    "socket_timeout": 3,
    "protocol": 2,
    # Sending a request again is our client's decision, made safe by its idempotency key.
    "retry": Retry(NoBackoff(), 0),
}


def connect(url: str) -> Client:
    """Any one node's URL will do for a cluster."""
    # The URL's options would win over ours, and answers have other shapes in protocol 3.
    url = re.sub(r"(?<=[?&])protocol=\d*", "protocol=2", url)
    try:
        client = Redis(connection_pool=BlockingConnectionPool.from_url(url, timeout=3, **_OPTIONS))
        if client.info("cluster").get("cluster_enabled"):
            client.connection_pool.disconnect()
            return RedisCluster.from_url(
                url, connection_pool_class=BlockingConnectionPool, **_OPTIONS
            )
    except (*STORAGE_ERRORS, ValueError) as error:
        raise CannotStart(f"Can't reach Redis: {error}") from error
    return client


def exchange(client: Client, commands: Sequence[RedisCommand]) -> list[Any]:
    """One round trip. Each command gets its answer, or the error that Redis gave it.

    XRANGE answers with each entry's values alone, since a dict for each slows a replay.
    """
    if is_cluster(client):
        pipe = client.pipeline(transaction=False)
        for command in commands:
            pipe.execute_command(*command)
        return list(map(_cluster_answer, commands, pipe.execute(raise_on_error=False)))
    # A pipeline would spend more on packing the commands than Redis does on running them.
    packed = b"".join(map(hiredis.pack_command, commands))  # type: ignore[arg-type]
    connection = client.connection_pool.get_connection()
    try:
        connection.send_packed_command([packed])
        return [_answer(client, connection, command) for command in commands]
    except BaseException:
        connection.disconnect()  # or the unread answers would go to its next user
        raise
    finally:
        client.connection_pool.release(connection)


def _answer(client: Client, connection: Connection, command: RedisCommand) -> Any:
    try:
        if command[0] == "XRANGE":
            return [fields[1::2] for _, fields in connection.read_response()]
        return client.parse_response(connection, command[0])
    except ResponseError as error:
        return error


def _cluster_answer(command: RedisCommand, answer: Any) -> Any:
    if command[0] == "XRANGE" and not isinstance(answer, Exception):
        return [list(fields.values()) for _, fields in answer]
    return answer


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
