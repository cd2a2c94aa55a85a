"""Convert workbooks to CSV in another process, since a tiny file can ask for gigabytes."""

import io
import subprocess
import sys
from zipfile import BadZipFile, ZipFile

import msgspec

from domain.messages import Refusal

MOST_UNPACKED = 16 * 1024 * 1024
PATIENCE = 10  # The reader is stopped after this many seconds.

_READER = f"{__package__}.workbook_reader"


class Sheet(msgspec.Struct):
    name: str = ""
    text: str = ""  # This is CSV, in which a hidden row is empty.
    hidden: frozenset[int] = frozenset()  # These are the numbers of the hidden rows with text.
    whole: bool = True  # If it is false, the sheet was too large and the text is only its top.


def is_workbook(file: bytes) -> bool:
    return file.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0"))


def as_csv(file: bytes) -> list[Sheet]:
    """Return each sheet that is not hidden."""
    if _unpacked_size(file) > MOST_UNPACKED:
        raise Refusal(
            "too_large", "A workbook may unpack to {most} MiB at most.", most=MOST_UNPACKED >> 20
        )
    try:
        done = subprocess.run(
            [sys.executable, "-P", "-m", _READER],
            input=file,
            capture_output=True,
            timeout=PATIENCE,
            check=True,
        )
    except subprocess.SubprocessError:
        raise Refusal(
            "invalid_request",
            "This workbook can’t be read: it is damaged, has a password, or has too many cells. "
            "Copy the entrants into a new one.",
        ) from None
    return msgspec.json.decode(done.stdout, type=list[Sheet]) or [Sheet()]


def _unpacked_size(file: bytes) -> int:
    """Return the unpacked size that the file declares. The reader's limits stop one that lies."""
    try:
        with ZipFile(io.BytesIO(file)) as archive:
            return sum(each.file_size for each in archive.infolist())
    except (BadZipFile, ValueError, NotImplementedError):
        return 0
