"""The cache keeps what is costly to work out, and may be thrown away."""

from typing import TypeVar

import msgspec

from service.storage import keys
from service.storage.connection import Client

T = TypeVar("T")
KEEP_SECONDS = 30 * 86_400


class Cache:
    def __init__(self, client: Client) -> None:
        self._redis = client

    def get(self, name: str, kind: type[T]) -> T | None:
        stored = self._redis.get(keys.cache(name))
        return None if stored is None else msgspec.json.decode(stored, type=kind)

    def put(self, name: str, value: object, seconds: int = KEEP_SECONDS) -> None:
        self._redis.set(keys.cache(name), msgspec.json.encode(value), ex=seconds)
