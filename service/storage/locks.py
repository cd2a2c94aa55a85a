"""Locks that all processes share. Each lapses by itself, so a killed holder stops nothing."""

import time
from contextlib import AbstractContextManager
from typing import Any

from service.storage import keys
from service.storage.connection import Client

LAPSE_SECONDS = 15
_POLL_SECONDS = 0.05


class Locks:
    def __init__(self, client: Client) -> None:
        self._redis = client

    def hold(self, name: str) -> AbstractContextManager[Any]:
        lock: AbstractContextManager[Any] = self._redis.lock(
            keys.cache(f"lock:{name}"), LAPSE_SECONDS, _POLL_SECONDS, raise_on_release_error=False
        )
        return lock

    def wait_for(self, name: str) -> None:
        """Until nobody holds it."""
        while self._redis.exists(keys.cache(f"lock:{name}")):
            time.sleep(_POLL_SECONDS)
