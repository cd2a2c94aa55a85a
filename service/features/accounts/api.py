"""Routes for accounts, passwords, sign-ins and tokens."""

from contextlib import nullcontext
from typing import Annotated

import segno
from marshmallow import Schema

from domain.events import Json
from domain.messages import Refusal, msg
from domain.schemas import Flag, many, mistake, one_of, text
from domain.timestamps import to_rfc3339
from projections.views import Timestamp, View, about, derive
from service.features.accounts import names, passwords
from service.features.accounts.commands import AccountCommands
from service.features.accounts.device_links import DeviceLinks
from service.features.accounts.invitations import Invitations
from service.features.accounts.queries import (
    MOST_FOUND,
    AccountFacts,
    PersonView,
    PlayerQueries,
    ProfileView,
    TokenView,
    token_views,
)
from service.features.accounts.sign_ins import SignInCommands
from service.features.accounts.store import TokenStore, token_id
from service.http import scopes
from service.http.bodies import json_body
from service.http.identity import Identity, drop_cookie, token
from service.http.limits import DAY, HOUR, MINUTE, Rate
from service.http.routes import Routes, anyone, signed_in
from service.http.scopes import SCOPES, Scope
from service.http.viewer import Origin, Player
from service.settings import Settings

PLAYERS = "players", "Players and their games", scopes.PLAY
ACCOUNT = "account", "Passwords, sign-ins, tokens and my data", scopes.ACCOUNT
player_routes, routes = Routes(*PLAYERS), Routes(*ACCOUNT)


def _name_tried() -> str:
    body = json_body()
    return names.plain(str(body.get("name") if isinstance(body, dict) else None)[:200])


SIGN_UPS = Rate("sign-ups", HOUR, address=200, shared=True)
SIGN_INS = Rate("sign-ins", 10 * MINUTE, address=200, shared=True)
SIGN_INS_BY_NAME = Rate("sign-ins-by-name", 10 * MINUTE, address=10, shared=True, by=_name_tried)
RESETS = Rate("resets", 10 * MINUTE, address=60, shared=True)
NEW_PASSWORDS = Rate("passwords", 10 * MINUTE, player=10, shared=True)
RENAMES = Rate("renames", DAY, player=10, shared=True)
DEVICE_LINKS = Rate("device-links", 10 * MINUTE, player=20, shared=True)


class NewPlayerSchema(Schema):
    name = text(200, required=True)
    password = text(passwords.LONGEST, passwords.SHORTEST, load_default=None)
    is_bot = Flag(load_default=False, metadata={"description": "A program will play it."})
    invitation = text(200, metadata={"description": "A moderator's `code`, if sign-up is closed."})


def _only_true(is_bot: bool) -> None:
    if not is_bot:
        raise mistake(msg("A bot’s mark can’t be taken off."))


def _only_false(renamed: bool) -> None:
    if renamed:
        raise mistake(msg("This can only be set to false."))


class MeChangeSchema(Schema):
    name = text(200)
    renamed = Flag(validate=_only_false, metadata={"description": "Only false: I have seen it."})
    is_bot = Flag(validate=_only_true, metadata={"description": "Only true: it can't be undone."})


class DeviceKeySchema(Schema):
    key = text(200, required=True)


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
    scopes = many(one_of(SCOPES), len(SCOPES), 1, metadata={"description": "All, by default."})


class PlayerListView(View, frozen=True):
    players: Annotated[list[PersonView], about(f"{MOST_FOUND} at most.")]


class SignedInView(AccountFacts, frozen=True):
    token: str


class MeView(AccountFacts, frozen=True):
    has_password: bool
    moderator: bool
    scopes: Annotated[tuple[Scope, ...], about("Of the token that asked.")]
    renamed: Annotated[bool, about("A moderator changed my name, and I have yet to see it.")]


class DeviceLinkView(View, frozen=True):
    key: str
    url: str
    qr: Annotated[str, about("The `url` as a QR code, in a `data:` address.")]
    expires_at: Timestamp


class IssuedTokenView(View, frozen=True):
    id: str
    name: str
    scopes: tuple[Scope, ...]
    token: str


class TokenListView(View, frozen=True):
    tokens: list[TokenView]


def of_a_player(players: PlayerQueries, player: str) -> ProfileView:
    """Anyone, for as long as the player has an account."""
    return players.profile(player)


def sign_up_open(settings: Settings, body: Json) -> None:
    """Anyone. If the host has closed sign-up, it takes an invitation."""
    if not settings.sign_up and "invitation" not in body:
        raise Refusal("sign_up_closed", "Sign-up is closed here. Ask the host for an account.")


@player_routes.post(
    "/players",
    access=sign_up_open,
    scopes=SCOPES,
    limits=(SIGN_UPS,),
    body=NewPlayerSchema,
    status=201,
)
def sign_up(
    accounts: AccountCommands,
    invitations: Invitations,
    players: PlayerQueries,
    identity: Identity,
    body: Json,
) -> SignedInView:
    """Make a player. The token is shown only now."""
    code = body.pop("invitation", None)
    with nullcontext() if code is None else invitations.using(code):
        player, issued = identity.keep_signed_in(lambda: accounts.sign_up(**body))
    return derive(SignedInView, players.profile(player.id), token=issued)


@player_routes.get("/players", access=anyone, scopes=SCOPES, query=PlayersQuerySchema)
def find_players(players: PlayerQueries, query: Json) -> PlayerListView:
    """Players whose names begin so, in any case or width. An exact match is first."""
    return PlayerListView(players.search(query["name"]))


@player_routes.get("/me", access=signed_in, scopes=SCOPES)
def show_me(players: PlayerQueries, me: Player) -> MeView:
    """Who I am."""
    return derive(
        MeView,
        players.profile(me.id),
        has_password=players.has_password(me.id),
        moderator=me.moderator,
        scopes=me.scopes,
        renamed=players.was_renamed(me.id),
    )


@routes.patch("/me", access=signed_in, limits=(RENAMES,), body=MeChangeSchema)
def change_me(accounts: AccountCommands, players: PlayerQueries, me: Player, body: Json) -> MeView:
    """Change my name, acknowledge a moderator's change of it, or mark my account as a bot's."""
    if "name" in body:
        accounts.rename(me, body["name"])
    if "renamed" in body:
        accounts.acknowledge_rename(me.id)
    if "is_bot" in body:
        accounts.mark_as_bot(me.id)
    return show_me(players, me)


@routes.post("/me/device-links", access=signed_in, limits=(DEVICE_LINKS,), status=201)
def make_device_link(links: DeviceLinks, me: Player, origin: Origin) -> DeviceLinkView:
    """A link that signs one more device in. It works once, for five minutes."""
    key, until = links.make(me.id, token() or "")
    url = f"{origin}/carry-on/{key}"
    picture = segno.make_qr(url, error="m").svg_data_uri(light="white")
    return DeviceLinkView(key, url, picture, to_rfc3339(until))


@routes.post(
    "/sign-ins/link",
    access=anyone,
    scopes=SCOPES,
    limits=(RESETS,),
    body=DeviceKeySchema,
    status=201,
)
def use_device_link(
    links: DeviceLinks, players: PlayerQueries, identity: Identity, body: Json
) -> SignedInView:
    """Sign in with a link's `key`. The new token has the scopes of the one that made the link."""
    player, issued = identity.keep_signed_in(lambda: links.use(body["key"]))
    return derive(SignedInView, players.profile(player.id), token=issued)


@routes.post(
    "/sign-ins",
    access=anyone,
    scopes=SCOPES,
    limits=(SIGN_INS, SIGN_INS_BY_NAME),
    body=SignInSchema,
    status=201,
)
def sign_in(
    sign_ins: SignInCommands, players: PlayerQueries, identity: Identity, body: Json
) -> SignedInView:
    """Sign in with a name and a password. A name that a moderator took away works too."""
    player, issued = identity.keep_signed_in(lambda: sign_ins.sign_in(**body))
    return derive(SignedInView, players.profile(player.id), token=issued)


@routes.post(
    "/sign-ins/reset", access=anyone, scopes=SCOPES, limits=(RESETS,), body=ResetSchema, status=201
)
def reset_password(
    sign_ins: SignInCommands, players: PlayerQueries, identity: Identity, body: Json
) -> SignedInView:
    """Set a password with a reset link, and sign in. All other sign-ins and tokens end."""
    player, issued = identity.keep_signed_in(lambda: sign_ins.reset(**body))
    return derive(SignedInView, players.profile(player.id), token=issued)


@routes.delete("/sign-ins/current", access=signed_in, scopes=SCOPES)
def sign_out(sign_ins: SignInCommands, me: Player) -> None:
    """End the token that I am using. Without a password there may be no way back in."""
    sign_ins.sign_out(me.id, token() or "")
    drop_cookie()


@routes.put("/me/password", access=signed_in, limits=(NEW_PASSWORDS,), body=NewPasswordSchema)
def set_password(sign_ins: SignInCommands, me: Player, body: Json) -> None:
    """Add or change my password. A change ends my other sign-ins, but no named token."""
    sign_ins.set_password(me.id, token() or "", body["password"], body.get("old_password", ""))


@routes.get("/me/tokens", access=signed_in)
def list_tokens(tokens: TokenStore, me: Player) -> TokenListView:
    """My named tokens, oldest first."""
    return TokenListView(token_views(tokens.named(me.id)))


@routes.post("/me/tokens", access=signed_in, body=NewTokenSchema, status=201)
def issue_token(accounts: AccountCommands, me: Player, body: Json) -> IssuedTokenView:
    """Make a token for a program. It is shown only now, and has no scope that mine lacks."""
    name = names.tidy(body["name"])
    wanted = tuple(each for each in SCOPES if each in body.get("scopes", SCOPES))
    issued = accounts.issue_token(me, name, wanted)
    return IssuedTokenView(token_id(issued), name, wanted, issued)


@routes.delete("/me/tokens/<token_id>", access=signed_in)
def revoke_token(accounts: AccountCommands, me: Player, token_id: str) -> None:
    """Revoke a named token."""
    accounts.revoke_token(me.id, token_id)
