"""Each player has a stream of holidays, and the server has one of outages."""

from collections.abc import Mapping
from dataclasses import dataclass

from domain.pauses import PAUSES, Pauses
from service.eventstore.repository import Repository
from service.storage.hashes import Hashes

SERVER = "server"  # This is the id of the one stream of outages.
HEARTBEAT = "pulse"


class Holidays(Repository[Pauses]):
    kind, decider = "holidays", PAUSES


class Outages(Repository[Pauses]):
    kind, decider = "outages", PAUSES


@dataclass
class Heartbeat:
    """Web processes keep writing the time: for the server, as None, and for each game's package."""

    _hashes: Hashes

    def last(self, package: str | None = None) -> int | None:
        [at] = self._hashes.get(HEARTBEAT, _field(package))
        return int(at) if at else None

    def all(self) -> dict[str | None, int]:
        stored = self._hashes.read(HEARTBEAT).items()
        return {field.partition(":")[2] or None: int(at) for field, at in stored}

    def put(self, beats: Mapping[str | None, int]) -> None:
        self._hashes.put(HEARTBEAT, _fields(beats))

    def put_in_memory(self, beats: Mapping[str | None, int]) -> None:
        self._hashes.put_in_memory(HEARTBEAT, _fields(beats))


def _fields(beats: Mapping[str | None, int]) -> dict[str, str]:
    return {_field(each): str(at) for each, at in beats.items()}


def _field(package: str | None) -> str:
    return f"package:{package}" if package else "at"
