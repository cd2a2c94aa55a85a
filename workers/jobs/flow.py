"""Carry rounds out to their games, and results back."""

from collections.abc import Sequence

from service.storage.marks import Done
from service.stream_names import id_of, kind_of
from service.wiring import Velodrome


def carry(velodrome: Velodrome, streams: Sequence[str]) -> dict[str, Done]:
    return {stream: Done(_carry(velodrome, stream)) for stream in streams}


def _carry(velodrome: Velodrome, stream: str) -> int:
    if kind_of(stream) == "tournament":
        return velodrome.flow.run(id_of(stream))
    fixture = velodrome.games.tables.load(stream).state.terms.tournament
    assert fixture
    return velodrome.flow.settle(velodrome.desk.load(fixture.id), fixture, id_of(stream)).version
