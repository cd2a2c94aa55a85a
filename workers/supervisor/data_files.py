"""Check that a data folder's files are all there, since Redis would start without them."""

import re
import shlex
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import msgspec

from service.features.backup.schedule import backups_in

FILES, BACKUPS, LOG = "appendonlydir", "backups", "redis.log"
MANIFEST = "appendonly.aof.manifest"
SIZES = "sizes.json"
REPAIR = 'See "A missing file" in docs/hosts/faults.md.'

_NAME = re.compile(r"appendonly\.aof\.(\d+)\.(base\.aof|base\.rdb|incr\.aof)")
_LINE = re.compile(r"^file (\S+) seq \d+ type ([bih])\b", re.MULTILINE)


class _File(NamedTuple):
    """A base holds the whole store at some moment, and the increments what followed."""

    is_increment: bool
    number: int
    name: str
    size: int


class DataFiles:
    def __init__(self, folder: Path) -> None:
        self._folder, self._noted = folder, dict[str, int]()

    def loss(self) -> str:
        """Say what is missing and how to repair it, or return "" if Redis may be started."""
        files, manifest = self._files(), self._folder / FILES / MANIFEST
        if not any(file.size for file in files) and any(self._folder.glob("appendonly.aof*")):
            return self._refusal(f"its appendonly.aof files belong in a folder named {FILES}")
        if not any(file.size for file in files) and self._held_a_store():
            return self._refusal(f"it has held a store, but {FILES} has no data")
        if not manifest.exists() and not any(file.size for file in files):
            return ""
        lines = _LINE.findall(manifest.read_text(errors="replace") if manifest.exists() else "")
        listed = {name for name, kind in lines if kind != "h"}  # Redis is about to delete an "h".
        if missing := sorted(listed - {file.name for file in files}):
            return self._refusal(f"{FILES}/{missing[0]} is missing")
        used = [file for file in files if file.name in listed]
        unlisted = [file for file in files if file.name not in dict(lines) and file.size]
        if not manifest.exists() or _leaves_out_data(used, unlisted):
            state = "does not list all of the data" if manifest.exists() else "is missing"
            return self._refusal(f"{FILES}/{MANIFEST} {state}", self._new_manifest(files))
        # Only a store's first base is written empty. This tells in a folder with no note of sizes.
        if used and used[0].number > 1 and not used[0].size and self._sizes() is None:
            return self._refusal(f"{FILES}/{used[0].name} is empty")
        for file in self._shrunk(used):
            if file != used[-1] or not file.size:
                return self._refusal(f"{FILES}/{file.name} is shorter than it was")
        return ""

    def is_cut_short(self) -> bool:
        """Say whether a file has lost its end, which Redis can't see between two commands."""
        return bool(self._shrunk(self._files()))

    def is_new(self) -> bool:
        return not any(file.size for file in self._files())

    def note_sizes(self) -> bool:
        """Write down how long the files are, and say whether they are whole.

        A file only grows, until a rewrite replaces it.
        """
        with suppress(OSError):  # The disk is full, or a rewrite has just removed a file.
            sizes = {file.name: file.size for file in self._files()}
            if self.loss():
                return False  # The old note is kept, since it shows the loss.
            if sizes != self._noted:
                partial = self._folder / f".{SIZES}"
                partial.write_bytes(msgspec.json.encode(sizes))
                partial.replace(self._folder / SIZES)
                self._noted = sizes
        return True

    def begin_anew(self) -> None:
        """Let a folder that has no data take a new store, even if its first start is killed."""
        with suppress(OSError):  # Redis meets the same error, and says what it is.
            (self._folder / SIZES).write_bytes(b"{}")
            (self._folder / FILES / MANIFEST).unlink(missing_ok=True)

    def remove_unfinished_rewrites(self) -> None:
        """Remove what a killed rewrite has left, since it would keep erased data for ever."""
        for file in self._folder.glob("temp-rewriteaof-*.aof"):
            file.unlink()

    def _files(self) -> list[_File]:
        """Return the bases and then the increments, each oldest first."""
        named = ((path, _NAME.fullmatch(path.name)) for path in self._folder.glob(f"{FILES}/*"))
        return sorted(
            _File(name[2] == "incr.aof", int(name[1]), path.name, path.stat().st_size)
            for path, name in named
            if name
        )

    def _sizes(self) -> dict[str, int] | None:
        try:
            return msgspec.json.decode((self._folder / SIZES).read_bytes(), type=dict[str, int])
        except (FileNotFoundError, msgspec.DecodeError):
            return None

    def _shrunk(self, files: list[_File]) -> list[_File]:
        sizes = self._sizes() or {}
        return [file for file in files if file.size < sizes.get(file.name, 0)]

    def _held_a_store(self) -> bool:
        if backups_in(self._folder / BACKUPS):
            return True
        if (sizes := self._sizes()) is not None:
            return any(sizes.values())
        if any(self._folder.glob(f"{FILES}/appendonly.aof*")):
            return True
        log = self._folder / LOG
        return log.is_file() and b"ready to accept connections" in log.read_bytes().lower()

    def _new_manifest(self, files: list[_File]) -> str:
        """Return the command that writes the manifest, if the files leave no doubt about it."""
        bases = [file for file in files if not file.is_increment]
        numbers = [file.number for file in files if file.is_increment]
        if len(bases) != 1 or not numbers or numbers[-1] - numbers[0] != len(numbers) - 1:
            return ""
        known = self._sizes() or {}
        if bases[0].name in known and known.keys() - {file.name for file in files}:
            return ""
        lines = (
            f"file {f.name} seq {f.number} type {'i' if f.is_increment else 'b'}" for f in files
        )
        target = shlex.quote(str(self._folder / FILES / MANIFEST))
        return f"printf '%s\\n' {shlex.join(lines)} > {target}"

    def _refusal(self, cause: str, command: str = "") -> str:
        said = (
            f"The data folder {self._folder} is not whole: {cause}. Nothing was changed. {REPAIR}"
        )
        if command:
            return f"{said} To repair it, run: {command}"
        backups = backups_in(self._folder / BACKUPS)
        newest = f" The newest backup is {backups[-1]}." if backups else ""
        return f"{said} Put the files back from a copy, or restore a backup.{newest}"


def _leaves_out_data(used: list[_File], unlisted: list[_File]) -> bool:
    """Say whether a manifest that lists `used` lacks a file that the store needs.

    A crash can leave a base unlisted, and a copy over an older folder that folder's files.
    """
    if not used or used[0].is_increment or not used[-1].is_increment:
        return bool(unlisted) or any(file.size for file in used)
    older_base = any(not f.is_increment and f.number < used[0].number for f in unlisted)
    return any(f.is_increment and (f.number > used[-1].number or not older_base) for f in unlisted)
