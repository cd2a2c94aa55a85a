"""Send server-sent events to readers, for as long as they may see them."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress

import msgspec
from flask import Response, request

from domain.declarations import schema_of
from domain.messages import Refusal
from domain.schemas import load
from service.http.requests import StreamQuery
from service.http.viewer import Player
from service.runtime.semaphores import Semaphores
from service.storage.connection import STORAGE_ERRORS

EVENT_STREAM = {200: "text/event-stream"}
CHECKED_AT_ONCE = 8  # This is for one address, so that a move doesn't wait behind a whole hall.


def resumed(after: int) -> int:
    """Return the version to go on from. A reconnecting client names the last that it got."""
    if last_seen := request.headers.get("Last-Event-ID"):
        schema = schema_of(StreamQuery, in_address=True)
        after = load(schema, {"after": last_seen}, "Last-Event-ID").after
    return after


def event(number: int, data: object) -> bytes:
    return b"id: %d\ndata: %s\n\n" % (number, msgspec.json.encode(data))


def message(data: object) -> bytes:
    return b"data: %s\n\n" % msgspec.json.encode(data)


def named_event(name: str, data: object) -> bytes:
    return b"event: %s\ndata: %s\n\n" % (name.encode(), msgspec.json.encode(data))


class EventStream(Response):
    """This sends each batch of messages only if `allowed` still agrees once it has been read."""

    def __init__(self, batches: Iterable[Iterable[bytes]], *, extras: bool) -> None:
        """An empty batch is sent as a heartbeat."""
        self.allowed: list[Callable[[], bool]] = []
        # The header tells nginx to pass each message on at once.
        super().__init__(
            _messages(batches, self.allowed, extras),
            mimetype="text/event-stream",
            headers={"X-Accel-Buffering": "no"},
        )


def _messages(
    batches: Iterable[Iterable[bytes]], allowed: list[Callable[[], bool]], extras: bool
) -> Iterator[bytes]:
    # A browser's EventSource shows its page no comments.
    heartbeat = named_event("heartbeat", {}) if extras else b": still here\n\n"
    yield b"retry: 1000\n\n"
    with suppress(*STORAGE_ERRORS):  # When the answer ends, the client resumes from its last id.
        for batch in map(b"".join, batches):
            if not all(check() for check in allowed):
                yield from [named_event("closed", {})] if extras else []
                return
            yield batch or heartbeat


class StreamGuard:
    """The guard ends a stream once its reader's token, or the access that opened it, is gone."""

    def __init__(self, holder_of: Callable[[str], Player | None]) -> None:
        self._holder_of, self._turns = holder_of, Semaphores(CHECKED_AT_ONCE)

    def watch(self, stream: EventStream, token: str | None, access: Callable[[], object]) -> None:
        path = request.path

        def allowed() -> bool:
            with self._turns[path], suppress(Refusal):
                access()
                return not token or bool(self._holder_of(token))
            return False

        stream.allowed.append(allowed)
