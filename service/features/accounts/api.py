from contextlib import nullcontext
from functools import partial
from typing import Annotated

import segno

from domain.messages import Refusal, invalid, msg
from domain.schemas import Length
from domain.timestamps import to_rfc3339
from projections.views import Timestamp, View, about, derive
from service.features.accounts import names, passwords, queries
from service.features.accounts.commands import AccountCommands
from service.features.accounts.device_links import DeviceLinks
from service.features.accounts.invitations import Invitations
from service.features.accounts.queries import PlayerQueries
from service.features.accounts.sign_ins import SignInCommands
from service.features.accounts.store import TokenStore, token_id
from service.http import scopes
from service.http.bodies import json_body
from service.http.identity import Identity, drop_cookie, token
from service.http.limits import DAY, HOUR, MINUTE, Rate
from service.http.requests import Name, Query, Request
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

Password = Annotated[str, Length(1, passwords.LONGEST)]
NewPassword = Annotated[str, Length(passwords.SHORTEST, passwords.LONGEST)]
SomeScopes = Annotated[tuple[Scope, ...], Length(1, len(SCOPES))]


class NewPlayerRequest(Request):
    name: Name
    password: NewPassword | None = None
    is_bot: Annotated[bool, about("A program will play this account.")] = False
    invitation: Annotated[Name | None, about("A moderator's `code`, if sign-up is closed.")] = None


class MeChangeRequest(Request):
    name: Name | None = None
    renamed: Annotated[bool | None, about("Send false to acknowledge a moderator's rename.")] = None
    is_bot: Annotated[bool | None, about("Send true to mark me as a bot, for good.")] = None

    def __post_init__(self) -> None:
        if self.renamed:
            raise invalid("renamed", msg("This can only be set to false."))
        if self.is_bot is False:
            raise invalid("is_bot", msg("A bot’s mark can’t be taken off."))


class DeviceKeyRequest(Request):
    key: Name


class PlayersQuery(Query):
    name: Annotated[Name, about("A name, or its beginning.")]


class SignInRequest(Request):
    name: Name
    password: Password


class NewPasswordRequest(Request):
    password: NewPassword
    old_password: Annotated[Password | None, about("Needed if I already have a password.")] = None


class ResetRequest(Request):
    key: Annotated[Name, about("What follows `/reset/` in the link.")]
    password: NewPassword


class NewTokenRequest(Request):
    name: Name
    scopes: Annotated[SomeScopes | None, about("All scopes, by default.")] = None


class PlayerListView(View, frozen=True):
    players: Annotated[list[queries.PersonView], about(f"At most {queries.MOST_FOUND} players.")]


class SignedInView(queries.AccountFacts, frozen=True):
    token: str


class MeView(queries.AccountFacts, frozen=True):
    has_password: bool
    moderator: bool
    scopes: Annotated[tuple[Scope, ...], about("The scopes of the token that asked.")]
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
    tokens: list[queries.TokenView]


def of_a_player(players: PlayerQueries, player: str) -> queries.ProfileView:
    """Anyone, for as long as the player has an account."""
    return players.profile(player)


def sign_up_open(settings: Settings, body: NewPlayerRequest) -> None:
    """Anyone. If the host has closed sign-up, it takes an invitation."""
    if not settings.sign_up and not body.invitation:
        raise Refusal("sign_up_closed", "Sign-up is closed here. Ask the host for an account.")


@player_routes.post("/players", access=sign_up_open, scopes=SCOPES, limits=(SIGN_UPS,), status=201)
def sign_up(
    accounts: AccountCommands,
    invitations: Invitations,
    players: PlayerQueries,
    identity: Identity,
    body: NewPlayerRequest,
) -> SignedInView:
    """Create an account and sign in. The token is shown only now."""
    make = partial(accounts.sign_up, body.name, body.password, is_bot=body.is_bot)
    with invitations.using(body.invitation) if body.invitation else nullcontext():
        player, issued = identity.keep_signed_in(make)
    return derive(SignedInView, players.profile(player.id), token=issued)


@player_routes.get("/players", access=anyone, scopes=SCOPES)
def find_players(players: PlayerQueries, query: PlayersQuery) -> PlayerListView:
    """Find players by the start of a name, in any case or width. An exact match is first."""
    return PlayerListView(players.search(query.name))


@player_routes.get("/me", access=signed_in, scopes=SCOPES)
def show_me(players: PlayerQueries, me: Player) -> MeView:
    """Show my account."""
    is_bot, has_password = players.profile(me.id).is_bot, players.has_password(me.id)
    return derive(MeView, me, is_bot=is_bot, has_password=has_password)


@routes.patch("/me", access=signed_in, limits=(RENAMES,))
def change_me(
    accounts: AccountCommands, players: PlayerQueries, me: Player, body: MeChangeRequest
) -> MeView:
    """Change my name, acknowledge a moderator's change of it, or mark my account as a bot's."""
    if body.name:
        accounts.rename(me.id, body.name)
    if body.renamed is False:
        accounts.acknowledge_rename(me.id)
    if body.is_bot:
        accounts.mark_as_bot(me.id)
    return show_me(players, players.holder_of(token() or "") or me)


@routes.post("/me/device-links", access=signed_in, limits=(DEVICE_LINKS,), status=201)
def make_device_link(links: DeviceLinks, me: Player, origin: Origin) -> DeviceLinkView:
    """Make a link that signs one more device in. It works once, for five minutes."""
    key, until = links.make(me.id, token() or "")
    url = f"{origin}/carry-on/{key}"
    picture = segno.make_qr(url, error="m").svg_data_uri(light="white")
    return DeviceLinkView(key, url, picture, to_rfc3339(until))


@routes.post("/sign-ins/link", access=anyone, scopes=SCOPES, limits=(RESETS,), status=201)
def use_device_link(
    links: DeviceLinks, players: PlayerQueries, identity: Identity, body: DeviceKeyRequest
) -> SignedInView:
    """Sign in with a link's `key`. The new token has the scopes of the one that made the link."""
    player, issued = identity.keep_signed_in(lambda: links.use(body.key))
    return derive(SignedInView, players.profile(player.id), token=issued)


@routes.post(
    "/sign-ins", access=anyone, scopes=SCOPES, limits=(SIGN_INS, SIGN_INS_BY_NAME), status=201
)
def sign_in(
    sign_ins: SignInCommands, players: PlayerQueries, identity: Identity, body: SignInRequest
) -> SignedInView:
    """Sign in with a name and a password. A name that a moderator took away works too."""
    player, issued = identity.keep_signed_in(lambda: sign_ins.sign_in(body.name, body.password))
    return derive(SignedInView, players.profile(player.id), token=issued)


@routes.post("/sign-ins/reset", access=anyone, scopes=SCOPES, limits=(RESETS,), status=201)
def reset_password(
    sign_ins: SignInCommands, players: PlayerQueries, identity: Identity, body: ResetRequest
) -> SignedInView:
    """Set a password with a reset link, and sign in. Other sign-ins, tokens and any link end."""
    player, issued = identity.keep_signed_in(lambda: sign_ins.reset(body.key, body.password))
    return derive(SignedInView, players.profile(player.id), token=issued)


@routes.delete("/sign-ins/current", access=signed_in, scopes=SCOPES)
def sign_out(sign_ins: SignInCommands, me: Player) -> None:
    """End the token that I am using. Without a password there may be no way back in."""
    sign_ins.sign_out(me.id, token() or "")
    drop_cookie()


@routes.put("/me/password", access=signed_in, limits=(NEW_PASSWORDS,))
def set_password(sign_ins: SignInCommands, me: Player, body: NewPasswordRequest) -> None:
    """Add or change my password. A change ends my other sign-ins, but no named token."""
    sign_ins.set_password(me.id, token() or "", body.password, body.old_password or "")


@routes.get("/me/tokens", access=signed_in)
def list_tokens(tokens: TokenStore, me: Player) -> TokenListView:
    """List my named tokens, oldest first."""
    return TokenListView(queries.token_views(tokens.named(me.id)))


@routes.post("/me/tokens", access=signed_in, status=201)
def issue_token(accounts: AccountCommands, me: Player, body: NewTokenRequest) -> IssuedTokenView:
    """Make a token for a program. It is shown only now, and has no scope that mine lacks."""
    name = names.tidy(body.name)
    wanted = tuple(each for each in SCOPES if each in (body.scopes or SCOPES))
    issued = accounts.issue_token(me, name, wanted)
    return IssuedTokenView(token_id(issued), name, wanted, issued)


@routes.delete("/me/tokens/<token_id>", access=signed_in)
def revoke_token(accounts: AccountCommands, me: Player, token_id: str) -> None:
    """Revoke a named token."""
    accounts.revoke_token(me.id, token_id)
