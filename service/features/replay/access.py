"""Who may look back at a game. The function's docstring goes into the API's document."""

from domain.events import Json
from domain.schemas import text
from service.features.games.access import Seen
from service.features.games.queries import GameQueries
from service.http.schemas import InviteSchema, VersionQuerySchema
from service.http.viewer import Viewer


class ReplayKeySchema(InviteSchema):
    key = text(load_default=None, shortest=0, metadata={"description": "The timeline's `key`."})


class MomentQuerySchema(ReplayKeySchema, VersionQuerySchema):
    pass


def may_replay(games: GameQueries, viewer: Viewer, game: str, query: Json) -> Seen:
    """Anyone. A private game needs a seat in it, its `invite`, or its replay's `key`."""
    return Seen(game, games.board(game, viewer.id, query["invite"], query["key"]), viewer)
