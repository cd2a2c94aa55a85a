"""Read requests' bodies, and pass JSON in and out of Flask."""

from contextlib import suppress
from socket import SHUT_RD
from typing import Any

import msgspec
from flask import request
from flask.json.provider import JSONProvider
from werkzeug.exceptions import RequestEntityTooLarge

from domain.messages import invalid, msg
from service.runtime.threads import deadline

LARGEST_BODY = 256 * 1024
DEEPEST = 20
GRACE_SECONDS, SLOWEST_BYTES_A_SECOND = 20, 32 * 1024


class MsgspecJson(JSONProvider):
    """This replaces Flask's own JSON provider, which can't encode views."""

    def dumps(self, obj: Any, **kwargs: Any) -> str:
        order = "sorted" if kwargs.get("sort_keys") else None
        return msgspec.json.encode(obj, order=order).decode()  # type: ignore[arg-type]

    def loads(self, s: str | bytes, **kwargs: Any) -> Any:
        return msgspec.json.decode(s)


def raw_body(largest: int = LARGEST_BODY) -> bytes:
    """Return the whole body. Werkzeug's `get_data` would accept one that was cut short."""
    environ = request.environ
    if (body := environ.get("velodrome.body")) is None:
        body = environ["velodrome.body"] = _read(largest)
    return bytes(body)


def json_body() -> Any:
    """Read the body as JSON whatever its Content-Type, since `curl -d` calls JSON a form."""
    body = raw_body().strip().removeprefix(b"\xef\xbb\xbf") or b"{}"
    try:
        value = msgspec.json.decode(body)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise invalid("body", msg("This is not JSON: {error}", error=error)) from None
    if body.count(b"[") + body.count(b"{") > DEEPEST and _too_deep(value):
        raise invalid("body", msg("JSON may be nested {most} deep at most.", most=DEEPEST))
    return value


def _read(largest: int) -> bytes:
    length = request.content_length
    if length is None and "wsgi.input_terminated" not in request.environ:
        return b""
    if length and length > largest:
        raise RequestEntityTooLarge
    try:
        wanted = largest + 1 if length is None else length
        with deadline(GRACE_SECONDS + wanted / SLOWEST_BYTES_A_SECOND):
            body: bytes | None = request.input_stream.read(wanted)
    except OSError:  # The connection dropped or stalled, or a chunk was malformed.
        body = None
        if line := request.environ.get("gunicorn.socket"):
            with suppress(OSError):
                line.shutdown(SHUT_RD)  # Otherwise the server would wait for the rest.
    if body is None or len(body) < (length or 0):
        raise invalid("body", msg("Only part of the request arrived. Send it again."))
    if len(body) > largest:
        raise RequestEntityTooLarge
    return body


def _too_deep(value: object) -> bool:
    level = [value] if isinstance(value, dict | list) else []
    for _ in range(DEEPEST):
        members = (each.values() if isinstance(each, dict) else each for each in level)
        level = [inner for each in members for inner in each if isinstance(inner, dict | list)]
        if not level:
            return False
    return True
