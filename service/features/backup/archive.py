"""A backup is gzipped lines of JSON: a header, the store's parts, and their checksum."""

import gzip
import os
import tempfile
import zlib
from collections.abc import Iterable, Iterator
from hashlib import sha256
from itertools import chain
from pathlib import Path
from typing import BinaryIO

import msgspec
from msgspec import Struct

from service.features.backup.store import Fields, Page
from service.settings import CannotStart
from service.storage.database import FORMAT

VERSION = 1
LONGEST_HEADER = 2**20


class Versions(Struct):
    """The first line of every backup holds these, whatever else a later version changes."""

    velodrome_backup: int
    store_format: int


class Header(Versions):
    taken_at: int
    stamp: dict[str, str]  # It holds the store's format and secret.


class End(Struct, tag="end"):
    sha256: str  # It covers every line before this one.


_read_line = msgspec.json.Decoder(Page | Fields | End).decode


def looks_like_one(path: Path) -> bool:
    try:
        with gzip.open(path) as packed:
            return b'"velodrome_backup"' in packed.read(100)
    except (gzip.BadGzipFile, EOFError, zlib.error):
        return False


def write(path: Path, header: Header, parts: Iterable[Page | Fields]) -> None:
    """Write a backup. Whatever is at `path` stays until the new file is whole and on the disk."""
    with tempfile.TemporaryDirectory(prefix=f".{path.name}.", dir=path.parent) as folder:
        partial, digest = Path(folder) / "partial", sha256()
        partial.touch(mode=0o600)
        with partial.open("wb") as file:
            with gzip.GzipFile("", "wb", compresslevel=6, fileobj=file) as packed:
                for part in chain([header], parts):
                    line = msgspec.json.encode(part) + b"\n"
                    digest.update(line)
                    packed.write(line)
                packed.write(msgspec.json.encode(End(digest.hexdigest())) + b"\n")
            file.flush()
            os.fsync(file.fileno())
        partial.replace(path)
    directory = os.open(path.parent, os.O_RDONLY)
    try:
        os.fsync(directory)
    finally:
        os.close(directory)


class Archive:
    """An archive is an open backup, which can be read more than once."""

    def __init__(self, file: BinaryIO) -> None:
        self._file = file
        first = next(self._lines(), b"")
        try:
            versions = msgspec.json.decode(first, type=Versions)
            if versions.velodrome_backup > VERSION or versions.store_format > FORMAT:
                raise CannotStart(f"{file.name} is from a newer Velodrome. Upgrade Velodrome.")
            self.header = msgspec.json.decode(first, type=Header)
        except (msgspec.DecodeError, ValueError, RecursionError):
            raise self.damaged("it doesn't begin as one does") from None

    def parts(self) -> Iterator[Page | Fields]:
        """Yield the parts, and raise on reaching any damage, which may be after the last one."""
        lines = self._lines()
        digest = sha256(next(lines, b""))
        for line in lines:
            try:
                part = _read_line(line)
            except (msgspec.DecodeError, ValueError, RecursionError):
                raise self.damaged("a line can't be read") from None
            if isinstance(part, End):
                if part.sha256 != digest.hexdigest() or next(lines, None):
                    raise self.damaged("its checksum is wrong")
                return
            digest.update(line)
            yield part
        raise self.damaged("it is cut off")

    def damaged(self, reason: str) -> CannotStart:
        return CannotStart(f"{self._file.name} is damaged, or not a Velodrome backup: {reason}.")

    def _lines(self) -> Iterator[bytes]:
        self._file.seek(0)
        try:
            with gzip.GzipFile(mode="rb", fileobj=self._file) as packed:
                yield packed.readline(LONGEST_HEADER)  # Some other file may have no lines.
                yield from packed
        except EOFError:
            raise self.damaged("it is cut off") from None
        except (gzip.BadGzipFile, zlib.error):
            raise self.damaged("it can't be unpacked") from None
