"""Have Redis rewrite its append-only file, which holds whatever was erased until that is done."""

import secrets
from contextlib import suppress

from redis import ResponseError

from service.runtime.clock import Now
from service.storage.connection import Client, primaries
from service.storage.hashes import Hashes
from service.storage.host import HOST

SOONEST = 5 * 60_000  # Rewrites are this many milliseconds apart, however much is erased.
LATEST = 86_400_000  # The daily rewrite takes out what was deleted without a request for one.

# These are fields of the host's hash.
_REQUEST = "purge_request"  # It changes with each erasure, and goes when a rewrite has covered it.
_BEGAN = "purge_began"
_COVERS = "purge_covers"  # It names the request and the Redis runs of the last rewrite.

_BUSY = "aof_rewrite_in_progress", "aof_rewrite_scheduled"


class Purger:
    def __init__(self, client: Client, hashes: Hashes, now: Now) -> None:
        self._redis, self._hashes, self._now = client, hashes, now

    def request(self) -> None:
        """Store that a rewrite is needed, so that no crash can lose the need."""
        self._hashes.put(HOST, {_REQUEST: secrets.token_hex(8)})

    def advance(self) -> None:
        """Begin a rewrite if one is due, or note that one has ended well."""
        request, began, covers = self._hashes.get(HOST, _REQUEST, _BEGAN, _COVERS)
        now = self._now()
        if not began and not request:
            self._hashes.claim(HOST, [_BEGAN], str(now - SOONEST))  # The first day starts here.
            return
        rested = not 0 <= now - int(began or 0) < (SOONEST if request else LATEST)
        if not rested and not request:
            return
        nodes = [(node, node.info()) for node in primaries(self._redis)]
        if any(info.get(busy) for _, info in nodes for busy in _BUSY):
            return  # That rewrite may have begun before the erasure.
        # A Redis that was killed during a rewrite comes back with another id, and reports "ok".
        attempt = " ".join([request or "", *sorted(info.get("run_id", "") for _, info in nodes)])
        failed = any(info.get("aof_last_bgrewrite_status") == "err" for _, info in nodes)
        if request and covers == attempt and not failed:
            self._hashes.release(HOST, [_REQUEST], request)
        elif rested and self._hashes.swap(HOST, _BEGAN, began, str(now)):
            with suppress(ResponseError):  # This Redis forbids the command, or has just begun one.
                for node, info in nodes:
                    if info.get("aof_enabled"):
                        node.bgrewriteaof()
                self._hashes.put(HOST, {_COVERS: attempt})
