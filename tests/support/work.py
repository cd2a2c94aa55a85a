"""The real dispatcher and a real RQ worker, run in the test's own process."""

import logging
import signal
from contextlib import contextmanager
from logging.handlers import BufferingHandler

from workers.dispatcher import Dispatcher
from workers.jobs import rq_queues
from workers.worker import work

MOST_ROUNDS = 1000


def work_until_idle(velodrome, *queues, may_fail=False):
    """Workers log a failed job and carry on. Here it fails the test, unless it `may_fail`."""
    queues = queues or list(velodrome.jobs)
    dispatcher, queued = Dispatcher(velodrome), rq_queues(velodrome.settings)
    with _signals_kept(), _errors_logged() as errors:
        for _ in range(MOST_ROUNDS):
            dispatcher.dispatch(queues)
            # Only these, since a new worker first tidies each of its queues, which is slow.
            if not (waiting := [queue for queue in queues if len(queued[queue])]):
                return
            work(velodrome, waiting, burst=True)
            assert may_fail or not errors, logging.Formatter().format(errors[0])
    raise AssertionError("The work never ends.")


@contextmanager
def _errors_logged():
    handler = BufferingHandler(capacity=10_000)
    handler.setLevel(logging.ERROR)
    logging.root.addHandler(handler)
    try:
        yield handler.buffer
    finally:
        logging.root.removeHandler(handler)


@contextmanager
def _signals_kept():
    """RQ takes over Ctrl-C, and doesn't give it back."""
    before = {number: signal.getsignal(number) for number in (signal.SIGINT, signal.SIGTERM)}
    try:
        yield
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)
