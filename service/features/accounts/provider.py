"""Authlib takes a browser to the club's OpenID Connect provider and back, with PKCE."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import NamedTuple

from authlib.common.errors import AuthlibBaseError
from authlib.integrations.flask_client import FlaskIntegration, FlaskOAuth2App
from flask import request, session
from joserfc.errors import JoseError
from requests import RequestException

from domain.messages import Refusal
from service.features.accounts.memberships import identity_of
from service.runtime.clock import Now
from service.settings import Settings

log = logging.getLogger(__name__)

CALLBACK = "/sign-in/oidc"
SECONDS = 5  # The provider has this long for each answer.
TO_CHOOSE_A_NAME = 15 * 60 * 1000
_NEWCOMER, _ATTEMPT = "newcomer", "attempt"  # These are kept in the cookie.
_ENDPOINTS = {"authorization_endpoint", "token_endpoint", "jwks_uri"}


class Errand(NamedTuple):
    """This is why a browser was sent to the provider. It waits in that browser's cookie."""

    then: str  # It goes on to this path.
    to_link: str | None = None  # This player is linking their account, and not signing in.


class Member(NamedTuple):
    identity: str
    name: str  # This is only offered as a name for a new account.


@dataclass
class Provider:
    _settings: Settings
    _now: Now

    def address_for(self, errand: Errand, origin: str) -> str:
        """Return where the browser signs in, and note the errand in its cookie."""
        client, back = self._client(), origin + CALLBACK
        with _talking():
            if missing := _ENDPOINTS - client.load_server_metadata().keys():
                raise RequestException(f"its configuration has no {min(missing)}")
            made = client.create_authorization_url(back)
        # Only the latest attempt is kept, or abandoned ones would outgrow the cookie.
        client.framework.clear_state_data(session, session.get(_ATTEMPT))
        session[_ATTEMPT] = made["state"]
        client.save_authorize_data(redirect_uri=back, errand=list(errand), **made)
        return str(made["url"])

    def answer(self) -> tuple[Errand, Member]:
        """Check what the browser has brought back, and ask the provider who it is."""
        client = self._client()
        if not (noted := client.framework.get_state_data(session, request.args.get("state"))):
            raise _start_again()
        issuer, audience = self._settings.oidc_issuer.rstrip("/"), self._settings.oidc_client_id
        expected = {"iss": {"values": [issuer, f"{issuer}/"]}, "aud": {"value": audience}}
        with _talking():
            claims = client.authorize_access_token(claims_options=expected).get("userinfo")
        if not claims:
            raise _refused("it gave no ID token")
        name = claims.get("preferred_username") or claims.get("nickname") or claims.get("name")
        offered = "" if "@" in str(name) else str(name or "")
        return Errand(*noted["errand"]), Member(identity_of(issuer, claims["sub"]), offered)

    def remember_newcomer(self, member: Member) -> None:
        session[_NEWCOMER] = member.identity, member.name[:40], self._now() + TO_CHOOSE_A_NAME

    def newcomer(self) -> Member:
        """Return the member who has just signed in at the provider, and has no account yet."""
        identity, name, until = session.get(_NEWCOMER, ("", "", 0))
        if until <= self._now():
            raise _start_again()
        return Member(identity, name)

    def forget_newcomer(self) -> None:
        session.pop(_NEWCOMER, None)

    def _client(self) -> FlaskOAuth2App:
        """Make a client that has cached nothing, so a provider that is down is known at once."""
        settings = self._settings
        if not settings.oidc_issuer:
            raise Refusal("no_provider", "This server has no sign-in provider.")
        options = {"scope": "openid profile", "code_challenge_method": "S256"}
        return FlaskOAuth2App(
            FlaskIntegration("club"),
            "club",
            client_id=settings.oidc_client_id,
            client_secret=settings.oidc_client_secret or None,
            server_metadata_url=f"{settings.oidc_issuer.rstrip('/')}/.well-known/openid-configuration",
            client_kwargs=options | {"default_timeout": SECONDS},
        )


@contextmanager
def _talking() -> Iterator[None]:
    try:
        yield
    except RequestException as error:
        log.warning("The sign-in provider can't be reached: %s", error)
        raise Refusal(
            "provider_unavailable", "The sign-in provider can’t be reached. Try again later."
        ) from None
    except (AuthlibBaseError, JoseError) as error:
        raise _refused(error) from None


def _refused(why: object) -> Refusal:
    log.warning("The sign-in provider refused: %r", str(why)[:300])
    return Refusal("sign_in_failed", "The provider did not sign you in. Try again.")


def _start_again() -> Refusal:
    return Refusal(
        "sign_in_failed", "This sign-in has expired, or began in another browser. Try again."
    )
