"""The request in hand."""

from collections.abc import Callable

from flask import Request, request
from werkzeug.exceptions import RequestEntityTooLarge

from domain.messages import invalid, msg
from service.accounts.players import Player

LARGEST_BODY = 256 * 1024


class Asked(Request):
    """A request, with what has been learnt about it."""

    holder: Player | None = None  # of its token
    token_checked = False
    parsed: object = None  # its JSON, once a route has read that
    _body: bytes | None = None

    def whole_body(self, largest: int = LARGEST_BODY) -> bytes:
        """Not Werkzeug's get_data, which passes on a body that was cut short without a word."""
        if self._body is None:
            self._body = self._read(largest)
        return self._body

    def _read(self, largest: int) -> bytes:
        length = self.content_length
        if length is None and "wsgi.input_terminated" not in self.environ:
            return b""
        if length and length > largest:
            raise RequestEntityTooLarge
        try:
            body: bytes | None = self.input_stream.read(largest + 1 if length is None else length)
        except OSError:  # the connection dropped, or a chunk was malformed
            body = None
        if body is None or len(body) < (length or 0):
            raise invalid("body", msg("Only part of the request arrived. Send it again."))
        if len(body) > largest:
            raise RequestEntityTooLarge
        return body


# Each use of one of Flask's proxies is five calls, and a move would make dozens.
asked: Callable[[], Asked] = request._get_current_object  # type: ignore[attr-defined]
