"""`may_replay` says who may look back at a game. The API's document shows its docstring."""

from typing import Annotated

from domain.schemas import Length
from projections.views import about
from service.features.games.access import Seen
from service.features.games.queries import GameQueries
from service.features.games.requests import SeatQuery
from service.http.requests import Version
from service.http.viewer import Viewer


class ReplayKeyQuery(SeatQuery):
    key: Annotated[str | None, Length(0, 64), about("The timeline's `key`.")] = None


class MomentQuery(ReplayKeyQuery):
    version: Version | None = None


def may_replay(games: GameQueries, viewer: Viewer, game: str, query: ReplayKeyQuery) -> Seen:
    """Anyone. A private game needs a seat in it, its `invite`, or its replay's `key`."""
    return Seen(game, games.visible(game, viewer.id, query.invite, query.key, query.seat), viewer)
