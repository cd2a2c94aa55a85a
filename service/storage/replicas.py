"""Waiting until replicas have what has been written."""

import secrets

from redis import RedisError

from service.storage import keys
from service.storage.connection import Client, is_cluster

PATIENCE_MILLISECONDS = 2000


def wait_for_replicas(client: Client, wanted: int) -> None:
    """WAIT only covers its own connection's writes. Replication keeps order, so a small write
    just before it stands for all that came earlier, a repeated request's first attempt included.
    """
    probes = [keys.key(tag, "cache:replicated") for tag in keys.TAGS]
    if is_cluster(client):
        by_node = {client.get_node_from_key(key).name: key for key in probes}
        nodes = [
            (client.get_redis_connection(client.get_node(node_name=name)), key)
            for name, key in by_node.items()
        ]
    else:
        nodes = [(client, probes[0])]
    for node, key in nodes:
        pipe = node.pipeline(transaction=False).set(key, secrets.token_hex(4), ex=60)
        _, have = pipe.wait(wanted, PATIENCE_MILLISECONDS).execute()
        if have < wanted:
            raise RedisError(f"{have} of {wanted} replicas confirmed the write")
