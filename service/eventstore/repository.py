"""A repository reads the streams of one kind as states, by id. `Handler` writes through it."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, Generic, NamedTuple

from domain.decider import Decider, State
from domain.log import Entry
from service.eventstore.projector import Projection
from service.eventstore.queues import VIEWS
from service.eventstore.replayer import Loaded, Replayer
from service.eventstore.streams import Streams, id_of


class Written(NamedTuple, Generic[State]):
    state: State
    due: Mapping[str, int]  # The append made work due in these queues, at these times.


class Repository(Generic[State]):
    """A feature's `store.py` has a subclass for each kind of stream that the feature owns."""

    kind: ClassVar[str]  # Its streams are named `kind:id`, and those names are stored for good.
    decider: Decider[State, Any]
    projection: ClassVar[Projection | None] = None

    def __init__(self, streams: Streams) -> None:
        self._streams, self.replayer = streams, Replayer(streams, self.decider.evolve)

    @classmethod
    def stream(cls, id: str) -> str:
        return f"{cls.kind}:{id}"

    def work(self, state: State, entries: Sequence[Entry]) -> Mapping[str, int]:
        """Return the queues that have work after these entries, and when each is due."""
        return {VIEWS: entries[-1].at} if self.projection else {}

    def find(self, id: str) -> State | None:
        found = self.replayer.find(self.stream(id))
        return found.state if found else self.decider.initial

    def find_all(self, ids: Sequence[str]) -> dict[str, State]:
        found = self.replayer.states([*map(self.stream, ids)])
        return {id_of(stream): state for stream, state in found.items()}

    def load(self, id: str) -> State:
        """Return the state, or refuse with `not_found`. Nobody's access is checked."""
        return self.replayer.load(self.stream(id)).state

    def at(self, id: str, version: int) -> State:
        return self.replayer.at(self.stream(id), version)

    def entries(self, id: str, after: int = 0, limit: int | None = None) -> list[Entry]:
        return self._streams.read(self.stream(id), after, limit)

    def append(
        self, stream: str, known: Loaded[State] | None, entries: Sequence[Entry]
    ) -> Written[State] | None:
        """Store entries with their work. None means that a race was lost."""
        after = self.decider.evolve(known.state if known else None, entries)
        due = self.work(after, entries)
        if not self._streams.append(stream, entries, due, known.at if known else None):
            return None
        self.replayer.remember(stream, known, entries, after)
        return Written(after, due)
