"""Server-sent events."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress

import msgspec
from flask import Response, request
from marshmallow.fields import Boolean

from domain.events import Json
from domain.log import Entry
from domain.schemas import load
from service.api.game_shapes import EventsQuerySchema
from service.http.context import velodrome
from service.storage.connection import STORAGE_ERRORS


def event_stream(stream: str, after: int, show: Callable[[Entry], Json]) -> Response:
    batches = velodrome().reading.follow(stream, resumed(after))

    def message(entry: Entry) -> bytes:
        return event(entry.version, show(entry))

    return server_sent(b"".join(map(message, entries)) for entries in batches)


def resumed(after: int) -> int:
    if last_seen := request.headers.get("Last-Event-ID"):
        after = load(EventsQuerySchema(), {"after": last_seen}, "Last-Event-ID")["after"]
    return after


def named_event(name: str, data: Json) -> bytes:
    return b"event: %s\ndata: %s\n\n" % (name.encode(), msgspec.json.encode(data))


def event(number: int, data: Json) -> bytes:
    return b"id: %d\ndata: %s\n\n" % (number, msgspec.json.encode(data))


def server_sent(events: Iterable[bytes]) -> Response:
    """Where there is nothing to tell, a heartbeat is sent."""
    # A browser's EventSource shows its page no comments.
    named = request.args.get("extras") in Boolean.truthy
    heartbeat = named_event("heartbeat", {}) if named else b": still here\n\n"

    def messages() -> Iterator[bytes]:
        yield b"retry: 1000\n\n"
        with suppress(*STORAGE_ERRORS):  # when the answer ends, the client resumes from its last id
            for each in events:
                yield each or heartbeat

    # The header tells nginx to pass each message on at once.
    return Response(messages(), mimetype="text/event-stream", headers={"X-Accel-Buffering": "no"})
