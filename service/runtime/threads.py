"""Share the web server's event loop. Outside the web server, these functions change nothing."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from contextvars import copy_context
from typing import TypeVar

import gevent
from gevent import monkey

T = TypeVar("T")


def run_in_thread(work: Callable[[], T]) -> T:
    """Run slow `work` in a real thread while other requests go on. It must not touch Redis."""
    if not monkey.is_module_patched("socket"):
        return work()

    def attempt() -> tuple[T] | Exception:
        try:
            return (work(),)
        except Exception as error:  # It is passed back, or gevent would print a refusal as a crash.
            return error

    outcome: tuple[T] | Exception = gevent.get_hub().threadpool.apply(copy_context().run, [attempt])
    if isinstance(outcome, Exception):
        raise outcome
    return outcome[0]


def yield_to_other_requests() -> None:
    if monkey.is_module_patched("socket"):
        gevent.sleep(0)


def deadline(seconds: float) -> AbstractContextManager[object]:
    """Return a context that ends a wait on the network with a TimeoutError."""
    timeout: AbstractContextManager[object] = gevent.Timeout(seconds, TimeoutError())
    return timeout if monkey.is_module_patched("socket") else nullcontext()
