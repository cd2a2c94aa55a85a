"""One subscription per process, which wakes whoever is watching a stream."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Event, Thread

from redis.client import PubSub

from service.storage import keys
from service.storage.connection import STORAGE_ERRORS, Client

HEARTBEAT_SECONDS = 15
_PING_SECONDS = 3


class Signals:
    """A signal carries no events: a watcher reads the stream, so a lost signal loses nothing."""

    def __init__(self, client: Client) -> None:
        self._redis = client
        self._watchers: dict[str, set[Event]] = {}
        self._listener: Thread | None = None
        self.closed = False

    def changes(self, name: str) -> Iterator[bool]:
        """True at first and whenever `name` may have changed, and False as a heartbeat."""
        with self.watch(name) as moved:
            while not self.closed:
                moved.clear()
                yield True
                while not moved.wait(HEARTBEAT_SECONDS):
                    yield False

    @contextmanager
    def watch(self, *names: str) -> Iterator[Event]:
        moved = Event()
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
                subscription.subscribe(keys.CHANNEL)
                while not self.closed:
                    self._hear(subscription)
            except STORAGE_ERRORS:
                time.sleep(0.5)
            finally:
                subscription.close()

    def _hear(self, subscription: PubSub) -> None:
        message = subscription.get_message(timeout=_PING_SECONDS)
        if not message:
            subscription.ping()  # finds a connection that died silently
        elif message["type"] == "subscribe":
            self._wake(*self._watchers)  # anything may have changed while we were not listening
        elif message["type"] == "message":
            self._wake(message["data"].decode())

    def _wake(self, *streams: str) -> None:
        for stream in streams:
            for moved in list(self._watchers.get(stream, ())):
                moved.set()
