"""One Redis, seen as the things that Velodrome keeps in it."""

import secrets
from contextlib import suppress

from service.lanes import DELIVERIES
from service.settings import CannotStart
from service.storage import keys
from service.storage.batching import Batcher
from service.storage.cache import Cache
from service.storage.chat import Chats
from service.storage.connection import STORAGE_ERRORS, Client, primaries
from service.storage.data import SERVER, Data
from service.storage.marks import Marks
from service.storage.outbox import Outbox
from service.storage.ratings import Ledger
from service.storage.replicas import wait_for_replicas
from service.storage.signals import Signals
from service.storage.streams import Streams
from service.storage.views import ViewStore

FORMAT = 1


class Store:
    def __init__(self, client: Client) -> None:
        self._redis = client
        batcher = Batcher(client)
        self.streams = Streams(client, batcher)
        self.marks = Marks(batcher)
        self.views = ViewStore(client, batcher)
        self.data = Data(client, batcher)
        self.cache = Cache(client)
        self.signals = Signals(client)
        self.chats = Chats(client, self.data, self.signals)
        self.outbox = Outbox(client, DELIVERIES)

    def ledger(self, game: str) -> Ledger:
        return Ledger(self._redis, game)

    def open(self) -> bytes:
        """Check the store's format, stamp a new store, and return the server's secret."""
        if self.data.get(SERVER, "restoring")[0]:
            raise CannotStart("A restore has not finished. Run `velodrome restore` again.")
        if not all(self.data.get(SERVER, "format", "secret")):
            self.data.claim(SERVER, ["format"], str(FORMAT))
            self.data.claim(SERVER, ["secret"], secrets.token_hex(32))
        found, secret = self.data.get(SERVER, "format", "secret")
        if int(found or 0) > FORMAT:
            raise CannotStart(
                f"This data is in format {found}, from a newer Velodrome; this one reads up to "
                f"format {FORMAT}. Upgrade Velodrome."
            )
        return bytes.fromhex(secret or "")

    def close(self) -> None:
        self.signals.close()
        for node in primaries(self._redis):
            node.connection_pool.disconnect()

    def wait_for_replicas(self, wanted: int) -> None:
        wait_for_replicas(self._redis, wanted)

    def purge_erased(self) -> None:
        """Have Redis rewrite its append-only file, which still holds whatever was erased."""
        for node in primaries(self._redis):
            with suppress(*STORAGE_ERRORS):  # one is under way, or this Redis forbids the command
                if node.info("persistence").get("aof_enabled"):
                    node.bgrewriteaof()

    def check_writable(self) -> None:
        """Raise unless Redis takes writes. Only a real write finds a full memory or disk."""
        self._redis.set(keys.cache("writable"), "", ex=60)
