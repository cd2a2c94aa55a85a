"""These routes sign in through the club's OpenID Connect provider. They need a browser's cookie."""

from functools import partial
from typing import Annotated

from domain.schemas import Length
from projections.views import View, about, derive
from service.features.accounts import api
from service.features.accounts.memberships import Memberships
from service.features.accounts.provider import Errand, Provider
from service.features.accounts.queries import PlayerQueries
from service.features.accounts.sign_ins import SignInCommands
from service.http.identity import Identity, check_csrf
from service.http.requests import Name, Request
from service.http.routes import Routes, signed_in
from service.http.scopes import SCOPES
from service.http.viewer import Origin, Player

routes = Routes(*api.ACCOUNT)


class ProviderSignInRequest(Request):
    next: Annotated[str, Length(0, 500), about("The page to go on to.")] = "/"


class NewMemberAccountRequest(Request):
    name: Name


class ConfirmationRequest(Request):
    password: Annotated[api.Password | None, about("Needed if I have a password.")] = None


class ProviderAddressView(View, frozen=True):
    url: Annotated[str, about("The browser that asked signs in here.")]


def from_a_page() -> None:
    """A page of this site, which sends its cookie and `X-CSRFToken`."""
    check_csrf()


@routes.post("/sign-ins/oidc", access=from_a_page, scopes=SCOPES, limits=(api.SIGN_INS,))
def begin_provider_sign_in(
    provider: Provider, origin: Origin, body: ProviderSignInRequest
) -> ProviderAddressView:
    """Begin to sign in at the host's OpenID Connect provider."""
    return ProviderAddressView(provider.address_for(Errand(body.next), origin))


@routes.post("/players/oidc", access=from_a_page, scopes=SCOPES, limits=(api.SIGN_UPS,), status=201)
def sign_up_as_member(
    provider: Provider,
    memberships: Memberships,
    players: PlayerQueries,
    identity: Identity,
    body: NewMemberAccountRequest,
) -> api.SignedInView:
    """Create an account for the member who has just signed in at the provider."""
    make = partial(memberships.sign_up, provider.newcomer().identity, body.name)
    player, issued = identity.keep_signed_in(make)
    provider.forget_newcomer()
    return derive(api.SignedInView, players.profile(player.id), token=issued)


@routes.post("/me/oidc", access=signed_in, limits=(api.NEW_PASSWORDS,))
def begin_provider_link(
    provider: Provider,
    sign_ins: SignInCommands,
    me: Player,
    origin: Origin,
    body: ConfirmationRequest,
) -> ProviderAddressView:
    """Begin to link my account to the provider. The browser must be signed in as me."""
    check_csrf()
    sign_ins.confirm(me.id, body.password or "")
    return ProviderAddressView(provider.address_for(Errand("/settings#provider", me.id), origin))


@routes.delete("/me/oidc", access=signed_in, limits=(api.NEW_PASSWORDS,))
def unlink_provider(memberships: Memberships, me: Player, body: ConfirmationRequest) -> None:
    """Unlink my account from the provider. It must have a password."""
    memberships.unlink(me.id, body.password or "")
