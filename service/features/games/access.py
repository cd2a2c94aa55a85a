"""These functions say who may call a game's routes. The API's document shows their docstrings."""

from typing import NamedTuple

from domain.messages import Refusal
from projections.overview import GameOverview
from service.features.games.queries import GameQueries
from service.features.games.requests import SeatQuery
from service.http.requests import InviteQuery
from service.http.viewer import Player, Viewer


class Seen(NamedTuple):
    game: str
    overview: GameOverview
    viewer: Viewer


def may_watch(games: GameQueries, viewer: Viewer, game: str, query: InviteQuery) -> Seen:
    """Anyone. A private game needs a seat in it, or its `invite`."""
    return Seen(game, games.visible(game, viewer.id, query.invite), viewer)


def may_look(games: GameQueries, viewer: Viewer, game: str, query: SeatQuery) -> Seen:
    """Anyone. A private game needs a seat in it, or its `invite`. Secrets need their seat."""
    return Seen(game, games.visible(game, viewer.id, query.invite, seat=query.seat), viewer)


def seated(games: GameQueries, me: Player, game: str) -> None:
    """A player with a seat in the game."""
    if not games.visible(game, me.id).seats_of(me.id):
        raise Refusal("not_a_player", "You have no seat in this game.")


def by_the_rules(player: Player) -> None:
    """Any player whom the game allows. It decides that as it stores the command."""
