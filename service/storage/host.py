"""What a running server notes for the host's commands. No backup holds it."""

import shutil
from contextlib import suppress
from pathlib import Path

import msgspec

from service.storage.connection import STORAGE_ERRORS
from service.storage.hashes import Hashes

HOST = "host"
FULL, NEARLY_FULL = 2**20, 200 * 2**20  # bytes that are free


class Notes(msgspec.Struct, frozen=True):
    public_url: str = ""
    folder: str = ""  # where Redis keeps its files, if `serve` runs it
    truncated_at: int = 0  # when Redis last found its file cut short, until the host has seen that
    backup_every: int = 0  # seconds, or 0 with no schedule
    backups_since: int = 0
    backup_at: int = 0  # of the last that was read back whole
    backup_error: str = ""  # of the last try
    jumped_at: int = 0  # when the date last jumped, until the host has seen that
    jumped_by: int = 0  # milliseconds, which are negative if it went back
    skewed_at: int = 0  # when a machine's clock last differed from Redis's, likewise
    skewed_by: int = 0  # milliseconds, which are negative if the machine was behind
    skewed_machine: str = ""
    held_since: int = 0  # Redis's own time when its date jumped
    held_offset: int = 0  # what is added to Redis's time while that jump is ignored
    rescheduled: int = 0  # the time of the last set-back after which all work was made due


class HostNotes:
    def __init__(self, hashes: Hashes) -> None:
        self._hashes = hashes

    def read(self) -> Notes:
        return msgspec.convert(self._hashes.read(HOST), Notes, strict=False)

    def note(self, **fields: str | int) -> None:
        """A full Redis must not keep a server from starting, or from saying so."""
        with suppress(*STORAGE_ERRORS):
            self._hashes.put(HOST, {name: str(value) for name, value in fields.items()})

    def release(self, field: str, value: int) -> None:
        """Drop a note, unless it has been changed meanwhile."""
        with suppress(*STORAGE_ERRORS):
            self._hashes.release(HOST, [field], str(value))


def free_bytes(folder: str | Path) -> int | None:
    """None if this machine has no such folder."""
    return shutil.disk_usage(folder).free if folder and Path(folder).is_dir() else None
