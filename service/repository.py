"""Replaying streams, and the one function through which every command is written."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from typing import Generic, NamedTuple, TypeVar

from cachetools import LRUCache
from msgspec.structs import replace

from domain.log import Entry, by_command
from domain.words import Refusal
from service.aside import brief_lock
from service.storage.streams import Streams

State = TypeVar("State")
Fold = Callable[[State | None, Sequence[Entry]], State]

CACHED_STREAMS = 2000


class Receipt(NamedTuple):
    """Hashes of an idempotency key with its player, and of the request that came with it."""

    key: str
    request: str

    def __str__(self) -> str:
        return f"{self.key}.{self.request}"


class Loaded(NamedTuple, Generic[State]):
    state: State
    version: int
    at: int  # when the last entry was stored
    receipts: Mapping[str, tuple[str, int]]  # key -> the request, and the version that answered it


def not_found() -> Refusal:
    return Refusal("not_found", "There is nothing at this address.")


class Replayer(Generic[State]):
    """Folds a stream. A bounded cache keeps that to the entries that are new."""

    def __init__(self, streams: Streams, fold: Fold[State]) -> None:
        self._streams, self._fold = streams, fold
        self._cache: LRUCache[str, Loaded[State]] = LRUCache(CACHED_STREAMS)
        self._lock = brief_lock()

    def find(self, stream: str) -> Loaded[State] | None:
        return self._caught_up([stream]).get(stream) or self._from_the_start(stream)

    def load(self, stream: str) -> Loaded[State]:
        if loaded := self.find(stream):
            return loaded
        raise not_found()

    def states(self, streams: Sequence[str]) -> dict[str, State]:
        """Like load, but the cached streams share one round trip."""
        warm = self._caught_up(streams)
        return {stream: (warm.get(stream) or self.load(stream)).state for stream in streams}

    def at(self, stream: str, version: int) -> State:
        entries = self._streams.read(stream, 0, version) if version > 0 else []
        if not entries or len(entries) < version:
            raise not_found()
        return self._fold(None, entries)

    def _cached(self, stream: str) -> Loaded[State] | None:
        with self._lock:
            return self._cache.get(stream)

    def _caught_up(self, streams: Sequence[str]) -> dict[str, Loaded[State]]:
        cached = {stream: known for stream in streams if (known := self._cached(stream))}
        # From the last entry seen, to notice a Redis that was restored or has lost its tail.
        tails = self._streams.tails({stream: known.version - 1 for stream, known in cached.items()})
        return {
            stream: self._advance(stream, known, tail[1:]) if tail[1:] else known
            for (stream, known), tail in zip(cached.items(), tails, strict=True)
            if tail and tail[0].at == known.at
        }

    def _from_the_start(self, stream: str) -> Loaded[State] | None:
        entries = self._streams.read(stream)
        return self._advance(stream, None, entries) if entries else None

    def _advance(
        self, stream: str, known: Loaded[State] | None, entries: Sequence[Entry]
    ) -> Loaded[State]:
        return self._remember(
            stream, known, entries, self._fold(known.state if known else None, entries)
        )

    def _remember(
        self, stream: str, known: Loaded[State] | None, entries: Sequence[Entry], state: State
    ) -> Loaded[State]:
        receipts = dict(known.receipts) if known else {}
        for cause, group in by_command(entries):
            if cause.receipt:
                key, request = cause.receipt.split(".")
                receipts[key] = request, group[-1].version
        loaded = Loaded(state, entries[-1].version, entries[-1].at, receipts)
        with self._lock:
            self._cache[stream] = loaded
        return loaded


class Repository(Replayer[State]):
    def __init__(
        self,
        streams: Streams,
        fold: Fold[State],
        marks: Callable[[State, Sequence[Entry]], Mapping[str, int]],
    ) -> None:
        super().__init__(streams, fold)
        self._marks = marks

    def create(
        self, stream: str, decide: Callable[[], Sequence[Entry]], receipt: Receipt | None = None
    ) -> State:
        """Start a stream, unless it is there already."""
        return self.write(stream, lambda state: [] if state else decide(), receipt)

    def execute(
        self,
        stream: str,
        decide: Callable[[State], Sequence[Entry]],
        receipt: Receipt | None = None,
        expected_version: int | None = None,
    ) -> State:
        def on_existing(state: State | None) -> Sequence[Entry]:
            if state is None:
                raise not_found()
            return decide(state)

        # A move on the version that is cached needs no read: the append checks that version.
        # Only a success can be trusted, so anything else is judged again below.
        cached = self._cached(stream)
        if (
            cached
            and cached.version == expected_version
            and not (receipt and receipt.key in cached.receipts)
        ):
            with suppress(Refusal):
                if stored := self._append(stream, cached, decide(cached.state), receipt):
                    return stored.state
        return self.write(stream, on_existing, receipt)

    def write(
        self,
        stream: str,
        decide: Callable[[State | None], Sequence[Entry]],
        receipt: Receipt | None = None,
    ) -> State:
        """Load, decide, append. Whoever loses a race decides again, on what the winner left.

        A receipt is stored in the log with its command, so the append's check of the version also
        shows that the key is unused.
        """
        while True:
            known = self.find(stream)
            if known and receipt and receipt.key in known.receipts:
                return self._repeat(stream, known, receipt)
            entries = decide(known.state if known else None)
            if known and not entries:
                return known.state
            if stored := self._append(stream, known, entries, receipt):
                return stored.state

    def _append(
        self,
        stream: str,
        known: Loaded[State] | None,
        entries: Sequence[Entry],
        receipt: Receipt | None,
    ) -> Loaded[State] | None:
        entries = _with_receipt(entries, receipt)
        after = self._fold(known.state if known else None, entries)
        stored = self._streams.append(
            stream, entries, self._marks(after, entries), known.at if known else None
        )
        return self._remember(stream, known, entries, after) if stored else None

    def _repeat(self, stream: str, known: Loaded[State], receipt: Receipt) -> State:
        request, version = known.receipts[receipt.key]
        if request != receipt.request:
            raise Refusal(
                "idempotency_key_reused", "This Idempotency-Key came with another request."
            )
        return known.state if version == known.version else self.at(stream, version)


def _with_receipt(entries: Sequence[Entry], receipt: Receipt | None) -> list[Entry]:
    """The receipt goes on the last command, whose end is the request's answer."""
    entries = list(entries)
    for n, entry in reversed(list(enumerate(entries))):
        if entry.cause and receipt:
            entries[n] = replace(entry, cause=replace(entry.cause, receipt=str(receipt)))
            break
    return entries
