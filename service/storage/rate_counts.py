"""Where `limits` keeps the counts that all web processes share."""

from urllib.parse import urlsplit

from limits.storage import RedisClusterStorage, RedisStorage

from service.storage.connection import Client, is_cluster

_PREFIX = "velodrome:limits"


def shared_counts(client: Client, url: str) -> RedisStorage:
    if not is_cluster(client):
        return RedisStorage("redis://", client.connection_pool, _PREFIX)
    parts = urlsplit(url)
    options = {"ssl": parts.scheme == "rediss", "socket_timeout": 3}
    return RedisClusterStorage(f"redis+cluster://{parts.netloc}", _PREFIX, **options)  # type: ignore[arg-type]
