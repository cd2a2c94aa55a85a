"""A running server leaves these notes for the host's commands. No backup holds them."""

import shutil
from contextlib import suppress
from pathlib import Path

import msgspec

from service.storage.connection import STORAGE_ERRORS
from service.storage.hashes import Hashes

HOST = "host"
FULL, NEARLY_FULL = 2**20, 200 * 2**20  # These count the bytes that are free.


class Notes(msgspec.Struct, frozen=True):
    public_url: str = ""
    folder: str = ""  # Redis keeps its files here, if `serve` runs it.
    truncated_at: int = 0  # Redis last found its file cut short then. The host clears it.
    backup_every: int = 0  # This is in seconds, and is 0 with no schedule.
    backups_since: int = 0
    backup_at: int = 0  # This is the time of the last backup that was read back whole.
    backup_error: str = ""  # This tells why the last try failed.
    jumped_at: int = 0  # The date last jumped then. The host clears it.
    jumped_by: int = 0  # This is in milliseconds, and is negative if the date went back.
    skewed_at: int = 0  # A machine's clock last differed from Redis's then. The host clears it.
    skewed_by: int = 0  # This is in milliseconds, and is negative if the machine was behind.
    skewed_machine: str = ""
    held_since: int = 0  # This was Redis's own time when its date jumped.
    held_offset: int = 0  # This is added to Redis's time while that jump is ignored.
    rescheduled: int = 0  # All work was last made due after the set-back at this time.


class HostNotes:
    def __init__(self, hashes: Hashes) -> None:
        self._hashes = hashes

    def read(self) -> Notes:
        return msgspec.convert(self._hashes.read(HOST), Notes, strict=False)

    def note(self, **fields: str | int) -> None:
        """Store notes if Redis will, since a full one must not keep a server from starting."""
        with suppress(*STORAGE_ERRORS):
            self._hashes.put(HOST, {name: str(value) for name, value in fields.items()})

    def release(self, field: str, value: int) -> None:
        """Drop a note, unless it has been changed meanwhile."""
        with suppress(*STORAGE_ERRORS):
            self._hashes.release(HOST, [field], str(value))


def free_bytes(folder: str | Path) -> int | None:
    """Return the room on a folder's disk, or None if this machine has no such folder."""
    return shutil.disk_usage(folder).free if folder and Path(folder).is_dir() else None
