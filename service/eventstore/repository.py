"""The one function through which every command is written."""

from collections.abc import Callable, Mapping, Sequence

from msgspec.structs import replace

from domain.log import Entry
from domain.messages import Refusal
from service.eventstore.idempotency import IdempotencyKey
from service.eventstore.replayer import Fold, Loaded, Replayer, State
from service.eventstore.streams import Streams

# Which queues an append has work for, and from when.
WorkDue = Callable[[State, Sequence[Entry]], Mapping[str, int]]


class Repository(Replayer[State]):
    def __init__(
        self, streams: Streams, fold: Fold[State], work_due: WorkDue[State] = lambda *_: {}
    ) -> None:
        super().__init__(streams, fold)
        self._work_due = work_due

    def execute(
        self,
        stream: str,
        decide: Callable[[State | None], Sequence[Entry]],
        idempotency: IdempotencyKey | None = None,
        expected_version: int | None = None,
    ) -> State:
        """Load, decide, append. Whoever loses a race decides again, on what the winner left.

        `decide` is given None for a stream that doesn't exist yet. A caller who expects the version
        that is cached saves the first read, since the append checks the version anyway.
        """
        known = self._cached(stream)
        fresh = not known or known.version != expected_version
        while True:
            known = self.find(stream) if fresh else known
            if known and idempotency and idempotency.key in known.answered:
                return self._repeat(stream, known, idempotency)
            try:
                entries = _with_key(decide(known.state if known else None), idempotency)
            except Refusal:
                if fresh:
                    raise
                entries = []  # only an append shows that the cache was right, so read and try again
            if known and fresh and not entries:
                return known.state
            if entries and (stored := self._append(stream, known, entries)):
                return stored.state
            fresh = True

    def _append(
        self, stream: str, known: Loaded[State] | None, entries: Sequence[Entry]
    ) -> Loaded[State] | None:
        after = self._fold(known.state if known else None, entries)
        due = self._work_due(after, entries)
        stored = self._streams.append(stream, entries, due, known.at if known else None)
        return self._remember(stream, known, entries, after) if stored else None

    def _repeat(self, stream: str, known: Loaded[State], idempotency: IdempotencyKey) -> State:
        request, version = known.answered[idempotency.key]
        if request != idempotency.request:
            raise Refusal(
                "idempotency_key_reused", "This Idempotency-Key came with another request."
            )
        return known.state if version == known.version else self.at(stream, version)


def _with_key(entries: Sequence[Entry], idempotency: IdempotencyKey | None) -> list[Entry]:
    """The key is stored with the request's last command, so the same write uses it up."""
    keyed, causes = list(entries), [(n, each.cause) for n, each in enumerate(entries) if each.cause]
    if idempotency and causes:
        n, cause = causes[-1]
        keyed[n] = replace(keyed[n], cause=replace(cause, idempotency_key=str(idempotency)))
    return keyed
