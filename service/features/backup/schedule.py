import logging
import shutil
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from threading import Event

from domain.spans import SECOND
from domain.timestamps import to_millis
from service.features.backup.archive import Archive
from service.features.backup.queries import Backup
from service.runtime.clock import Now, wall_clock
from service.settings import CannotStart
from service.storage.connection import STORAGE_ERRORS
from service.storage.host import HostNotes, free_bytes

log = logging.getLogger(__name__)

NAME = "velodrome-%Y%m%dT%H%M%SZ.backup"
_OURS = "velodrome-" + "[0-9]" * 8 + "T" + "[0-9]" * 6 + "Z.backup"  # No other file is touched.
_UNCHECKED = ".velodrome-unchecked"
RETRY_SECONDS = 600


def backups_in(folder: Path, now: Now = wall_clock) -> list[Path]:
    """Return the backups that a schedule has made in a folder, oldest first.

    One whose name lies in the future was made before the date was put right, so it counts as old.
    """
    latest = datetime.fromtimestamp(now() / SECOND + 3600, UTC).strftime(NAME)
    return sorted(folder.glob(_OURS), key=lambda each: (each.name <= latest, each.name))


@dataclass(frozen=True)
class Schedule:
    folder: Path
    every: int  # This is in seconds.
    keep: int


@dataclass(frozen=True)
class ScheduledBackups:
    _schedule: Schedule
    _begin: Callable[[], Backup]
    _notes: HostNotes
    _now: Now

    def run(self, stop: Event) -> None:
        """Back up whenever one is due. Each wait is short, since the machine may sleep in it."""
        wait = 0.0
        while not stop.wait(wait):
            try:
                wait = min(self.seconds_until_due(), RETRY_SECONDS)
            except STORAGE_ERRORS:
                wait = 1
            if not wait and not self.back_up():
                wait = min(self._schedule.every, RETRY_SECONDS)

    def seconds_until_due(self) -> float:
        """Work the wait out from the files, so that no restart or lost folder upsets it."""
        times = (datetime.strptime(f"{each.name}+0000", f"{NAME}%z") for each in self._kept())
        now, every = self._now(), self._schedule.every
        last = max((at for at in map(to_millis, times) if at <= now), default=0)
        return max(0, every - (now - last) / SECOND)

    def back_up(self) -> bool:
        began = self._now()
        try:
            self._write(began)
            self._notes.note(backup_at=began, backup_error="")
        except Exception as error:  # Whatever the cause is, `status` must tell of it.
            why = f"{self._schedule.folder}: {getattr(error, 'strerror', None) or error}"
            log.error("The backup failed: %s", why)
            self._notes.note(backup_error=why)
            return False
        return True

    def _write(self, began: int) -> None:
        """Write a backup, and delete old ones only once it has been read back whole."""
        folder = self._schedule.folder
        work = folder / _UNCHECKED
        shutil.rmtree(work, ignore_errors=True)  # A killed run may have left it.
        work.mkdir(mode=0o700, parents=True)
        # A full disk would stop a Redis that shares it.
        if any((free_bytes(folder) or 0) < 2 * last.stat().st_size for last in self._kept()[-1:]):
            work.rmdir()
            raise CannotStart("the disk has too little room for another backup.")
        name = datetime.fromtimestamp(began / SECOND, UTC).strftime(NAME)
        try:
            self._begin().write(work / name, began, lambda _: None)
            with (work / name).open("rb") as file:
                deque(Archive(file).parts(), maxlen=0)
            (work / name).replace(folder / name)
        finally:
            shutil.rmtree(work, ignore_errors=True)
        older = [each for each in self._kept() if each.name != name]
        for old in older[: max(0, len(older) + 1 - self._schedule.keep)]:
            old.unlink()
        log.info("Backed up to %s", folder / name)

    def _kept(self) -> list[Path]:
        """Return this store's backups. Another's may be all that is left of that store."""
        secret, found = self._begin().secret(), backups_in(self._schedule.folder, self._now)
        return [each for each in found if _is_of(secret, each)]


def _is_of(secret: str, backup: Path) -> bool:
    try:
        with backup.open("rb") as file:
            return Archive(file).header.stamp.get("secret") == secret
    except (OSError, CannotStart):
        return False
