"""Routes for players."""

from marshmallow import Schema, fields

from domain.events import Json
from domain.schemas import text
from service.accounts import my_data, passwords
from service.api.game_shapes import GameListSchema, PersonSchema
from service.api.routes import Routes
from service.http.context import drop_cookie, keep_signed_in, player, velodrome
from service.http.queries import number
from service.showing.games import my_games

routes = Routes("players", "Players and their games")


class NewPlayerSchema(Schema):
    name = text(200, required=True)
    password = text(passwords.LONGEST, passwords.SHORTEST, load_default=None)


class SignedInSchema(PersonSchema):
    token = fields.String(required=True)


class MeSchema(PersonSchema):
    has_password = fields.Boolean(required=True)


class LimitSchema(Schema):
    limit = number(1, 1000, load_default=200)


@routes.on("POST /players", SignedInSchema, status=201, body=NewPlayerSchema, public=True)
def sign_up(body: Json) -> Json:
    """Make a player. The token is shown only now."""
    return keep_signed_in(lambda: velodrome().players.sign_up(**body))


@routes.on("GET /me", MeSchema)
def show_me() -> Json:
    """Who I am."""
    return player()._asdict() | {"has_password": velodrome().sign_ins.has_password(player().id)}


@routes.on("DELETE /me", None, status=204)
def erase_me() -> None:
    """Erase my account, and give up my seats in live games. My games still replay."""
    my_data.erase(velodrome(), player())
    drop_cookie()


@routes.on("GET /me/games", GameListSchema, query=LimitSchema)
def list_my_games(query: Json) -> Json:
    """My games, those that wait on me first."""
    return {"games": my_games(player().id, query["limit"])}
