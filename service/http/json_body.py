"""JSON in and out of Flask."""

from typing import Any

import msgspec
from flask.json.provider import JSONProvider

from domain.messages import invalid, msg
from service.http.asked import asked

DEEPEST = 20


class FastJson(JSONProvider):
    def dumps(self, obj: Any, **kwargs: Any) -> str:
        return msgspec.json.encode(
            obj, order="sorted" if kwargs.get("sort_keys") else None
        ).decode()

    def loads(self, s: str | bytes, **kwargs: Any) -> Any:
        return msgspec.json.decode(s)


def json_body() -> Any:
    """Whatever the Content-Type says, since `curl -d` calls JSON a form."""
    this = asked()
    this.parsed = read_json(this.whole_body().strip() or b"{}")
    return this.parsed


def read_json(body: bytes) -> Any:
    try:
        value = msgspec.json.decode(body.removeprefix(b"\xef\xbb\xbf"))
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise invalid("body", msg("This is not JSON: {error}", error=error)) from None
    if body.count(b"[") + body.count(b"{") > DEEPEST and too_deep(value):
        raise invalid("body", msg("JSON may be nested {most} deep at most.", most=DEEPEST))
    return value


def too_deep(value: object) -> bool:
    level = [value]
    for _ in range(DEEPEST):
        level = [
            inner
            for outer in level
            if isinstance(outer, dict | list)
            for inner in (outer.values() if isinstance(outer, dict) else outer)
            if isinstance(inner, dict | list)
        ]
        if not level:
            return False
    return True
