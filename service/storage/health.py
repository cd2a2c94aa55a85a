"""What the host asks of Redis itself. It has connections of its own, made when first needed."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from redis import ResponseError

from service.settings import Settings
from service.storage.connection import Client, connect, primaries
from service.storage.permissions import store_denials

_DURABLE = {"appendonly": "yes", "appendfsync": "always", "maxmemory-policy": "noeviction"}


class Memory(NamedTuple):
    used: int
    most: int  # 0 for no limit


class Durability(NamedTuple):
    risks: list[str]  # settings that can lose an answered move
    doubts: list[str]  # settings that Redis won't show


class Health:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings

    @cached_property
    def _store(self) -> Client:
        return connect(self._settings.redis_url)

    @cached_property
    def _queue(self) -> Client:
        return connect(self._settings.queue_url) if self._settings.queue_url else self._store

    def memory(self) -> list[Memory]:
        """One for each node."""
        nodes = (node.info("memory") for node in primaries(self._store))
        return [Memory(info["used_memory"], info.get("maxmemory", 0)) for info in nodes]

    def durability(self) -> Durability:
        nodes, found = [_durability_settings(n) for n in primaries(self._store)], Durability([], [])
        for name, wanted in _DURABLE.items():
            values = {node[name] for node in nodes}
            if None in values:
                found.doubts.append(f"Redis won't show {name}. Check that it is {wanted}.")
            found.risks.extend(
                f"Redis has {name} {value}, so answered moves can be lost. Set it to {wanted}."
                for value in sorted(values - {wanted, None}, key=str)
            )
        return found

    def denials(self) -> list[str]:
        return store_denials(self._store, replicas=bool(self._settings.wait_replicas))

    def queued(self, queues: Sequence[str]) -> dict[str, int]:
        pipe = self._queue.pipeline(transaction=False)
        for queue in queues:
            pipe.llen(f"rq:queue:velodrome-{queue}")
        return dict(zip(queues, pipe.execute(), strict=True))


def _durability_settings(node: Client) -> dict[str, str | None]:
    """Hosted Redis often denies CONFIG, so it is asked only for what INFO leaves out."""
    try:
        fsync = node.config_get("appendfsync").get("appendfsync")
    except ResponseError:
        fsync = None
    info = node.info()
    return {
        "appendonly": {0: "no", 1: "yes"}.get(info.get("aof_enabled")),
        "appendfsync": fsync,
        "maxmemory-policy": info.get("maxmemory_policy"),
    }
