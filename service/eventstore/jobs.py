"""A job does the work of one queue. It is given a batch of streams, and says how far it got."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from service.eventstore.outbox import Done
from service.eventstore.streams import id_of

Run = Callable[[Sequence[str]], Mapping[str, Done]]


class Job(NamedTuple):
    run: Run
    batch: int  # Streams share an RQ job, since one costs some 60 Redis commands at the least.
    lease_seconds: int
    pause_seconds: float = 0.1  # After a dispatch, work gathers for this long to share a job.
    busy: int = 1  # A dispatch of fewer streams than this is followed by only its part of a pause.


def one_by_one(work: Callable[[str], Done]) -> Run:
    """Make a job's `run` from a function that is given one stream's id."""
    return lambda streams: {stream: work(id_of(stream)) for stream in streams}
