"""Posts tournaments' rounds and results to their webhooks."""

from collections.abc import Sequence

from service.storage.marks import Done
from service.stream_names import id_of
from service.tournaments.announcements import Announcer
from service.wiring import Velodrome


def announce(velodrome: Velodrome, streams: Sequence[str]) -> dict[str, Done]:
    return {stream: Announcer(velodrome, id_of(stream)).announce() for stream in streams}
