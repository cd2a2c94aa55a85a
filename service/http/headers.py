"""What every answer gets: headers that restrain the browser, and compression."""

from flask import Flask, Response
from flask_compress import Compress

_PROTECTION = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' data:; object-src 'none'; "
    "base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
}


def protect_and_compress(app: Flask) -> None:
    @app.after_request
    def protect(response: Response) -> Response:
        response.headers.extend(_PROTECTION)
        response.headers.setdefault("Cache-Control", "no-store")
        return response

    app.config.update(
        # Not JSON: a move's answer is small, and a token should not be packed with a user's text.
        COMPRESS_MIMETYPES=["text/html", "text/css", "text/javascript", "image/svg+xml"],
        COMPRESS_ALGORITHM="gzip",
        COMPRESS_ALGORITHM_STREAMING="gzip",  # for static files
    )
    Compress(app)
