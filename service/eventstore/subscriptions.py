"""Following a stream as it grows."""

from collections.abc import Iterator, Sequence

from domain.log import Entry
from service.eventstore.streams import Streams
from service.storage.signals import Signals


def follow(
    streams: Streams, signals: Signals, stream: str, after: int
) -> Iterator[Sequence[Entry]]:
    """Entries as they are stored. An empty batch is a heartbeat."""
    for changed in signals.changes(stream):
        entries = streams.read(stream, after) if changed else []
        after += len(entries)
        yield entries
        del entries  # an idle stream should not hold a whole game in memory
