"""The help that a player took in a daily solo, where the game's own events don't show it."""

import msgspec

from domain.events import Json
from domain.table.state import Table
from service.storage.hashes import Hashes

MOST_COUNTED = 99  # of each kind, in one attempt


class AidStore:
    def __init__(self, hashes: Hashes) -> None:
        self._hashes = hashes

    def note(self, table: Table, player: str, kind: str, which: str) -> None:
        """`kind` is "hints" or "forks". The same one, named by `which`, counts once."""
        if table.terms.daily and table.status == "active" and table.seats_of(player):
            taken = self._taken(player, _field(table, kind))
            if which not in taken and len(taken) < MOST_COUNTED:
                stored = msgspec.json.encode([*taken, which]).decode()
                self._hashes.put(_aids_of(player), {_field(table, kind): stored})

    def count(self, table: Table, player: str, kind: str) -> int:
        return len(self._taken(player, _field(table, kind)))

    def export(self, player: str) -> Json:
        stored = self._hashes.read(_aids_of(player))
        return {field: len(msgspec.json.decode(taken)) for field, taken in stored.items()}

    def forget(self, player: str) -> None:
        self._hashes.erase(_aids_of(player))

    def _taken(self, player: str, field: str) -> list[str]:
        [stored] = self._hashes.get(_aids_of(player), field)
        return msgspec.json.decode(stored or "[]", type=list[str])


def _aids_of(player: str) -> str:
    return f"aids:{player}"


def _field(table: Table, kind: str) -> str:
    return f"{table.terms.game} {table.terms.daily} {kind}"
