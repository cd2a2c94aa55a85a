"""Routes for passwords, sign-ins, tokens and my data."""

from flask import Response, jsonify
from marshmallow import Schema, fields
from msgspec import Raw
from msgspec.json import encode

from domain.events import Json
from domain.messages import Refusal, not_found
from domain.record.file import RecordSchema
from domain.schemas import text
from service.accounts import my_data, names, passwords, tokens
from service.api.game_shapes import GameListSchema
from service.api.players import MeSchema, SignedInSchema
from service.api.ratings import PlayerRatingsSchema
from service.api.routes import Routes
from service.http.context import (
    drop_cookie,
    keep_signed_in,
    player,
    require_drawn_for,
    token,
    velodrome,
)
from service.showing.games import shown_games
from service.showing.ratings import shown_ratings

routes = Routes("account", "Passwords, sign-ins, tokens and my data")

MOST_TOKENS = 20


class SignInSchema(Schema):
    name = text(200, required=True)
    password = text(passwords.LONGEST, required=True)


class NewPasswordSchema(Schema):
    password = text(passwords.LONGEST, passwords.SHORTEST, required=True)
    old_password = text(passwords.LONGEST, metadata={"description": "Unless I have none yet."})


class ResetSchema(Schema):
    key = text(200, required=True, metadata={"description": "What follows `/reset/` in the link."})
    password = text(passwords.LONGEST, passwords.SHORTEST, required=True)


class NewTokenSchema(Schema):
    name = text(200, required=True)


class TokenSchema(Schema):
    id = fields.String(required=True)
    name = fields.String(required=True, allow_none=True)
    created_at = fields.DateTime(required=True)


class IssuedTokenSchema(Schema):
    id = fields.String(required=True)
    name = fields.String(required=True)
    token = fields.String(required=True)


class TokenListSchema(Schema):
    tokens = fields.List(fields.Nested(TokenSchema), required=True)


class AccountSchema(MeSchema, TokenListSchema):
    created_at = fields.DateTime(required=True)


class ExportQuerySchema(Schema):
    player = text(metadata={"description": "Refuse, unless this is my id."})


class MyDataSchema(GameListSchema, PlayerRatingsSchema):
    records = fields.Dict(
        fields.String(),
        fields.Nested(RecordSchema),
        required=True,
        metadata={"description": "Every move, by game."},
    )
    account = fields.Nested(AccountSchema, required=True)
    personal = fields.Dict(required=True, metadata={"description": "Chat, drafts and so on."})


@routes.on("POST /sign-ins", SignedInSchema, status=201, body=SignInSchema, public=True)
def sign_in(body: Json) -> Json:
    """Sign in with a name and a password."""
    return keep_signed_in(lambda: velodrome().sign_ins.sign_in(**body))


@routes.on("POST /sign-ins/reset", SignedInSchema, status=201, body=ResetSchema, public=True)
def reset_password(body: Json) -> Json:
    """Set a password with a reset link, and sign in. All other sign-ins and tokens end."""
    return keep_signed_in(lambda: velodrome().sign_ins.reset(**body))


@routes.on("DELETE /sign-ins/current", None, status=204)
def sign_out() -> None:
    """End the token that I am using. Without a password there may be no way back in."""
    velodrome().sign_ins.sign_out(player().id, token() or "")
    drop_cookie()


@routes.on("PUT /me/password", None, status=204, body=NewPasswordSchema)
def set_password(body: Json) -> None:
    """Add or change my password. My other sign-ins end; named tokens stay."""
    old = body.get("old_password", "")
    velodrome().sign_ins.set_password(player().id, token() or "", body["password"], old)


@routes.on("GET /me/tokens", TokenListSchema)
def list_tokens() -> Json:
    """My named tokens, oldest first."""
    return {"tokens": [each.shown() for each in velodrome().sign_ins.tokens.named(player().id)]}


@routes.on("POST /me/tokens", IssuedTokenSchema, status=201, body=NewTokenSchema)
def issue_token(body: Json) -> Json:
    """Make a token for a program. It is shown only now."""
    service, name = velodrome(), names.tidy(body["name"])
    held = service.sign_ins.tokens.named(player().id)
    if service.settings.rate_limits and len(held) >= MOST_TOKENS:
        raise Refusal("too_many_tokens", "You have {most} tokens. Revoke one.", most=MOST_TOKENS)
    issued = service.players.issue_token(player().id, name)
    return {"id": tokens.token_id(issued), "name": name, "token": issued}


@routes.on("DELETE /me/tokens/<token_id>", None, status=204)
def revoke_token(token_id: str) -> None:
    """Revoke a named token."""
    mine = velodrome().sign_ins.tokens
    if token_id not in [each.id for each in mine.named(player().id)]:
        raise not_found()
    mine.revoke(player().id, token_id)


@routes.on("GET /me/export", MyDataSchema, query=ExportQuerySchema)
def export_my_data(query: Json) -> Response:
    """Everything that is kept about me, as one file."""
    service, me = velodrome(), player()
    require_drawn_for(query.get("player"), me)
    games = my_data.games(service, me.id)
    response = jsonify(
        account=my_data.account(service, me),
        games=shown_games(games),
        # Encoded one by one, since the objects take many times the memory.
        records={game: Raw(encode(service.records.export(game, me.id, None))) for game in games},
        ratings=shown_ratings(me.id, 0, 2**31),
        personal={name: keeper.export(me.id) for name, keeper in service.personal.items()},
    )
    response.headers["Content-Disposition"] = 'attachment; filename="velodrome-my-data.json"'
    return response
