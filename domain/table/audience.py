"""These say who may see a game, and how much of it. Commands, routes, lists and streams all ask."""

from collections.abc import Sequence
from typing import Protocol

from domain.kit.game import AnyGame
from domain.messages import Refusal, invalid, msg
from domain.play.sight import Sight


class Game(Protocol):
    @property
    def rules(self) -> AnyGame: ...
    @property
    def seats(self) -> Sequence[object]: ...
    @property
    def keeps_secrets(self) -> bool: ...
    def seats_of(self, player: str | None) -> list[int]: ...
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


def sight_of(game: Game, player: str | None, seat: int | None = None) -> Sight:
    """Return how a reader sees a game. No admin or moderator sees more than a spectator.

    A reader with several seats shares one screen, so they see no secret until they name a seat.
    Once the game is over anybody may name any seat, to see it as that seat did.
    """
    mine = game.seats_of(player)
    if seat is None:
        return Sight(mine[0] if len(mine) == 1 else None, whole=not game.keeps_secrets)
    if seat >= len(game.seats):
        raise invalid("seat", msg("There is no such seat."))
    if game.keeps_secrets and seat not in mine:
        raise Refusal("not_a_player", "That seat’s secrets are kept until the game is over.")
    return Sight(seat, whole=not game.rules.has_secrets)


def require_no_secrets(game: Game) -> None:
    if game.keeps_secrets:
        raise Refusal("not_finished", "This game has secrets, which are kept until it is over.")
