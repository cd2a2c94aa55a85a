"""All processes share these locks. Each lapses by itself, so a killed holder stops nothing."""

import time
from contextlib import AbstractContextManager
from typing import Any, cast

from service.storage import keys
from service.storage.connection import Client

LAPSE_SECONDS = 15
_POLL_SECONDS = 0.05


class Locks:
    def __init__(self, client: Client) -> None:
        self._redis = client

    def hold(self, name: str) -> AbstractContextManager[Any]:
        key = keys.cache(f"lock:{name}")
        lock = self._redis.lock(key, LAPSE_SECONDS, _POLL_SECONDS, raise_on_release_error=False)
        return cast(AbstractContextManager[Any], lock)

    def wait_for(self, name: str) -> None:
        while self._redis.exists(keys.cache(f"lock:{name}")):
            time.sleep(_POLL_SECONDS)
