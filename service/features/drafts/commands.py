from collections.abc import Sequence
from dataclasses import dataclass

import msgspec

from domain.events import Json
from domain.messages import Refusal
from domain.table.commands import read_command
from domain.table.judging import require_active
from service.features.drafts.store import Draft, DraftStore
from service.features.games.queries import GameQueries
from service.features.games.requests import by_field
from service.features.games.store import Tables

# Each new draft has this many others checked, so spent ones go faster than they can pile up.
CHECKED_AT_ONCE = 3
LARGEST_DRAFT = 16 * 1024  # It is measured in bytes of JSON.


@dataclass
class DraftCommands:
    _store: DraftStore
    _games: GameQueries
    _tables: Tables

    def save(self, game: str, player: str, commands: Sequence[Json]) -> None:
        table, drafts = self._games.table(game, player), self._store.of(player)
        require_active(table)
        read = [read_command(table.rules, each, at) for at, each in by_field(commands).items()]
        draft = Draft(table.version, [each.as_json() for each in read])
        if len(msgspec.json.encode(draft)) > LARGEST_DRAFT:
            raise Refusal("too_large", "A draft may take {most} KiB.", most=LARGEST_DRAFT // 1024)
        for other in () if drafts.get(game) else drafts.sample(CHECKED_AT_ONCE):
            old, played = drafts.get(other), self._tables.find(other)
            if old and (not played or old.is_spent(played, player)):
                drafts.drop(other)
        drafts.put(game, draft)
