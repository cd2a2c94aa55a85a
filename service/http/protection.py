"""The headers that keep a browser from running, framing or storing what it shouldn't."""

from collections.abc import Iterable
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

_POLICY = (
    "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; "
    "form-action 'self'; frame-ancestors 'none'"
)
_ALWAYS = (
    ("Content-Security-Policy", _POLICY),
    ("X-Content-Type-Options", "nosniff"),
    ("Referrer-Policy", "same-origin"),
)


def protected(answer: WSGIApplication) -> WSGIApplication:
    """Outside Flask, which would check and copy these constants for every answer."""

    def with_protection(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        def start(status: str, headers: list[tuple[str, str]], *error: Any) -> Any:
            if "Cache-Control" not in dict(headers):
                headers.append(("Cache-Control", "no-store"))
            return start_response(status, [*headers, *_ALWAYS], *error)

        return answer(environ, start)

    return with_protection
