"""From streams to views: for the workers, for readers who are ahead of them, and for repair."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from itertools import groupby
from typing import Any, NamedTuple, TypeVar

from domain.table.state import Table
from projections import game, tournament
from projections.views import Views
from service.aside import aside
from service.lanes import VIEWS
from service.ratings import Ratings
from service.replayer import Fold, Replayer
from service.storage.store import Store
from service.stream_names import kind_of, only

T = TypeVar("T")


class Projection(NamedTuple):
    fold: Fold[Any]
    views: Callable[[Any], Views]
    documents: Mapping[str, Callable[[Any], object]]
    slow: bool  # enough to hold up other requests

    def run(self, work: Callable[[], T]) -> T:
        return aside(work) if self.slow else work()


PROJECTIONS = {
    "game": Projection(game.fold, game.views, game.DOCUMENTS, slow=False),
    "tournament": Projection(tournament.fold, tournament.views, tournament.DOCUMENTS, slow=True),
}


class Projector:
    def __init__(self, store: Store) -> None:
        self._store, self._ratings = store, Ratings(store)
        self._replayers = {kind: Replayer(store.streams, p.fold) for kind, p in PROJECTIONS.items()}
        self.on_behind: Callable[[str], None] = lambda kind: None  # a reader had to fold

    def project(self, streams: Sequence[str]) -> dict[str, Views]:
        views = {}
        for kind, alike in groupby(sorted(streams), kind_of):
            projection = PROJECTIONS[kind]
            for stream, state in self._replayers[kind].states(list(alike)).items():
                views[stream] = projection.run(partial(projection.views, state))
        return views

    def tables(self, streams: Sequence[str]) -> dict[str, Table]:
        """For a job in the views' process, which has folded these games already."""
        return {name: game.table for name, game in self._replayers["game"].states(streams).items()}

    def read(self, streams: Sequence[str], *names: str) -> list[list[Any]]:
        """Each stream's named documents, never older than the stream. Empty if it is unknown."""
        stored = self._store.views.current(streams, *names)
        return [
            found or self._fresh(stream, names)
            for stream, found in zip(streams, stored, strict=True)
        ]

    def rebuild(self, advance: Callable[[int], None]) -> None:
        for batch in self._store.streams.batches():
            self._store.views.write(
                {stream: self._from_scratch(stream) for stream in _projected(batch)}
            )
            self._ratings.enter(self._ratings.results(only("game", batch)).values())
            advance(len(batch))
        for _ in self._store.views.strays(remove=True):
            pass
        self._ratings.rebuild()

    def verify(self, advance: Callable[[int], None]) -> Iterator[str]:
        for batch in self._store.streams.batches():
            for stream in _projected(batch):
                if differing := self._differences(stream):
                    yield f"{stream}: {differing}"
            yield from self._ratings.unentered(only("game", batch))
            advance(len(batch))
        for name, stream in self._store.views.strays(remove=False):
            yield f"{stream}: should not be on the list {name}"
        yield from self._ratings.verify()

    def _fresh(self, stream: str, names: Sequence[str]) -> list[Any]:
        kind = kind_of(stream)
        loaded = self._replayers[kind].find(stream)
        if not loaded:
            return []
        self.on_behind(kind)
        projection = PROJECTIONS[kind]
        return projection.run(lambda: [projection.documents[name](loaded.state) for name in names])

    def _from_scratch(self, stream: str, version: int | None = None) -> Views:
        projection = PROJECTIONS[kind_of(stream)]
        return projection.views(projection.fold(None, self._store.streams.read(stream, 0, version)))

    def _differences(self, stream: str) -> str | None:
        """A view that is behind is right if it was right at its version and a worker is due."""
        while True:
            version, due = before = self._store.views.progress(stream, VIEWS)
            if due and not version:
                return None
            differing = self._store.views.differences(
                stream, self._from_scratch(stream, version if due else None)
            )
            if not differing:
                return None
            # If the progress has changed, a move or a worker came between.
            if self._store.views.progress(stream, VIEWS) == before:
                return f"differs from its events in: {', '.join(differing)}"


def _projected(streams: Sequence[str]) -> list[str]:
    return [stream for stream in streams if kind_of(stream) in PROJECTIONS]
