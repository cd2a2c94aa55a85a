"""Routes that find games and players."""

from marshmallow import Schema, fields

from domain.catalogue import GAMES
from domain.events import Json
from domain.schemas import one_of
from service.api.game_shapes import AWAITED, GamePageSchema, PersonSchema, moment
from service.api.routes import Routes
from service.http.context import player as me
from service.http.context import velodrome, viewer_id
from service.http.queries import PageQuerySchema
from service.showing.games import awaiting_me
from service.showing.lobby import shown_page, shown_profile

routes = Routes("lobby", "Finding games and players")

MOST_TURNS = 200


class LobbyQuerySchema(PageQuerySchema):
    status = one_of(["open", "active"], load_default="open")
    game = one_of(GAMES)


class ProfileSchema(PersonSchema):
    created_at = moment(required=True)


class CallSchema(Schema):
    game = fields.String(required=True)
    awaits = one_of(AWAITED, required=True)


class WaitingSchema(Schema):
    count = fields.Integer(required=True, metadata={"description": f"{MOST_TURNS} at most."})
    games = fields.List(fields.String(), required=True)
    calls = fields.List(
        fields.Nested(CallSchema), required=True, metadata={"description": "For other than a move."}
    )


@routes.on("GET /games", GamePageSchema, query=LobbyQuerySchema, public=True)
def list_games(query: Json) -> Json:
    """Public games to join or to watch, newest first."""
    reading = velodrome().reading
    return shown_page(
        reading.lobby(query["status"], query.get("game"), query["limit"], query["cursor"])
    )


@routes.on("GET /me/turns", WaitingSchema)
def list_my_turns() -> Json:
    """The ids of the games that wait on me, the nearest deadline first, then the longest wait."""
    found = awaiting_me(me().id, MOST_TURNS)
    games = [game["id"] for game in found if game["your_turn"]]
    calls = [
        {"game": each["id"], "awaits": each["awaits"]} for each in found if not each["your_turn"]
    ]
    return {"count": len(games), "games": games, "calls": calls}


@routes.on("GET /players/<player>", ProfileSchema, public=True)
def show_player(player: str) -> Json:
    """A player, as anyone may see them."""
    return shown_profile(player)


@routes.on("GET /players/<player>/games", GamePageSchema, query=PageQuerySchema, public=True)
def list_player_games(query: Json, player: str) -> Json:
    """A player's finished games, latest first. Only they see their private ones here."""
    shown_profile(player)
    return shown_page(
        velodrome().reading.finished_by(player, viewer_id(), query["limit"], query["cursor"])
    )
