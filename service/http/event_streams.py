"""Server-sent events."""

from collections.abc import Iterable, Iterator
from contextlib import suppress

import msgspec
from flask import Response, request

from domain.schemas import load
from service.http.schemas import EventsQuerySchema
from service.storage.connection import STORAGE_ERRORS

EVENT_STREAM = {200: "text/event-stream"}


def resumed(after: int) -> int:
    """The version to go on from: a reconnecting client names the last that it got."""
    if last_seen := request.headers.get("Last-Event-ID"):
        after = load(EventsQuerySchema(), {"after": last_seen}, "Last-Event-ID")["after"]
    return after


def event(number: int, data: object) -> bytes:
    return b"id: %d\ndata: %s\n\n" % (number, msgspec.json.encode(data))


def message(data: object) -> bytes:
    return b"data: %s\n\n" % msgspec.json.encode(data)


def named_event(name: str, data: object) -> bytes:
    return b"event: %s\ndata: %s\n\n" % (name.encode(), msgspec.json.encode(data))


def server_sent(batches: Iterable[Iterable[bytes]], *, extras: bool = False) -> Response:
    """An empty batch is sent as a heartbeat."""
    # A browser's EventSource shows its page no comments.
    heartbeat = named_event("heartbeat", {}) if extras else b": still here\n\n"

    def messages() -> Iterator[bytes]:
        yield b"retry: 1000\n\n"
        with suppress(*STORAGE_ERRORS):  # when the answer ends, the client resumes from its last id
            for batch in map(b"".join, batches):
                yield batch or heartbeat

    # The header tells nginx to pass each message on at once.
    return Response(messages(), mimetype="text/event-stream", headers={"X-Accel-Buffering": "no"})
