"""What the host asks of Redis itself. It has connections of its own, made when first needed."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from service.settings import Settings
from service.storage import keys
from service.storage.connection import Client, connect, durability_warnings, primaries


class Memory(NamedTuple):
    used: int
    most: int  # 0 for no limit


class Vitals:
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

    def durability_warnings(self) -> list[str]:
        return list(durability_warnings(self._store))

    def queued(self, lanes: Sequence[str]) -> dict[str, int]:
        pipe = self._queue.pipeline(transaction=False)
        for lane in lanes:
            pipe.llen(f"rq:queue:velodrome-{lane}")
        return dict(zip(lanes, pipe.execute(), strict=True))

    def failing(self) -> Counter[str]:
        """Jobs that have failed and not yet succeeded, by lane. A first try may be running."""
        pipe = self._store.pipeline(transaction=False)
        for tag in keys.TAGS:
            pipe.hgetall(keys.failures(tag))
        return Counter(
            field.decode().partition(" ")[0]
            for failures in pipe.execute()
            for field, tries in failures.items()
            if tries.isdigit() and int(tries) > 1
        )
