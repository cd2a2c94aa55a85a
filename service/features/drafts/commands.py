"""Saving a draft."""

from domain.events import Json
from domain.table.commands import read_command
from domain.table.play import require_active
from service.features.drafts.store import Draft, DraftStore
from service.features.games.commands import GameCommands

# Each new draft has this many others checked, so spent ones go faster than they can pile up.
CHECKED_AT_ONCE = 3


class DraftCommands:
    def __init__(self, store: DraftStore, games: GameCommands) -> None:
        self._store, self._games = store, games

    def save(self, game: str, player: str, commands: list[Json]) -> None:
        table = self._games.load(game, player)
        require_active(table)
        read = [read_command(table.rules, each, f"commands.{n}") for n, each in enumerate(commands)]
        if not self._store.get(player, game):
            self._discard_some_spent(player)
        self._store.put(player, game, Draft(table.version, [each.as_json() for each in read]))

    def _discard_some_spent(self, player: str) -> None:
        for game in self._store.some_games(player, CHECKED_AT_ONCE):
            draft, table = self._store.get(player, game), self._games.find(game)
            if draft and (not table or draft.is_spent(table, player)):
                self._store.discard(player, game)
