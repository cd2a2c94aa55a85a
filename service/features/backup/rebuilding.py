"""Making again, or checking, all that follows from the streams: views, lists and ratings."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from service.eventstore.projector import Projector
from service.eventstore.streams import Streams, only
from service.eventstore.views import ViewStore
from service.features.ratings.commands import RatingCommands

Progress = Callable[[int], None]  # told how many more streams are done


@dataclass(frozen=True)
class Rebuilder:
    streams: Streams
    views: ViewStore
    projector: Projector
    ratings: RatingCommands

    def rebuild(self, advance: Progress) -> None:
        for batch in self.streams.batches():
            self.projector.rebuild(batch)
            self.ratings.enter(self.ratings.results(only("game", batch)).values())
            advance(len(batch))
        for _ in self.views.strays(remove=True):
            pass
        self.ratings.rebuild()

    def verify(self, advance: Progress) -> Iterator[str]:
        for batch in self.streams.batches():
            yield from self.projector.verify(batch)
            yield from self.ratings.unentered(only("game", batch))
            advance(len(batch))
        for name, stream in self.views.strays(remove=False):
            yield f"{stream}: should not be on the list {name}"
        yield from self.ratings.verify()
