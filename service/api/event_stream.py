"""Server-sent events."""

from collections.abc import Callable, Iterator
from contextlib import suppress

import msgspec
from flask import Response, request

from domain.events import Json
from domain.log import Entry
from domain.shapes import load
from service.api.game_shapes import EventsQueryShape
from service.context import velodrome
from service.storage.connection import STORAGE_ERRORS


def event_stream(stream: str, after: int, show: Callable[[Entry], Json]) -> Response:
    if last_seen := request.headers.get("Last-Event-ID"):
        after = load(EventsQueryShape(), {"after": last_seen}, "Last-Event-ID")["after"]
    batches = velodrome().reading.follow(stream, after)

    def messages() -> Iterator[bytes]:
        yield b"retry: 1000\n\n"
        with suppress(*STORAGE_ERRORS):  # when the answer ends, the client resumes from its last id
            for entries in batches:
                yield (
                    b"".join(
                        b"id: %d\ndata: %s\n\n" % (entry.version, msgspec.json.encode(show(entry)))
                        for entry in entries
                    )
                    or b": still here\n\n"
                )

    # The header tells nginx to pass each message on at once.
    return Response(messages(), mimetype="text/event-stream", headers={"X-Accel-Buffering": "no"})
