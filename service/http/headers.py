"""Give answers the headers that say what a browser may do with them, and compress them."""

from collections.abc import Iterable
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from flask import Flask, Response
from flask_compress import Compress
from flask_cors import CORS

from service.http.routes import API_ROOT

_POLICY = (
    "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; "
    "form-action 'self'"
)
# A page with these headers may be framed by any site, so it must not depend on who is signed in.
FRAMEABLE = {"Content-Security-Policy": _POLICY, "Cache-Control": "no-cache"}
_UNLESS_SET = (
    ("Content-Security-Policy", f"{_POLICY}; frame-ancestors 'none'"),
    ("Cache-Control", "no-store"),
    ("X-Content-Type-Options", "nosniff"),
    ("Referrer-Policy", "same-origin"),
)
# JSON is left out: a move's answer is small, and a token should not be packed with a user's text.
_COMPRESSED = ["text/html", "text/css", "text/javascript", "image/svg+xml"]


def protected(app: WSGIApplication) -> WSGIApplication:
    """Add the headers in WSGI middleware, so that no answer can miss them."""

    def with_headers(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        def start(status: str, headers: list[tuple[str, str]], *error: Any) -> Any:
            own = dict(headers)
            more = (each for each in _UNLESS_SET if each[0] not in own)
            return start_response(status, [*headers, *more], *error)

        return app(environ, start)

    return with_headers


def open_to_other_sites(app: Flask) -> None:
    """Let any site's script call the API with a token. A browser shows it no answer to a cookie."""
    CORS(
        app,
        resources=f"{API_ROOT}/.*",
        send_wildcard=True,
        allow_headers=["Authorization", "Content-Type", "Idempotency-Key", "Last-Event-ID"],
        expose_headers=["Content-Disposition", "Link", "Retry-After"],
        max_age=86_400,
    )


def compress(app: Flask) -> None:
    app.config.update(
        COMPRESS_MIMETYPES=_COMPRESSED,
        COMPRESS_ALGORITHM="gzip",
        COMPRESS_ALGORITHM_STREAMING="gzip",  # Static files are streamed.
        COMPRESS_REGISTER=False,  # Its own hook would add `Vary` to the API's answers too.
    )
    library = Compress(app)

    @app.after_request
    def text_only(response: Response) -> Response:
        return library.after_request(response) if response.mimetype in _COMPRESSED else response
