"""What a request knows: the service, who is asking, and in which language."""

from collections.abc import Callable
from hashlib import sha256

from flask import Flask, current_app, request, session
from flask_wtf.csrf import validate_csrf
from msgspec.json import encode
from wtforms import ValidationError

from domain.events import Json
from domain.messages import Refusal, invalid, msg
from projections.language import LANGUAGES, localize
from service.accounts.players import Player
from service.caller import Caller, Receipt
from service.http.asked import asked
from service.wiring import Velodrome

CSRF_HEADER = "X-CSRFToken"
SAFE_METHODS = ("GET", "HEAD", "OPTIONS")


_app: Callable[[], Flask] = current_app._get_current_object  # type: ignore[attr-defined]


def velodrome() -> Velodrome:
    found: Velodrome = _app().extensions["velodrome"]
    return found


def language() -> str:
    chosen = request.args.get("lang") or request.cookies.get("language")
    if chosen in LANGUAGES:
        return chosen
    return request.accept_languages.best_match(LANGUAGES) or "en"


def localized(words: object) -> str:
    return localize(words, language())


def token() -> str | None:
    """A program's bearer token, or the one in a browser's cookie."""
    if header := asked().environ.get("HTTP_AUTHORIZATION"):
        scheme, _, given = header.partition(" ")
        return given.strip() if scheme.lower() == "bearer" else ""
    if "token" in session and request.method not in SAFE_METHODS:
        _check_csrf()
    return session.get("token")


def viewer() -> Player | None:
    this = asked()
    if not this.token_checked:
        given = token()
        this.holder = velodrome().players.holder_of(given) if given else None
        this.token_checked = True
    if not this.holder and "Authorization" in this.headers:
        raise Refusal("unauthenticated", "This token is unknown or has been revoked.")
    require_drawn_for(this.environ.get("HTTP_X_DRAWN_FOR"), this.holder)
    return this.holder


def require_drawn_for(drawn_for: str | None, holder: Player | None) -> None:
    """A page names the player that it was drawn for, since another tab may change the cookie."""
    if drawn_for not in (None, holder.id if holder else "nobody"):
        raise Refusal("player_changed", "You have signed in or out since this page was opened.")


def viewer_id() -> str | None:
    found = viewer()
    return found.id if found else None


def player() -> Player:
    if found := viewer():
        return found
    raise Refusal("unauthenticated", "Sign in, or send Authorization: Bearer TOKEN.")


def caller() -> Caller:
    this = asked()
    who, key = player().id, this.environ.get("HTTP_IDEMPOTENCY_KEY")
    if not key:
        return Caller(who)
    if len(key) > 255:
        raise invalid("Idempotency-Key", msg("At most {most} characters.", most=255))
    # Sorted, so that a retry which orders or spaces its JSON differently is still a repeat.
    body = this.whole_body() if this.parsed is None else encode(this.parsed, order="sorted")
    digest = sha256(this.path.encode() + body).hexdigest()[:10]
    return Caller(who, Receipt(velodrome().seal("receipt", who, key), digest))


def keep_signed_in(sign_in: Callable[[], tuple[Player, str]]) -> Json:
    """Sign in, and put the token in a cookie if one of our pages asked. Programs get no cookie."""
    from_a_page = CSRF_HEADER in request.headers
    if from_a_page:
        _check_csrf()  # first, or an expired page would use up a name or a reset link
        viewer()  # refuses a page that knows nothing of the account that this would replace
    who, new_token = sign_in()
    if from_a_page:
        session["token"] = new_token
        session.permanent = True
    return {"id": who.id, "name": who.name, "token": new_token}


def drop_cookie() -> None:
    if "Authorization" not in request.headers:
        session.pop("token", None)


def public_url() -> str:
    return (velodrome().settings.public_url or request.host_url).rstrip("/")


def _check_csrf() -> None:
    try:
        validate_csrf(request.headers.get(CSRF_HEADER))
    except ValidationError:
        raise Refusal("csrf_failed", "This page has expired. Reload it and try again.") from None
