"""A board's stream, and the hash beside it with its name and its revisions' data."""

from collections.abc import Sequence
from hashlib import sha256

import msgspec

from domain.design.state import Design
from domain.events import Json
from domain.log import Entry
from service.eventstore.queues import VIEWS

NAME = "name"  # every other field is a digest


def board_stream(board: str) -> str:
    """The hash has the same name."""
    return f"board:{board}"


def board_work(design: Design, entries: Sequence[Entry]) -> dict[str, int]:
    return {VIEWS: entries[-1].at}


def as_field(data: Json) -> tuple[str, str]:
    written = msgspec.json.encode(data)
    return sha256(written).hexdigest()[:32], written.decode()
