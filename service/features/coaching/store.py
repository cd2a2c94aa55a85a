"""This counts the help taken in a daily solo, where the game's own events don't show it."""

from dataclasses import dataclass

from domain.events import Json
from domain.table.state import Table
from service.storage.hashes import Hashes, JsonHash

MOST_COUNTED = 99  # This many of each kind are counted in one attempt.


def review_of(game: str, version: int, note: str = "") -> str:
    """Name a cached review, or a note about it."""
    return f"weighed:{game}:{version}{note and ':'}{note}"


@dataclass
class AidStore:
    _hashes: Hashes

    def note(self, table: Table, player: str, kind: str, which: str) -> None:
        """Count one of the "hints" or "forks". The same one, named by `which`, counts once."""
        if table.terms.daily and table.status == "active" and table.seats_of(player):
            taken = self._of(player).get(_field(table, kind)) or []
            if which not in taken and len(taken) < MOST_COUNTED:
                self._of(player).put(_field(table, kind), [*taken, which])

    def count(self, table: Table, player: str, kind: str) -> int:
        return len(self._of(player).get(_field(table, kind)) or ())

    def export(self, player: str) -> Json:
        return {field: len(taken) for field, taken in self._of(player).all().items()}

    def forget(self, player: str) -> None:
        self._of(player).erase()

    def _of(self, player: str) -> JsonHash[list[str]]:
        return JsonHash(self._hashes, f"aids:{player}", list[str])


def _field(table: Table, kind: str) -> str:
    return f"{table.terms.game} {table.terms.daily} {kind}"
