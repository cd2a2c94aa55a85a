"""Rebuilding what follows from the streams, and restoring a backup."""

import secrets
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from domain.events import read_event
from domain.table.state import replay as replay_table
from domain.tournament.evolving import replay as replay_tournament
from projections.views import VIEW_FORMAT
from service.eventstore import queues
from service.eventstore.outbox import Outbox
from service.eventstore.projector import Projector
from service.eventstore.streams import Streams, kind_of, only
from service.eventstore.views import ViewStore
from service.features.accounts import names
from service.features.accounts.store import NAMES, TOKEN_PREFIX, NameIndex, account_of
from service.features.backup.archive import Archive
from service.features.backup.store import PAGE, Dump, Fields, Page, in_batches
from service.features.clocks.queries import LONGEST_SILENCE
from service.features.clocks.store import HEARTBEAT, OUTAGES
from service.features.games.store import game_work
from service.features.notices.store import BOXES
from service.features.ratings.commands import RatingCommands
from service.features.tournaments.store import tournament_work
from service.features.trials.store import trial_hash
from service.runtime.clock import Now
from service.settings import CannotStart
from service.storage.database import FORMAT
from service.storage.hashes import SERVER, Hashes
from service.storage.host import HOST

Progress = Callable[[int], None]  # told how many more streams are done
RENEWED_A_SECOND = 200
STEPS_PER_STREAM = 3  # it is written, projected and queued


@dataclass(frozen=True)
class Rebuilder:
    """Makes again, or checks, all the views, lists and ratings."""

    streams: Streams
    views: ViewStore
    projector: Projector
    ratings: RatingCommands
    names: NameIndex

    def rebuild(self, advance: Progress) -> None:
        for batch in self.streams.batches():
            self.projector.rebuild(batch)
            advance(len(batch))
        for batch in self.streams.batches():  # A tournament's results rest on its games' views.
            self.ratings.enter(self.ratings.results(batch))
        self.views.strays(remove=True)
        self.ratings.rebuild()
        self.names.rebuild()

    def verify(self, advance: Progress) -> Iterator[str]:
        for batch in self.streams.batches():
            yield from self.projector.verify(batch)
            yield from self.ratings.unentered(batch)
            advance(len(batch))
        for name, stream in self.views.strays(remove=False):
            yield f"{stream}: should not be on the list {name}"
        yield from self.ratings.verify()


def renew_views(
    hashes: Hashes,
    streams: Streams,
    projector: Projector,
    ratings: RatingCommands,
    outbox: Outbox,
    now: Now,
) -> None:
    """After an upgrade, have the workers derive everything again, at a pace that spares play.

    That is each stream's views, the ratings, and what each tournament's games must follow.
    """
    if hashes.get(SERVER, "views") != [str(VIEW_FORMAT)]:
        ratings.fold_again()
        for second, batch in enumerate(streams.batches(RENEWED_A_SECOND)):
            at, tournaments = now() + second * 1000, only("tournament", batch)
            outbox.add(queues.VIEWS, filter(projector.has_views, batch), at)
            outbox.add(queues.RATINGS, [*only("game", batch), *tournaments], at)
            outbox.add(queues.FLOW, tournaments, at)
        hashes.put(SERVER, {"views": str(VIEW_FORMAT)})


def check(archive: Archive) -> int:
    """Read the whole file, and count its streams."""
    streams, unknown = 0, None
    for part in archive.parts():
        if isinstance(part, Page):
            streams += not part.after
            unknown = unknown or _unknown_event(part)
    if unknown:  # only now, since damage is the likelier cause and the checksum comes last
        raise CannotStart(
            f"This backup holds an event, {unknown}, from a newer Velodrome. Upgrade Velodrome."
        )
    return streams


def _unknown_event(page: Page) -> str | None:
    for entry in page.entries:
        try:
            read_event(entry["type"], int(entry["v"]), entry["data"].encode())
        except Exception:  # an upcaster may raise anything
            return f"{entry.get('type')} (version {entry.get('v')})"
    return None


@dataclass(frozen=True)
class Restorer:
    """The store can't be opened from the first write until the last."""

    dump: Dump
    hashes: Hashes
    streams: Streams
    outbox: Outbox
    rebuilder: Rebuilder

    def require_empty(self) -> None:
        """What a server leaves by merely starting doesn't count, nor does an unfinished restore."""
        found, unfinished = self.hashes.get(SERVER, "format", "restoring")
        if not unfinished:
            if int(found or 0) > FORMAT:
                raise CannotStart(f"The target is in format {found}, from a newer Velodrome.")
            hashes = (n for n in self.dump.hash_names() if n not in (SERVER, HOST, HEARTBEAT))
            if self.streams.any_but(OUTAGES) or any(hashes):
                raise CannotStart(
                    "The target is not empty. Restore into a new data folder or an empty Redis."
                )
        if self._has_a_heartbeat():
            raise CannotStart("A Velodrome is running on the target. Stop it first.")

    def restore(self, archive: Archive, advance: Progress) -> None:
        """For a file that has passed `check`, and a target that has passed `require_empty`."""

        def counted() -> Iterator[Page | Fields]:
            for part in archive.parts():
                yield part
                advance(isinstance(part, Page) and not part.after)

        self.dump.begin_restore(attempt := secrets.token_hex(8))
        self.dump.write(counted())
        self._mend_names()
        self.rebuilder.rebuild(advance)
        self._fill_outbox(archive.header.taken_at, advance)
        if not self.dump.finish_restore(attempt, archive.header.stamp):
            raise CannotStart("Another restore began on the same target, so this one gave way.")

    def _has_a_heartbeat(self) -> bool:
        """Watched rather than compared with the time, since this machine's clock may differ."""
        [first] = self.hashes.get(HEARTBEAT, "at")
        patience = time.monotonic() + LONGEST_SILENCE / 1000
        while first and time.monotonic() < patience:
            time.sleep(0.05)
            if self.hashes.get(HEARTBEAT, "at") != [first]:
                return True
        return False

    def _mend_names(self) -> None:
        """The index of names was read after the accounts, and people came and went in between."""
        for part in self.dump.large_hash(NAMES):
            holders = self.hashes.gather([*map(account_of, part.fields.values())], "name")
            gone = (look for look, name in zip(part.fields, holders, strict=True) if not name)
            self.hashes.drop(NAMES, *gone)
        for account in self.dump.hashes(self.dump.hash_names(account_of(""))):
            player, name = account.name.removeprefix(account_of("")), account.fields.get("name")
            # One with no token is a guest, or a sign-up that had not yet claimed its name.
            if name and any(field.startswith(TOKEN_PREFIX) for field in account.fields):
                looks = names.looks(name)
                if player not in self.hashes.get(NAMES, *looks):
                    self.hashes.claim(NAMES, looks, player)

    def _fill_outbox(self, taken_at: int, advance: Progress) -> None:
        """With all work that may be due. A job that finds none does nothing."""
        for batch in self.streams.batches():
            due = defaultdict(list)
            for stream in batch:
                for queue, at in work_of(self.streams, stream).items():
                    if queue not in (queues.VIEWS, queues.RATINGS):  # those have been rebuilt
                        due[queue, min(at, taken_at)].append(stream)
            for (queue, at), streams in due.items():
                self.outbox.add(queue, streams, at)
            advance(len(batch))
        for boxes in in_batches(self.dump.hash_names(BOXES), PAGE):
            self.outbox.add(queues.DELIVERIES, boxes, taken_at)
        for trials in in_batches(self.dump.hash_names(trial_hash("")), PAGE):
            self.outbox.add(queues.TRIALS, trials, taken_at)


def work_of(streams: Streams, stream: str) -> dict[str, int]:
    """All the work that may be due for a stream."""
    entries = streams.read(stream)
    if kind_of(stream) == "tournament":
        return tournament_work(replay_tournament(None, entries), entries)
    return game_work(replay_table(None, entries), entries) if kind_of(stream) == "game" else {}
