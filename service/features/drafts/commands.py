"""Saving a draft."""

from domain.events import Json
from domain.table.commands import read_command
from domain.table.play import require_active
from service.features.drafts.store import Draft, DraftStore
from service.features.games.commands import GameCommands


class DraftCommands:
    def __init__(self, store: DraftStore, games: GameCommands) -> None:
        self._store, self._games = store, games

    def save(self, game: str, player: str, commands: list[Json]) -> None:
        table = self._games.load(game, player)
        require_active(table)
        read = [read_command(table.rules, each, f"commands.{n}") for n, each in enumerate(commands)]
        self._discard_spent(player)
        self._store.put(player, game, Draft(table.version, [each.as_json() for each in read]))

    def _discard_spent(self, player: str) -> None:
        for game, draft in self._store.of(player).items():
            table = self._games.find(game)
            if not table or draft.is_spent(table, player):
                self._store.discard(player, game)
