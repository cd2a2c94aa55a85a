"""Who may call a game's routes. The docstrings go into the API's document."""

from domain.messages import Refusal
from projections.board import Board
from service.features.games.queries import GameQueries
from service.http.viewer import Player, Viewer


def may_watch(games: GameQueries, viewer: Viewer, game_id: str, invite: str | None) -> Board:
    """Anyone. A private game needs a seat in it, or its `invite`."""
    return games.board(game_id, viewer.id, invite)


def seated(games: GameQueries, me: Player, game_id: str) -> Board:
    """A player with a seat in the game."""
    board = games.board(game_id, me.id)
    if not board.seats_of(me.id):
        raise Refusal("not_a_player", "You have no seat in this game.")
    return board


def by_the_rules(player: Player) -> None:
    """A player. The game decides whether they may, in the same step that stores the command."""
