"""The one function through which every command is written."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress

from msgspec.structs import replace

from domain.log import Entry
from domain.messages import Refusal, not_found
from service.caller import Receipt
from service.replayer import Fold, Loaded, Replayer, State
from service.storage.streams import Streams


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
                entries = decide(cached.state)
                if entries and (stored := self._append(stream, cached, entries, receipt)):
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
            entries[n] = replace(entry, cause=replace(entry.cause, idempotency_key=str(receipt)))
            break
    return entries
