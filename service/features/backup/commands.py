import secrets
import time
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from domain.events import read_event
from service.eventstore import queues
from service.eventstore.outbox import Outbox
from service.eventstore.streams import Streams
from service.features.accounts.commands import AccountCommands
from service.features.accounts.store import NAMES
from service.features.backup.archive import Archive
from service.features.backup.rebuilder import Progress, Rebuilder
from service.features.backup.store import PAGE, Dump, Fields, Page, in_batches
from service.features.clocks.queries import LONGEST_SILENCE
from service.features.clocks.store import Heartbeat
from service.features.notices.store import BOXES
from service.features.trials.store import trial_hash
from service.settings import CannotStart
from service.storage.database import FORMAT, Database

STEPS_PER_STREAM = 3  # Each is written, projected and queued.


def check(archive: Archive) -> int:
    """Read the whole file, and count its streams."""
    streams, unknown = 0, None
    for part in archive.parts():
        if isinstance(part, Page):
            streams += not part.after
            unknown = unknown or _unknown_event(part)
    if unknown:  # This waits for the checksum at the end, since damage is the likelier cause.
        raise CannotStart(
            f"This backup holds an event, {unknown}, from a newer Velodrome. Upgrade Velodrome."
        )
    return streams


def _unknown_event(page: Page) -> str | None:
    for entry in page.entries:
        try:
            read_event(entry["type"], int(entry["v"]), entry["data"].encode())
        except Exception:  # An upcaster may raise anything.
            return f"{entry.get('type')} (version {entry.get('v')})"
    return None


@dataclass(frozen=True)
class Restorer:
    """A restorer fills an empty store, which nobody can open until the last write."""

    dump: Dump
    database: Database
    heartbeat: Heartbeat
    accounts: AccountCommands
    streams: Streams
    outbox: Outbox
    rebuilder: Rebuilder

    def require_empty(self) -> None:
        """Refuse a target in use. What a mere start or an unfinished restore left doesn't count."""
        stamp = self.database.stamp()
        if "restoring" not in stamp:
            if (found := int(stamp.get("format", 0))) > FORMAT:
                raise CannotStart(f"The target is in format {found}, from a newer Velodrome.")
            if not self.dump.is_empty():
                raise CannotStart(
                    "The target is not empty. Restore into a new data folder or an empty Redis."
                )
        if self._has_a_heartbeat():
            raise CannotStart("A Velodrome is running on the target. Stop it first.")

    def restore(self, archive: Archive, advance: Progress) -> None:
        """Restore a file that has passed `check` into a target that has passed `require_empty`."""

        def counted() -> Iterator[Page | Fields]:
            for part in archive.parts():
                yield part
                advance(isinstance(part, Page) and not part.after)

        self.dump.begin_restore(attempt := secrets.token_hex(8))
        self.dump.write(counted())
        # Who holds each name was read after the accounts, and people came and went in between.
        for difference in self.accounts.misplaced_names(NAMES):
            difference.mend()
        self.rebuilder.rebuild(advance)
        self._fill_outbox(archive.header.taken_at, advance)
        if not self.dump.finish_restore(attempt, archive.header.stamp):
            raise CannotStart("Another restore began on the same target, so this one gave way.")

    def _has_a_heartbeat(self) -> bool:
        """Watch whether the heartbeat moves, since this machine's clock may differ from it."""
        first = self.heartbeat.last()
        patience = time.monotonic() + LONGEST_SILENCE / 1000
        while first and time.monotonic() < patience:
            time.sleep(0.05)
            if self.heartbeat.last() != first:
                return True
        return False

    def _fill_outbox(self, taken_at: int, advance: Progress) -> None:
        """Queue all work that may be due. A job that finds none does nothing."""
        for batch in self.streams.batches():
            due = defaultdict(list)
            for stream in batch:
                for queue, at in self.rebuilder.work_of(stream).items():
                    if queue not in (queues.VIEWS, queues.RATINGS):  # Those have been rebuilt.
                        due[queue, min(at, taken_at)].append(stream)
            for (queue, at), streams in due.items():
                self.outbox.add(queue, streams, at)
            advance(len(batch))
        for queue, prefix in (queues.DELIVERIES, BOXES), (queues.TRIALS, trial_hash("")):
            for names in in_batches(self.dump.hash_names(prefix), PAGE):
                self.outbox.add(queue, names, taken_at)
        self.rebuilder.queue_follow_ups(taken_at)
