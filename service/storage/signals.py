"""A subscription wakes whoever is watching a stream."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Event, Lock, Thread

from redis import RedisError
from redis.client import PubSub

from service.storage import keys
from service.storage.connection import STORAGE_ERRORS, Client

HEARTBEAT_SECONDS = 15
_PING_SECONDS = 3
_MOST_NOTED = 1000  # This limits the streams noted for a watcher whose reader has stalled.
_LOCK = Lock()


class Moved(Event):
    """A signal sets this event. A list's signal also notes the stream whose place has changed."""

    streams: set[str] | None = None  # It is None if anything may have changed.

    def take(self) -> set[str] | None:
        with _LOCK:
            self.clear()
            taken, self.streams = self.streams, set()
        return taken

    def note(self, stream: str | None) -> None:
        with _LOCK:
            if stream and self.streams is not None and len(self.streams) < _MOST_NOTED:
                self.streams.add(stream)
            else:
                self.streams = None
            self.set()


class Signals:
    """Signals wake watchers, which then read the stream, so a lost signal loses no events."""

    channel = keys.CHANNEL

    def __init__(self, client: Client) -> None:
        self._redis = client
        self._watchers: dict[str, set[Moved]] = {}
        self._listener: Thread | None = None
        self.closed = False

    def changes(self, name: str) -> Iterator[bool]:
        """Yield True at first and whenever `name` may have changed, and False as a heartbeat."""
        with self.watch(name) as moved:
            while not self.closed:
                moved.clear()
                yield True
                while not moved.wait(HEARTBEAT_SECONDS):
                    yield False

    def places(self, *lists: str) -> Iterator[set[str] | None]:
        """Yield the streams whose places on these lists changed, or an empty set as a heartbeat.

        It gives None at first, and whenever signals may have been lost.
        """
        with self.watch(*lists) as moved:
            while not self.closed:
                yield moved.take()
                moved.wait(HEARTBEAT_SECONDS)

    @contextmanager
    def watch(self, *names: str) -> Iterator[Moved]:
        moved = Moved()
        for name in names:
            self._watchers.setdefault(name, set()).add(moved)
        if not self._listener:
            self._listener = Thread(target=self._listen, daemon=True)
            self._listener.start()
        try:
            yield moved
        finally:
            for name in names:
                self._watchers[name].discard(moved)
                if not self._watchers[name]:
                    del self._watchers[name]

    def close(self) -> None:
        """End every event stream, so that the web server need not wait for them to shut down."""
        self.closed = True
        self._wake(*self._watchers)

    def _listen(self) -> None:
        while not self.closed:
            subscription = self._redis.pubsub()
            try:
                subscription.subscribe(self.channel)
                while not self.closed:
                    self._hear(subscription)
            except STORAGE_ERRORS:
                time.sleep(0.5)
            finally:
                subscription.close()

    def _hear(self, subscription: PubSub) -> None:
        if not (message := subscription.get_message(timeout=_PING_SECONDS)):
            subscription.ping()  # A ping finds a connection that died silently.
            if not (message := subscription.get_message(timeout=_PING_SECONDS)):
                raise RedisError("The subscription's ping was not answered.")
        if message["type"] == "subscribe":
            self._wake(*self._watchers)  # Anything may have changed while we were not listening.
        elif message["type"] == "message":
            *lists, stream = message["data"].decode().split(" ")
            self._wake(*lists or [stream], about=stream if lists else None)

    def _wake(self, *names: str, about: str | None = None) -> None:
        for name in names:
            for moved in list(self._watchers.get(name, ())):
                moved.note(about)
