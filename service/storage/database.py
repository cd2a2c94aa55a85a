"""The database is the store as a whole: its format, its secret, and how safely it takes writes."""

import secrets
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress

from redis import RedisError

from service.settings import CannotStart
from service.storage import keys
from service.storage.connection import STORAGE_ERRORS, Client, one_key_per_node, primaries
from service.storage.hashes import SERVER, Hashes
from service.storage.purging import Purger

FORMAT = 3
COOKIE = "velodrome"
REPLICA_PATIENCE_MILLISECONDS = 2000


class Database:
    def __init__(self, client: Client, hashes: Hashes) -> None:
        self._redis, self._hashes = client, hashes
        self.purger = Purger(client, hashes, self.time)

    def open(self) -> bytes:
        """Check the store's format, stamp a new store, and return the server's secret."""
        if self._hashes.get(SERVER, "restoring")[0]:
            raise CannotStart("A restore has not finished. Run `velodrome restore` again.")
        if not all(self._hashes.get(SERVER, "format", "secret")):
            # The secret comes last, so a store that has one is stamped in full.
            self._hashes.claim(SERVER, ["cookie"], f"{COOKIE}_{secrets.token_hex(4)}")
            self._hashes.claim(SERVER, ["format"], str(FORMAT))
            self._hashes.claim(SERVER, ["secret"], secrets.token_hex(32))
        found, secret = self._hashes.get(SERVER, "format", "secret")
        if int(found or 0) > FORMAT:
            raise CannotStart(
                f"This data is in format {found}, from a newer Velodrome; this one reads up to "
                f"format {FORMAT}. Upgrade Velodrome."
            )
        return bytes.fromhex(secret or "")

    def stamp(self) -> dict[str, str]:
        """Return the server's hash, which has the format, the secret and a few marks."""
        return self._hashes.read(SERVER)

    def mark(self, fields: Mapping[str, str]) -> None:
        self._hashes.put(SERVER, fields)

    def cookie_name(self) -> str:
        """Return the name of this store's session cookie. Call `open` first.

        Browsers share cookies between the ports of a host, so each new store has a name of its
        own. A store that was made without one keeps the name that its players' browsers hold.
        """
        return self._hashes.get(SERVER, "cookie")[0] or COOKIE

    def upgrade(self) -> None:
        """Stamp today's format, which an old Velodrome refuses, and drop its counts of mail."""
        if self._hashes.get(SERVER, "format") != [str(FORMAT)]:
            self._hashes.erase("letters-today")
            self._hashes.put(SERVER, {"format": str(FORMAT)})

    def close(self) -> None:
        for node in primaries(self._redis):
            node.connection_pool.disconnect()

    def wait_for_replicas(self, wanted: int) -> None:
        """Raise unless this many replicas have every write so far, a repeat's first try too."""
        # WAIT covers only its own connection. Replication keeps order, so a new write covers all.
        probes = [keys.key(tag, "cache:replicated") for tag in keys.TAGS]
        for node, key in one_key_per_node(self._redis, probes):
            pipe = node.pipeline(transaction=False).set(key, secrets.token_hex(4), ex=60)
            _, have = pipe.wait(wanted, REPLICA_PATIENCE_MILLISECONDS).execute()
            if have < wanted:
                raise RedisError(f"{have} of {wanted} replicas confirmed the write")

    @contextmanager
    def purging(self) -> Iterator[None]:
        """Have what the block erases leave Redis's files too. Many blocks share one rewrite."""
        self.purger.request()  # This one stands if the process dies before the next.
        yield
        self.purger.request()
        with suppress(*STORAGE_ERRORS):  # The dispatcher goes on from here.
            self.purger.advance()

    def time(self) -> int:
        """Return Redis's time in milliseconds. On a cluster it is always the same node's."""
        [(node, _)] = one_key_per_node(self._redis, [keys.data(SERVER)])
        seconds, microseconds = node.time()
        return int(seconds) * 1000 + int(microseconds) // 1000

    def check_writable(self) -> None:
        """Raise unless Redis takes writes. Only a real write finds a full memory or disk."""
        self._redis.set(keys.cache("writable"), "", ex=60)
