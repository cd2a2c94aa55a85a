"""Routes for accounts, passwords, sign-ins and tokens."""

from typing import Annotated

from marshmallow import Schema

from domain.events import Json
from domain.messages import Refusal
from domain.schemas import text
from projections.views import View, about
from service.features.accounts import names, passwords
from service.features.accounts.commands import AccountCommands
from service.features.accounts.queries import (
    MOST_FOUND,
    PersonView,
    PlayerQueries,
    ProfileView,
    TokenView,
    token_views,
)
from service.features.accounts.sign_ins import SignInCommands
from service.features.accounts.store import TokenStore, token_id
from service.http.bodies import json_body
from service.http.identity import Identity, drop_cookie, token
from service.http.limits import HOUR, MINUTE, Rate
from service.http.routes import Routes, anyone, signed_in
from service.http.viewer import Player
from service.settings import Settings

PLAYERS = "players", "Players and their games"
ACCOUNT = "account", "Passwords, sign-ins, tokens and my data"
player_routes, routes = Routes(*PLAYERS), Routes(*ACCOUNT)


def _name_tried() -> str:
    body = json_body()
    return names.plain(str(body.get("name") if isinstance(body, dict) else None)[:200])


SIGN_UPS = Rate("sign-ups", HOUR, address=200, shared=True)
SIGN_INS = Rate("sign-ins", 10 * MINUTE, address=200, shared=True)
SIGN_INS_BY_NAME = Rate("sign-ins-by-name", 10 * MINUTE, address=10, shared=True, by=_name_tried)
RESETS = Rate("resets", 10 * MINUTE, address=60, shared=True)
NEW_PASSWORDS = Rate("passwords", 10 * MINUTE, player=10, shared=True)


class NewPlayerSchema(Schema):
    name = text(200, required=True)
    password = text(passwords.LONGEST, passwords.SHORTEST, load_default=None)


class PlayersQuerySchema(Schema):
    name = text(200, required=True, metadata={"description": "A name, or its beginning."})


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


class PlayerListView(View, frozen=True):
    players: Annotated[list[PersonView], about(f"By name, {MOST_FOUND} at most.")]


class SignedInView(PersonView, frozen=True):
    token: str


class MeView(PersonView, frozen=True):
    has_password: bool


class IssuedTokenView(View, frozen=True):
    id: str
    name: str
    token: str


class TokenListView(View, frozen=True):
    tokens: list[TokenView]


def of_a_player(players: PlayerQueries, player: str) -> ProfileView:
    """Anyone, for as long as the player has an account."""
    return players.profile(player)


def sign_up_open(settings: Settings) -> None:
    """Anyone, unless the host has closed sign-up."""
    if not settings.sign_up:
        raise Refusal("sign_up_closed", "Sign-up is closed here. Ask the host for an account.")


@player_routes.post(
    "/players", access=sign_up_open, limits=(SIGN_UPS,), body=NewPlayerSchema, status=201
)
def sign_up(accounts: AccountCommands, identity: Identity, body: Json) -> SignedInView:
    """Make a player. The token is shown only now."""
    player, issued = identity.keep_signed_in(lambda: accounts.sign_up(**body))
    return SignedInView(*player, issued)


@player_routes.get("/players", access=anyone, query=PlayersQuerySchema)
def find_players(players: PlayerQueries, query: Json) -> PlayerListView:
    """Players whose names begin so, in any case or width. An exact match is first."""
    return PlayerListView(players.search(query["name"]))


@player_routes.get("/me", access=signed_in)
def show_me(players: PlayerQueries, me: Player) -> MeView:
    """Who I am."""
    return MeView(*me, players.has_password(me.id))


@routes.post(
    "/sign-ins", access=anyone, limits=(SIGN_INS, SIGN_INS_BY_NAME), body=SignInSchema, status=201
)
def sign_in(sign_ins: SignInCommands, identity: Identity, body: Json) -> SignedInView:
    """Sign in with a name and a password."""
    player, issued = identity.keep_signed_in(lambda: sign_ins.sign_in(**body))
    return SignedInView(*player, issued)


@routes.post("/sign-ins/reset", access=anyone, limits=(RESETS,), body=ResetSchema, status=201)
def reset_password(sign_ins: SignInCommands, identity: Identity, body: Json) -> SignedInView:
    """Set a password with a reset link, and sign in. All other sign-ins and tokens end."""
    player, issued = identity.keep_signed_in(lambda: sign_ins.reset(**body))
    return SignedInView(*player, issued)


@routes.delete("/sign-ins/current", access=signed_in)
def sign_out(sign_ins: SignInCommands, me: Player) -> None:
    """End the token that I am using. Without a password there may be no way back in."""
    sign_ins.sign_out(me.id, token() or "")
    drop_cookie()


@routes.put("/me/password", access=signed_in, limits=(NEW_PASSWORDS,), body=NewPasswordSchema)
def set_password(sign_ins: SignInCommands, me: Player, body: Json) -> None:
    """Add or change my password. My other sign-ins end; named tokens stay."""
    sign_ins.set_password(me.id, token() or "", body["password"], body.get("old_password", ""))


@routes.get("/me/tokens", access=signed_in)
def list_tokens(tokens: TokenStore, me: Player) -> TokenListView:
    """My named tokens, oldest first."""
    return TokenListView(token_views(tokens.named(me.id)))


@routes.post("/me/tokens", access=signed_in, body=NewTokenSchema, status=201)
def issue_token(accounts: AccountCommands, me: Player, body: Json) -> IssuedTokenView:
    """Make a token for a program. It is shown only now."""
    name = names.tidy(body["name"])
    issued = accounts.issue_token(me.id, name)
    return IssuedTokenView(token_id(issued), name, issued)


@routes.delete("/me/tokens/<token_id>", access=signed_in)
def revoke_token(accounts: AccountCommands, me: Player, token_id: str) -> None:
    """Revoke a named token."""
    accounts.revoke_token(me.id, token_id)
