"""From streams to views: for the workers, for readers who are ahead of them, and for repair."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

from projections import game, ratings, tournament
from projections.views import Views
from service.lanes import VIEWS
from service.ratings import Ratings
from service.repository import Fold, Replayer
from service.storage.store import Store


class Projection(NamedTuple):
    fold: Fold[Any]
    views: Callable[[Any], Views]


def _game_views(state: game.GameSoFar) -> Views:
    """With the outcome, so that a batch of games can be rated without replaying each."""
    views = game.views(state)
    return views._replace(documents={**views.documents, "outcome": ratings.outcome(state.table)})


PROJECTIONS = {
    "game": Projection(game.fold, _game_views),
    "tournament": Projection(tournament.fold, tournament.views),
}


def kind_of(stream: str) -> str:
    return stream.split(":", maxsplit=1)[0]


class Projector:
    def __init__(self, store: Store) -> None:
        self._store, self._ratings = store, Ratings(store)
        self._replayers = {kind: Replayer(store.streams, p.fold) for kind, p in PROJECTIONS.items()}
        self.on_behind: Callable[[str], None] = lambda kind: None  # a reader had to fold

    def project(self, stream: str) -> Views:
        kind = kind_of(stream)
        return PROJECTIONS[kind].views(self._replayers[kind].load(stream).state)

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
            self._ratings.enter(self._ratings.results(_games(batch)).values())
            advance(len(batch))
        for _ in self._store.views.strays(remove=True):
            pass
        self._ratings.rebuild()

    def verify(self, advance: Callable[[int], None]) -> Iterator[str]:
        for batch in self._store.streams.batches():
            for stream in _projected(batch):
                if differing := self._differences(stream):
                    yield f"{stream}: {differing}"
            yield from self._ratings.unentered(_games(batch))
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
        documents = PROJECTIONS[kind].views(loaded.state).documents
        return [documents[name] for name in names]

    def _from_scratch(self, stream: str, version: int | None = None) -> Views:
        fold, views = PROJECTIONS[kind_of(stream)]
        return views(fold(None, self._store.streams.read(stream, 0, version)))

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
            if (
                self._store.views.progress(stream, VIEWS) == before
            ):  # else a move or a worker came between
                return f"differs from its events in: {', '.join(differing)}"


def _games(streams: Sequence[str]) -> list[str]:
    return [stream for stream in streams if kind_of(stream) == "game"]


def _projected(streams: Sequence[str]) -> list[str]:
    return [stream for stream in streams if kind_of(stream) in PROJECTIONS]
