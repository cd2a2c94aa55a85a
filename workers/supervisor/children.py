"""Child processes that are restarted when they die, and never outlive their parent."""

import ctypes
import gc
import logging
import os
import signal
import subprocess
import sys
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from threading import Event, Thread

log = logging.getLogger(__name__)

_PR_SET_PDEATHSIG = 1
_GRACE_SECONDS = 8


def die_with_parent(parent: int) -> None:
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)
    if os.getppid() != parent:  # it has died since the fork, so no signal will come
        os._exit(1)


def collect_less_often() -> None:
    """Once started: requests and jobs make many short-lived objects, and few cycles."""
    gc.freeze()
    gc.set_threshold(20_000)


def stop_signal() -> Event:
    stop = Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        # From a thread, since the signal may have interrupted a wait that holds the event's lock.
        signal.signal(number, lambda *_: Thread(target=stop.set).start())
    return stop


@dataclass
class Child:
    name: str
    command: Sequence[str]
    environment: Mapping[str, str] | None = field(default=None, repr=False)  # it holds secrets
    files: Sequence[int] = ()
    started_at: float = 0.0
    _process: subprocess.Popen[bytes] | None = None

    @property
    def running(self) -> bool:
        return self._process is not None and self._process.poll() is None

    def start(self) -> None:
        self.started_at = time.monotonic()
        self._process = subprocess.Popen(
            self.command,
            env=self.environment,
            pass_fds=self.files,
            stdin=subprocess.DEVNULL,
            start_new_session=True,  # Ctrl-C reaches only the parent, which stops Redis last
            preexec_fn=partial(die_with_parent, os.getpid()),  # noqa: PLW1509 - we have no threads
        )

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
            try:
                self._process.wait(_GRACE_SECONDS)
            except subprocess.TimeoutExpired:
                log.warning("Killing %s, which did not stop when asked", self.name)
                self._process.kill()
                self._process.wait()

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
