"""This is the one rule for who may see a game. Commands, routes, lists and streams all ask it."""

from collections.abc import Sequence
from typing import Protocol


class Game(Protocol):
    @property
    def deleted(self) -> bool: ...
    @property
    def hidden(self) -> bool: ...
    @property
    def visibility(self) -> str: ...
    @property
    def insiders(self) -> Sequence[str | None]:
        """Return those who have a seat, those for whom one is held, and any importer."""


def may_see(game: Game, player: str | None, invited: bool = False, moderator: bool = False) -> bool:
    """An invite opens a private game, and a moderator can open a hidden one."""
    if game.deleted:
        return False
    if player and player in game.insiders:
        return True
    return moderator if game.hidden else invited or game.visibility == "public"
