"""Restoring a backup. The store can't be opened from the first write until the last."""

import secrets
import time
from collections.abc import Callable, Iterator

from domain.events import read_event
from service.backup.archive import Archive
from service.backup.reviving import mend_names, set_marks
from service.play.timekeeping import LONGEST_SILENCE, OUTAGES, PULSE
from service.projector import Projector
from service.settings import CannotStart
from service.storage.connection import Client
from service.storage.data import SERVER
from service.storage.dump import Dump, Fields, Page
from service.storage.store import FORMAT, Store

STEPS_PER_STREAM = 3  # it is written, projected and marked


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


def require_empty(client: Client) -> None:
    """What a server leaves by merely starting doesn't count, nor does an unfinished restore."""
    store = Store(client)
    found, unfinished = store.data.get(SERVER, "format", "restoring")
    if not unfinished:
        if int(found or 0) > FORMAT:
            raise CannotStart(f"The target is in format {found}, from a newer Velodrome.")
        streams = (stream for batch in store.streams.batches() for stream in batch)
        if any(stream != OUTAGES for stream in streams) or any(
            name not in (SERVER, PULSE) for name in Dump(client).hash_names()
        ):
            raise CannotStart(
                "The target is not empty. Restore into a new data folder or an empty Redis."
            )
    if _has_a_pulse(store):
        raise CannotStart("A Velodrome is running on the target. Stop it first.")


def restore(archive: Archive, client: Client, advance: Callable[[int], None]) -> None:
    """For a file that has passed `check`, and a target that has passed `require_empty`."""
    store, dump, attempt = Store(client), Dump(client), secrets.token_hex(8)

    def counted() -> Iterator[Page | Fields]:
        for part in archive.parts():
            yield part
            advance(isinstance(part, Page) and not part.after)

    dump.begin_restore(attempt)
    dump.write(counted())
    mend_names(store, dump)
    Projector(store).rebuild(advance)
    set_marks(store, dump, archive.header.taken_at, advance)
    if not dump.finish_restore(attempt, archive.header.stamp):
        raise CannotStart("Another restore began on the same target, so this one gave way.")


def _unknown_event(page: Page) -> str | None:
    for entry in page.entries:
        try:
            read_event(entry["type"], int(entry["v"]), entry["data"].encode())
        except Exception:  # an upcaster may raise anything
            return f"{entry.get('type')} (version {entry.get('v')})"
    return None


def _has_a_pulse(store: Store) -> bool:
    """Watched rather than compared with the time, since this machine's clock may differ."""
    [first] = store.data.get(PULSE, "at")
    patience = time.monotonic() + LONGEST_SILENCE / 1000
    while first and time.monotonic() < patience:
        time.sleep(0.05)
        if store.data.get(PULSE, "at") != [first]:
            return True
    return False
