"""Connect to a Redis or a Redis Cluster, and tell its outages from our own mistakes."""

import re
import weakref
from collections.abc import Sequence
from typing import Annotated, Any
from urllib.parse import urlsplit

import hiredis
from limits.storage import RedisClusterStorage, RedisStorage
from redis import BlockingConnectionPool, Connection, Redis, RedisCluster, RedisError, ResponseError
from redis import exceptions as errors
from redis.backoff import NoBackoff
from redis.retry import Retry

from service.settings import CannotStart

Client = Annotated[Any, "It is a Redis or a RedisCluster, whose types share nothing usable."]


RedisCommand = tuple[str | bytes | int, ...]
STORAGE_ERRORS = (RedisError, errors.RedisClusterException)

# These errors tell of the server's state, and not of the command that was sent.
_STATES = (
    errors.AskError,
    errors.ClusterDownError,
    errors.NoPermissionError,
    errors.OutOfMemoryError,
    errors.ReadOnlyError,
    errors.TryAgainError,
)
# redis-py has no class for these. The last two are a script's NOPERM.
_STATES_IN_WORDS = re.compile(
    r"(^|caused error: )"
    r"(BUSY|MISCONF|NOREPLICAS|UNBLOCKED|ACL failure in|The user executing the script)\b"
)
_OPTIONS: dict[str, Any] = {
    "max_connections": 64,
    "socket_connect_timeout": 1,
    "socket_timeout": 3,
    "protocol": 2,
    # Sending a request again is our client's decision, made safe by its idempotency key.
    "retry": Retry(NoBackoff(), 0),
}
_LIMITS_PREFIX = "velodrome:limits"


def connect(url: str) -> Client:
    """Connect to a Redis, or to a cluster by the URL of any one of its nodes."""
    try:
        client = single(url)
        if client.info("cluster").get("cluster_enabled"):
            client.close()
            return RedisCluster.from_url(
                _in_protocol_2(url), connection_pool_class=BlockingConnectionPool, **_OPTIONS
            )
    except errors.NoPermissionError as error:
        raise CannotStart(f"Redis's ACL denies what Velodrome needs: {error}") from error
    except (*STORAGE_ERRORS, ValueError) as error:
        raise CannotStart(f"Can't reach Redis: {error}") from error
    return client


def single(url: str) -> Client:
    """Return a client of one node, which connects when it is first used."""
    pool = BlockingConnectionPool.from_url(_in_protocol_2(url), timeout=3, **_OPTIONS)
    owner = weakref.proxy(pool)  # Otherwise a dropped pool's sockets wait for the cycle collector.

    class FollowsFailover(pool.connection_class):  # type: ignore[name-defined, misc]
        def read_response(self, *arguments: Any, **options: Any) -> Any:
            try:
                return super().read_response(*arguments, **options)
            except errors.ReadOnlyError:
                # The node has become a replica. By now its address may lead to the new primary.
                owner.update_active_connections_for_reconnect()
                owner.disconnect_free_connections()
                raise

    pool.connection_class = FollowsFailover
    return Redis.from_pool(pool)


def _in_protocol_2(url: str) -> str:
    """Make a URL ask for protocol 2. Its options win over ours, and 3 shapes answers otherwise."""
    return re.sub(r"(?<=[?&])protocol=\d*", "protocol=2", url)


def is_outage(error: BaseException) -> bool:
    """Say whether the same command can succeed once Redis is well. A faulty script can't."""
    if isinstance(error, ResponseError):
        return isinstance(error, _STATES) or bool(_STATES_IN_WORDS.search(str(error)))
    return isinstance(error, STORAGE_ERRORS) and not isinstance(error, errors.DataError)


def exchange(client: Client, commands: Sequence[RedisCommand]) -> list[Any]:
    """Send commands in one round trip, and return each one's answer or its error.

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
        connection.disconnect()  # Otherwise the unread answers would go to its next user.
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
    """Return a plain client for each node that takes writes."""
    if is_cluster(client):
        return [client.get_redis_connection(node) for node in client.get_primaries()]
    return [client]


def one_key_per_node(client: Client, keys: Sequence[str]) -> list[tuple[Client, str]]:
    """Return a plain client for each node that holds some of these keys, with one that it holds."""
    if not is_cluster(client):
        return [(client, keys[0])]
    nodes = {client.get_redis_connection(client.get_node_from_key(key)): key for key in keys}
    return list(nodes.items())


def shared_counts(client: Client, url: str) -> RedisStorage:
    """Return the storage in which `limits` keeps the counts that all web processes share."""
    if not is_cluster(client):
        return RedisStorage("redis://", client.connection_pool, _LIMITS_PREFIX)
    parts = urlsplit(url)
    options = {"ssl": parts.scheme == "rediss", "socket_timeout": 3}
    return RedisClusterStorage(f"redis+cluster://{parts.netloc}", _LIMITS_PREFIX, **options)  # type: ignore[arg-type]
