"""Whatever follows from the stored decisions can be made again, or checked."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from itertools import chain

from domain.catalogue import GAMES
from projections.views import VIEW_FORMAT
from service.eventstore import queues
from service.eventstore.projector import Projector
from service.eventstore.streams import Streams, kind_of, only
from service.eventstore.views import ViewStore
from service.features.accounts.store import AccountStore
from service.features.backup.store import Dump, in_batches
from service.features.games.store import Tables
from service.features.ratings.commands import RatingCommands
from service.features.tournaments.store import Tournaments
from service.storage.database import Database
from service.velodrome import Velodrome

Progress = Callable[[int], None]  # It is told how many more streams are done.
RENEWED_A_SECOND = 200


@dataclass
class Rebuilder:
    _app: Velodrome
    streams: Streams
    _views: ViewStore
    _projector: Projector
    _ratings: RatingCommands
    _accounts: AccountStore
    _dump: Dump
    _database: Database

    def rebuild(self, advance: Progress) -> None:
        """Make every view, list, rating and index again."""
        for batch in self.streams.batches():
            self._projector.rebuild(batch)
            advance(len(batch))
        for batch in self.streams.batches():  # A tournament's results rest on its games' views.
            self._ratings.enter(self._ratings.results(batch))
        self._views.strays(remove=True)
        self._ratings.rebuild()
        self._accounts.by_name.rebuild()
        self._accounts.by_flag.rebuild()

    def finish_follow_ups(self) -> None:
        for subject in self.subjects():
            while self._app.follow_ups.neglected(subject):
                self._app.follow_ups.mend(subject)

    def verify(self, advance: Progress) -> Iterator[str]:
        for batch in self.streams.batches():
            yield from self._projector.verify(batch)
            yield from self._ratings.unentered(batch)
            advance(len(batch))
        for name, stream in self._views.strays(remove=False):
            yield f"{stream}: should not be on the list {name}"
        yield from self._ratings.verify()
        for subject in self.subjects():
            for about, what, _ in self._app.follow_ups.neglected(subject):
                yield f"{about}: {what}" + ("" if about == subject else f", after {subject}")

    def renew(self, now: int) -> None:
        """After an upgrade, have the workers derive everything again, slowly enough for play."""
        if self._database.stamp().get("views") != str(VIEW_FORMAT):
            outbox = self._app.outbox
            self._ratings.fold_again()
            for second, batch in enumerate(self.streams.batches(RENEWED_A_SECOND)):
                at, tournaments = now + second * 1000, only(Tournaments.kind, batch)
                outbox.add(queues.VIEWS, filter(self._projector.has_views, batch), at)
                outbox.add(queues.RATINGS, [*only(Tables.kind, batch), *tournaments], at)
                outbox.add(queues.FLOW, tournaments, at)
            self.queue_follow_ups(now)
        elif self._revised():
            for second, batch in enumerate(self.streams.batches(RENEWED_A_SECOND)):
                self._app.outbox.add(queues.VIEWS, only(Tables.kind, batch), now + second * 1000)
        self._database.mark({"views": str(VIEW_FORMAT)} | _editions())

    def _revised(self) -> bool:
        """Say whether a game that was installed before has other rules or events now."""
        stamp = self._database.stamp()
        return any(stamp.get(field, edition) != edition for field, edition in _editions().items())

    def queue_follow_ups(self, now: int) -> None:
        """Have the workers check every decision outside the games, twenty a second."""
        subjects = (each for each in self.subjects() if kind_of(each) != Tables.kind)
        for second, batch in enumerate(in_batches(subjects, 20)):
            self._app.outbox.add(queues.FOLLOW_UPS, batch, now + second * 1000)

    def subjects(self) -> list[str]:
        """Return every stream and hash that may hold a decision with follow-ups."""
        names = {*chain(*self.streams.batches()), *self._dump.hash_names()}
        return sorted(each for each in names if kind_of(each) in self._app.follow_ups.comparisons)

    def work_of(self, stream: str) -> Mapping[str, int]:
        repository, entries = self._app.repositories[kind_of(stream)], self.streams.read(stream)
        return repository.work(repository.decider.evolve(None, entries), entries)


def _editions() -> dict[str, str]:
    return {f"edition:{name}": rules.edition for name, rules in GAMES.items()}
