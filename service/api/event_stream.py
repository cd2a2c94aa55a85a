"""Server-sent events."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress

import msgspec
from flask import Response, request

from domain.events import Json
from domain.log import Entry
from domain.shapes import load
from service.api.game_shapes import EventsQueryShape
from service.http.context import velodrome
from service.storage.connection import STORAGE_ERRORS


def event_stream(stream: str, after: int, show: Callable[[Entry], Json]) -> Response:
    if last_seen := request.headers.get("Last-Event-ID"):
        after = load(EventsQueryShape(), {"after": last_seen}, "Last-Event-ID")["after"]
    batches = velodrome().reading.follow(stream, after)

    def message(entry: Entry) -> bytes:
        return event(entry.version, show(entry))

    return server_sent(b"".join(map(message, entries)) for entries in batches)


def event(number: int, data: Json) -> bytes:
    return b"id: %d\ndata: %s\n\n" % (number, msgspec.json.encode(data))


def server_sent(events: Iterable[bytes]) -> Response:
    """Where there is nothing to tell, a heartbeat is sent."""

    def messages() -> Iterator[bytes]:
        yield b"retry: 1000\n\n"
        with suppress(*STORAGE_ERRORS):  # when the answer ends, the client resumes from its last id
            for each in events:
                yield each or b": still here\n\n"

    # The header tells nginx to pass each message on at once.
    return Response(messages(), mimetype="text/event-stream", headers={"X-Accel-Buffering": "no"})
