"""The projector makes views from streams, for workers, for readers ahead of them and for repair."""

import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import groupby
from typing import Any, NamedTuple, TypeVar

from projections.views import Document, Edition, Projected
from service.eventstore.follow_ups import Difference
from service.eventstore.outbox import Done
from service.eventstore.replayer import Fold, Replayer
from service.eventstore.streams import Streams, id_of, kind_of
from service.eventstore.views import ViewStore
from service.runtime.memo import Memo
from service.runtime.threads import run_in_thread

T = TypeVar("T")
LOOKS, LOOK_EVERY_SECONDS = 20, 0.05  # This is how a reader waits for a worker.


class Projection(NamedTuple):
    fold: Fold[Any]
    project: Callable[[Any], Projected]
    slow: bool = False  # A slow one would hold up other requests, so it runs in a thread.
    edition: Edition | None = None


class Documents:
    """This holds some of one stream's documents, all of the same version."""

    def __init__(self, documents: Sequence[Document[Any]], values: Sequence[Any]) -> None:
        self._values = {each.name: value for each, value in zip(documents, values, strict=True)}

    def __getitem__(self, document: Document[T]) -> T:
        value: T = self._values[document.name]
        return value


class Projector:
    def __init__(self, streams: Streams, views: ViewStore) -> None:
        self._streams, self._views, self._made = streams, views, Memo(32)
        self._kinds: dict[str, Projection] = {}
        self.replayers: dict[str, Replayer[Any]] = {}
        self.on_behind: Callable[[str], None] = lambda kind: None  # It is called if a reader folds.

    def add(self, kind: str, projection: Projection) -> None:
        self._kinds[kind] = projection
        self.replayers[kind] = Replayer(self._streams, projection.fold)

    def project(self, streams: Sequence[str]) -> dict[str, Projected]:
        views = {}
        for kind, alike in groupby(sorted(streams), kind_of):
            projection = self._kinds[kind]
            for stream, state in self.replayers[kind].states(list(alike)).items():
                project = partial(projection.project, state)
                views[stream] = run_in_thread(project) if projection.slow else project()
        return views

    def update(self, streams: Sequence[str]) -> dict[str, Done]:
        views = self.project(streams)
        self._views.write(views)
        return {stream: Done(each.version) for stream, each in views.items()}

    def read(self, streams: Sequence[str], *documents: Document[Any]) -> dict[str, Documents]:
        """Return documents that are never behind their streams. Unknown streams are left out."""
        stored = zip(streams, self._stored(streams, documents), strict=True)
        found = {stream: values or self._fresh(stream, documents) for stream, values in stored}
        return {stream: Documents(documents, values) for stream, values in found.items() if values}

    def documents(self, kind: str, ids: Iterable[str], document: Document[T]) -> dict[str, T]:
        found = self.read([f"{kind}:{each}" for each in ids], document)
        return {id_of(stream): each[document] for stream, each in found.items()}

    def outstanding(self, stream: str, version: int) -> Iterator[Difference]:
        """Yield a difference if the views wait for a worker, for lists that must follow at once."""
        stored, due = self._views.progress(stream)
        if due and stored < version:
            yield Difference(stream, "has views that are behind", partial(self.update, [stream]))

    def wait_for_worker(self, stream: str, version: int) -> None:
        """Wait a moment for the views, so that a reader doesn't make what a worker is making."""
        for _ in range(LOOKS):
            if self._views.progress(stream)[0] >= version:
                return
            time.sleep(LOOK_EVERY_SECONDS)

    def has_views(self, stream: str) -> bool:
        return kind_of(stream) in self._kinds

    def rebuild(self, streams: Sequence[str]) -> None:
        projected = (stream for stream in streams if self.has_views(stream))
        self._views.write({stream: self._from_scratch(stream) for stream in projected})

    def verify(self, streams: Sequence[str]) -> Iterator[str]:
        for stream in streams:
            if self.has_views(stream) and (differing := self._differences(stream)):
                yield f"{stream}: differs from its events in: {', '.join(differing)}"

    def _stored(
        self, streams: Sequence[str], documents: Sequence[Document[Any]]
    ) -> list[list[Any] | None]:
        """Return the documents of streams of one kind, or None where they are behind or old."""
        if not (edition := self._kinds[kind_of(streams[0])].edition if streams else None):
            return self._views.current(streams, *documents)
        rows = self._views.current(streams, edition.document, *documents)
        return [row[1:] if row and edition.is_current(row[0]) else None for row in rows]

    def _fresh(self, stream: str, documents: Sequence[Document[Any]]) -> list[Any]:
        kind = kind_of(stream)
        if not (loaded := self.replayers[kind].find(stream)):
            return []
        self.on_behind(kind)
        projection, moment = self._kinds[kind], (loaded.version, loaded.at)

        def made(document: Document[Any]) -> Any:
            make = partial(document.make, loaded.state)
            if not projection.slow:
                return make()
            return self._made.latest((stream, document.name), moment, lambda: run_in_thread(make))

        return [*map(made, documents)]

    def _from_scratch(self, stream: str, version: int | None = None) -> Projected:
        projection = self._kinds[kind_of(stream)]
        return projection.project(projection.fold(None, self._streams.read(stream, 0, version)))

    def _differences(self, stream: str) -> list[str]:
        """Return what is wrong. A view may be behind if it was right then and a worker is due."""
        while True:
            version, due = before = self._views.progress(stream)
            if due and not version:
                return []
            expected = self._from_scratch(stream, version if due else None)
            differing = self._views.differences(stream, expected)
            if due and {"shape", "edition"} & {*differing}:  # It is being made again, as upgraded.
                return []
            # If the progress has changed, a move or a worker came between, so compare again.
            if not differing or self._views.progress(stream) == before:
                return differing
