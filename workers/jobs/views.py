"""Bring views up to date."""

from collections.abc import Sequence

from service.storage.marks import Done
from service.wiring import Velodrome


def update(velodrome: Velodrome, streams: Sequence[str]) -> dict[str, Done]:
    views = velodrome.projector.project(streams)
    velodrome.store.views.write(views)
    return {stream: Done(each.version) for stream, each in views.items()}
