"""Give answers the headers that restrain the browser, and compress them."""

from collections.abc import Iterable
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from flask import Flask, Response
from flask_compress import Compress

_POLICY = (
    "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; "
    "form-action 'self'; frame-ancestors 'none'"
)
_ALWAYS = (
    ("Content-Security-Policy", _POLICY),
    ("X-Content-Type-Options", "nosniff"),
    ("Referrer-Policy", "same-origin"),
)
# JSON is left out: a move's answer is small, and a token should not be packed with a user's text.
_COMPRESSED = ["text/html", "text/css", "text/javascript", "image/svg+xml"]


def protected(app: WSGIApplication) -> WSGIApplication:
    """Add the headers in WSGI middleware, so that no answer can miss them."""

    def with_headers(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        def start(status: str, headers: list[tuple[str, str]], *error: Any) -> Any:
            if "Cache-Control" not in dict(headers):
                headers.append(("Cache-Control", "no-store"))
            return start_response(status, [*headers, *_ALWAYS], *error)

        return app(environ, start)

    return with_headers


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
