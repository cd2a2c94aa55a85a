"""These child processes are restarted when they die."""

import gc
import logging
import signal
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from threading import Event, Thread
from typing import Protocol

log = logging.getLogger(__name__)

_GRACE_SECONDS = 8


def collect_less_often() -> None:
    """Collect garbage rarely. Requests and jobs make many short-lived objects, and few cycles."""
    gc.freeze()
    gc.set_threshold(20_000)


def stop_signal() -> Event:
    stop = Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        # From a thread, since the signal may have interrupted a wait that holds the event's lock.
        signal.signal(number, lambda *_: Thread(target=stop.set).start())
    return stop


class Process(Protocol):
    def is_alive(self) -> bool: ...
    def join(self, timeout: float | None = None) -> None: ...
    def terminate(self) -> None: ...
    def kill(self) -> None: ...


@dataclass
class Child:
    name: str
    launch: Callable[[], Process] = field(repr=False)  # Its arguments hold secrets.
    started_at: float = 0.0
    _process: Process | None = None

    @property
    def running(self) -> bool:
        return self._process is not None and self._process.is_alive()

    def start(self) -> None:
        self.started_at = time.monotonic()
        self._process = self.launch()

    def revive(self) -> bool:
        """Start it again if it has stopped, but not twice in a second."""
        if self.running or time.monotonic() - self.started_at < 1:
            return False
        log.warning("Restarting %s, which stopped", self.name)
        self.start()
        return True

    def ask_to_stop(self) -> None:
        if self._process:
            self._process.terminate()

    def wait(self) -> None:
        if self._process:
            self._process.join(_GRACE_SECONDS)
            if self.running:
                log.warning("Killing %s, which did not stop when asked", self.name)
                self._process.kill()
                self._process.join()

    def stop(self) -> None:
        self.ask_to_stop()
        self.wait()


def supervise(
    children: Sequence[Child],
    stop: Event,
    tick: Callable[[], None] = lambda: None,
    store_is_up: Callable[[], bool] | None = None,
) -> None:
    """Run `children` until told to stop. None is started again while the store is down."""
    try:
        for child in children:
            child.start()
        while not stop.wait(0.1):
            if not store_is_up or store_is_up():
                for child in children:
                    child.revive()
                tick()
    finally:
        for child in children:
            child.ask_to_stop()
        for child in children:
            child.wait()
