"""Start a program or a function as a process that never outlives its parent.

Each has a session of its own, so that Ctrl-C reaches only the parent, which stops Redis last.
"""

import ctypes
import multiprocessing
import os
import signal
import subprocess
import sys
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial

from service.runtime.logs import start_logging
from service.settings import CannotStart
from workers.supervisor.children import Process

_PR_SET_PDEATHSIG, _PR_SET_NAME = 1, 15


class _Program(subprocess.Popen[bytes]):
    def is_alive(self) -> bool:
        return self.poll() is None

    def join(self, timeout: float | None = None) -> None:
        with suppress(subprocess.TimeoutExpired):
            self.wait(timeout)


def program(
    command: Sequence[str], environment: Mapping[str, str] | None = None, files: Sequence[int] = ()
) -> Process:
    return _Program(
        command,
        env=environment,
        pass_fds=files,
        stdin=subprocess.DEVNULL,
        start_new_session=True,
        preexec_fn=partial(die_with_parent, os.getpid()),  # This is safe without threads.
    )


def function(name: str, run: Callable[[], None]) -> Process:
    """Run a function in a new process. On Linux that is a fork, which starts at once."""
    start = multiprocessing.get_context("fork" if sys.platform == "linux" else "spawn")
    process: multiprocessing.Process = start.Process(  # type: ignore[attr-defined]
        target=_in_child, args=(os.getpid(), name, run)
    )
    process.start()
    return process


def _in_child(parent: int, name: str, run: Callable[[], None]) -> None:
    os.setsid()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.SIG_DFL)  # A fork has its parent's handlers.
    die_with_parent(parent)
    run_as(name, run)


def run_as(name: str, run: Callable[[], None]) -> None:
    """Run a function in this process, under a name that `top` and `ps -e` show."""
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(_PR_SET_NAME, name.encode())
    start_logging()
    try:
        run()
    except CannotStart as error:
        sys.exit(str(error))


def die_with_parent(parent: int) -> None:
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)
    if os.getppid() != parent:  # It has died since the fork, so no signal will come.
        os._exit(1)
