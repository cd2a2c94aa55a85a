"""Review a finished game, a slice at a time, since the thinking bots wait in the same process."""

from collections.abc import Sequence

from service.coaching.reviews import advance
from service.storage.marks import Done
from service.stream_names import id_of
from service.wiring import Velodrome

SLICE_SECONDS = 0.5


def review(velodrome: Velodrome, streams: Sequence[str]) -> dict[str, Done]:
    return {stream: _slice(velodrome, stream) for stream in streams}


def _slice(velodrome: Velodrome, stream: str) -> Done:
    version, finished = advance(velodrome, id_of(stream), SLICE_SECONDS)
    return Done(version, again_at=None if finished else velodrome.now())
