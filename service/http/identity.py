"""Find out who is asking, by a token or a cookie, and in which language."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from hashlib import sha256

from flask import Flask, Request, Response, request, session
from flask.sessions import SecureCookieSession, SecureCookieSessionInterface
from flask_wtf.csrf import validate_csrf
from itsdangerous import BadSignature
from wtforms import ValidationError

from domain.messages import Refusal, invalid, msg
from domain.spans import DAY
from projections.language import LANGUAGES, localize
from service.eventstore.idempotency import IdempotencyKey
from service.http.scopes import SCOPES
from service.http.viewer import Me, Origin, Player, Viewer
from service.runtime.clock import Now
from service.runtime.signer import Signer

CSRF_HEADER = "X-CSRFToken"
HOLDER = "velodrome.holder"
SAFE_METHODS = ("GET", "HEAD", "OPTIONS")


class UndatedSessions(SecureCookieSessionInterface):
    """Cookies are believed whatever date they were signed at, and only the browser ages them.

    Flask would drop one that was signed while a machine's date was ahead, and a guest's account
    with it.
    """

    def open_session(self, app: Flask, request: Request) -> SecureCookieSession:
        serializer = self.get_signing_serializer(app)
        assert serializer
        if cookie := request.cookies.get(self.get_cookie_name(app)):
            with suppress(BadSignature):
                return self.session_class(serializer.loads(cookie))
        return self.session_class()


class Identity:
    def __init__(
        self, holder_of: Callable[[str], Player | None], signer: Signer, public_url: str
    ) -> None:
        self._holder_of, self._signer, self._public_url = holder_of, signer, public_url

    def holder(self) -> Player | None:
        """Return whoever is signed in. They are looked up once for each request."""
        environ = request.environ
        if HOLDER not in environ:
            given = token()
            found = self._holder_of(given) if given else None
            if not found and "Authorization" in request.headers:
                unknown = Refusal("unauthenticated", "This token is unknown or has been revoked.")
                raise unknown.worded_for_pages(msg("Sign in to go on."))
            require_drawn_for(environ.get("HTTP_X_DRAWN_FOR"), found)
            environ[HOLDER] = found
        holder: Player | None = environ[HOLDER]
        return holder

    def player(self) -> Player:
        if found := self.holder():
            return found
        nobody = Refusal("unauthenticated", "Sign in, or send Authorization: Bearer TOKEN.")
        raise nobody.worded_for_pages(msg("Sign in to go on."))

    def check_again(self) -> None:
        del request.environ[HOLDER]
        self.player()

    def me(self, player: Player, body: Callable[[], bytes]) -> Me:
        idempotency = None
        if key := request.environ.get("HTTP_IDEMPOTENCY_KEY"):
            if len(key) > 255:
                raise invalid("Idempotency-Key", msg("At most {most} characters.", most=255))
            digest = sha256(request.path.encode() + body()).hexdigest()[:10]
            idempotency = IdempotencyKey(self._signer.sign("receipt", player.id, key), digest)
        return Me(player.id, language(), idempotency, player.name, scopes=player.scopes)

    def origin(self) -> Origin:
        return Origin((self._public_url or request.host_url).rstrip("/"))

    def keep_signed_in(self, sign_in: Callable[[], tuple[Player, str]]) -> tuple[Player, str]:
        """Sign in, and put the token in a cookie if one of our pages asked. Programs get none."""
        if CSRF_HEADER not in request.headers:
            return sign_in()
        # The page is checked first, or an outdated one would use up a name or a reset link.
        check_csrf()
        require_drawn_for(request.headers.get("X-Drawn-For"), self.holder())
        player, issued = sign_in()
        if player.scopes == SCOPES:  # No page would open with fewer scopes.
            set_cookie(issued)
        return player, issued


def viewer(holder: Player | None) -> Viewer:
    if not holder:
        return Viewer(None, language())
    return Viewer(holder.id, language(), scopes=holder.scopes)


def language() -> str:
    if not any(map(request.environ.get, ("QUERY_STRING", "HTTP_COOKIE", "HTTP_ACCEPT_LANGUAGE"))):
        return "en"  # Most programs send none of the three, and need not pay for parsing them.
    chosen = request.args.get("lang") or request.cookies.get("language")
    if chosen in LANGUAGES:
        return chosen
    return request.accept_languages.best_match(LANGUAGES) or "en"


def localized(message: object, names: Sequence[str] = ()) -> str:
    return localize(message, language(), names)


def token() -> str | None:
    """Return a program's bearer token, or the one in a browser's cookie."""
    if header := request.environ.get("HTTP_AUTHORIZATION"):
        scheme, _, given = header.partition(" ")
        return given.strip() if scheme.lower() == "bearer" else ""
    if "token" in session and request.method not in SAFE_METHODS:
        check_csrf()
    return session.get("token")


def require_drawn_for(drawn_for: str | None, holder: Player | Me | None) -> None:
    """Refuse a page that was drawn for another player, as when another tab changed the cookie."""
    if drawn_for not in (None, holder.id if holder else "nobody"):
        raise Refusal("player_changed", "You have signed in or out since this page was opened.")


def renew_cookie(response: Response, now: Now) -> Response:
    """Send a signed-in browser its cookie again with its first page of the day, so that it lasts.

    If every answer did so, a slow one could undo a sign-in that another tab has just made.
    """
    is_page = response.mimetype == "text/html" and "Cache-Control" not in response.headers
    if is_page and request.environ.get(HOLDER) and "Authorization" not in request.headers:
        today = now() // DAY
        if session.get("renewed") != today:
            session["renewed"], session.permanent = today, True
    return response


def set_cookie(issued: str) -> None:
    session["token"], session.permanent = issued, True


def drop_cookie() -> None:
    if "Authorization" not in request.headers:
        session.pop("token", None)


def check_csrf() -> None:
    try:
        validate_csrf(request.headers.get(CSRF_HEADER))
    except ValidationError:
        raise Refusal("csrf_failed", "This page has expired. Reload it and try again.") from None
