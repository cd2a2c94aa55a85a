"""A season's stream, and the names that its players' accounts have had."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from domain.log import Entry
from domain.season.state import Season
from service.eventstore.queues import VIEWS
from service.features.accounts import former_names
from service.features.accounts.store import account_of
from service.storage.hashes import Hashes


class NameHistory(NamedTuple):
    created_at: int
    former: list[former_names.FormerName]
    name: str

    def until(self, moment: int) -> str | None:
        """Return the name that the account had up to a moment."""
        return former_names.name_at(moment - 1, self.former, self.name)


def name_histories(hashes: Hashes, players: Collection[str]) -> dict[str, NameHistory]:
    """Read each account's names in one round trip. Erased accounts are left out."""
    fields = "created_at", former_names.FORMER_NAMES, "name"
    rows = hashes.rows([*map(account_of, players)], *fields)
    return {
        player: NameHistory(int(created_at), former_names.read(former), name)
        for player, (created_at, former, name) in zip(players, rows, strict=True)
        if created_at and name
    }


def season_stream(season: str) -> str:
    return f"season:{season}"


def season_work(season: Season, entries: Sequence[Entry]) -> dict[str, int]:
    return {VIEWS: entries[-1].at}
