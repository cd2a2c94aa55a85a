"""A replayer folds a stream into its state, and remembers how far it got."""

from collections.abc import Callable, Mapping, Sequence
from threading import Lock
from typing import Generic, NamedTuple

from cachetools import LRUCache

from domain.decider import State
from domain.events import Event
from domain.log import Entry, by_command
from domain.messages import not_found
from service.eventstore.streams import Streams

Fold = Callable[[State | None, Sequence[Entry]], State]

CACHED_STREAMS = 2000


class Loaded(NamedTuple, Generic[State]):
    state: State
    version: int
    at: int  # The last entry was stored at this time.
    answered: Mapping[str, tuple[str, int]]  # Each idempotency key has its request and version.
    first: Event  # If words in it are blanked later, the stream is folded again.


class Replayer(Generic[State]):
    """A replayer has a bounded cache of states, so that it folds only the entries that are new."""

    def __init__(self, streams: Streams, fold: Fold[State], cached: int = CACHED_STREAMS) -> None:
        self._streams, self._fold = streams, fold
        self._cache: LRUCache[str, Loaded[State]] = LRUCache(cached)
        self._lock = Lock()

    def find(self, stream: str) -> Loaded[State] | None:
        return self._caught_up([stream]).get(stream) or self._from_the_start(stream)

    def load(self, stream: str) -> Loaded[State]:
        if loaded := self.find(stream):
            return loaded
        raise not_found()

    def states(self, streams: Sequence[str]) -> dict[str, State]:
        """Return the states of the streams that exist. Those that are cached share a round trip."""
        warm = self._caught_up(streams)
        found = {stream: warm.get(stream) or self._from_the_start(stream) for stream in streams}
        return {stream: loaded.state for stream, loaded in found.items() if loaded}

    def at(self, stream: str, version: int) -> State:
        entries = self._streams.read(stream, 0, version) if version > 0 else []
        if not entries or len(entries) < version:
            raise not_found()
        return self._fold(None, entries)

    def cached(self, stream: str) -> Loaded[State] | None:
        with self._lock:
            return self._cache.get(stream)

    def _caught_up(self, streams: Sequence[str]) -> dict[str, Loaded[State]]:
        cached = {stream: known for stream in streams if (known := self.cached(stream))}
        # The last entry is read again, to notice a Redis that was restored or has lost its tail.
        tails = self._streams.tails({stream: known.version - 1 for stream, known in cached.items()})
        return {
            stream: self._advance(stream, known, tail[1:]) if tail[1:] else known
            for (stream, known), tail in zip(cached.items(), tails, strict=True)
            if tail
            and tail[0].at == known.at
            and self._streams.as_shown(known.first) is known.first
        }

    def _from_the_start(self, stream: str) -> Loaded[State] | None:
        entries = self._streams.read(stream)
        return self._advance(stream, None, entries) if entries else None

    def _advance(
        self, stream: str, known: Loaded[State] | None, entries: Sequence[Entry]
    ) -> Loaded[State]:
        state = self._fold(known.state if known else None, entries)
        return self.remember(stream, known, entries, state)

    def remember(
        self, stream: str, known: Loaded[State] | None, entries: Sequence[Entry], state: State
    ) -> Loaded[State]:
        answered = dict(known.answered) if known else {}
        for cause, group in by_command(entries):
            if cause.idempotency_key:
                key, request = cause.idempotency_key.split(".")
                answered[key] = request, group[-1].version
        first = known.first if known else entries[0].event
        loaded = Loaded(state, entries[-1].version, entries[-1].at, answered, first)
        with self._lock:
            self._cache[stream] = loaded
        return loaded
