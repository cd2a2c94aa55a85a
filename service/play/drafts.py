"""A player's private plan for their next turn. It is checked on reading, and never played."""

from typing import NamedTuple

import msgspec

from domain.events import Json
from domain.messages import Refusal
from domain.table.commands import read_command
from domain.table.play import acting_seat, require_active
from domain.table.state import Table
from domain.table.unit_of_work import UnitOfWork
from service.play.games import Games
from service.storage.data import Data


class Draft(NamedTuple):
    commands: list[Json]
    outcome: UnitOfWork | Refusal  # on the board as it is now


class Drafts:
    def __init__(self, data: Data, games: Games) -> None:
        self._data, self._games = data, games

    def save(self, game: str, player: str, commands: list[Json]) -> None:
        table = self._games.load(game, player)
        acting_seat(table, player)
        require_active(table)
        checked = [
            read_command(table.rules, each, f"commands.{n}") for n, each in enumerate(commands)
        ]
        draft = {"version": table.version, "commands": [command.as_json() for command in checked]}
        self._tidy(player)
        self._data.put(_drafts_of(player), {game: msgspec.json.encode(draft).decode()})

    def find(self, game: str, player: str) -> Draft | None:
        [stored] = self._data.get(_drafts_of(player), game)
        if not stored:
            return None
        draft, table = msgspec.json.decode(stored), self._games.load(game, player)
        if _is_spent(draft, table, player):
            return None
        trial = {"expected_version": table.version, "commands": draft["commands"], "ahead": True}
        try:
            return Draft(draft["commands"], self._games.preview(game, player, trial))
        except Refusal as refusal:
            return Draft(draft["commands"], refusal)

    def discard(self, game: str, player: str) -> None:
        self._data.drop(_drafts_of(player), game)

    def export(self, player: str) -> Json:
        stored = self._data.read(_drafts_of(player))
        return {game: msgspec.json.decode(draft) for game, draft in stored.items()}

    def forget(self, player: str) -> None:
        self._data.erase(_drafts_of(player))

    def _tidy(self, player: str) -> None:
        for game, draft in self.export(player).items():
            table = self._games.find(game)
            if not table or _is_spent(draft, table, player):
                self.discard(game, player)


def _drafts_of(player: str) -> str:
    return f"drafts:{player}"


def _is_spent(draft: Json, table: Table, player: str) -> bool:
    """The turn that it was for has been played."""
    turns = [table.rewinds[seat] for seat in table.seats_of(player) if seat in table.rewinds]
    return table.status != "active" or any(turn.version >= draft["version"] for turn in turns)
