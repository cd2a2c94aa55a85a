"""Sharing the web server's loop. Outside the web server, these change nothing."""

from collections.abc import Callable
from threading import Lock
from typing import TypeVar

import gevent
from gevent import monkey

T = TypeVar("T")


def aside(work: Callable[[], T]) -> T:
    """Run `work` in a real thread while other requests go on. It must not touch Redis."""
    if not monkey.is_module_patched("socket"):
        return work()

    def attempt() -> tuple[T] | Exception:
        try:
            return (work(),)
        except Exception as error:  # passed back, or gevent would print each refusal as a crash
            return error

    outcome: tuple[T] | Exception = gevent.get_hub().threadpool.apply(attempt)
    if isinstance(outcome, Exception):
        raise outcome
    return outcome[0]


def give_way() -> None:
    """Let every other request that is ready take its next step."""
    if monkey.is_module_patched("socket"):
        gevent.sleep(0)


def brief_lock() -> Lock:
    """For a few lines that never wait. gevent's own lock costs several times as much."""
    lock: Lock = monkey.get_original("_thread", "allocate_lock")()
    return lock
