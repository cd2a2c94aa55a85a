"""What players can repeat has an end. Moves have none."""

import tracemalloc

import pytest

from domain.messages import Refusal
from domain.record.file import read_record
from domain.table import limits
from tests.support.client import ok, play, play_to_the_end, refusal

TOO_MANY = 422, "too_many_requests"


def test_a_long_game_takes_only_moves_and_its_record_imports(aiko, monkeypatch):
    game = play(aiko.open_game(options={"mode": "solo"}, seats=1), aiko, moves=2)
    monkeypatch.setattr(limits, "LONG_GAME", game["version"] + 1)
    game = aiko.move(ok(aiko.says(game, "request_takeback")))

    assert refusal(aiko.says(game, "request_takeback")) == TOO_MANY
    record = aiko.get(f"/games/{play_to_the_end(game, aiko)['id']}/export").data
    assert ok(aiko.post("/games/import", data=record))["status"] == "finished"


@pytest.mark.parametrize("extras", ["true", "false"])
def test_a_backlog_is_streamed_a_little_at_a_time(aiko, ben, extras, monkeypatch):
    for module in ("service.eventstore.streams", "service.features.live.queries"):
        monkeypatch.setattr(f"{module}.FOLLOWED_AT_ONCE", 4)
    game = play(aiko.open_game(ben), aiko, ben, moves=4)

    with aiko.get(f"/games/{game['id']}/stream?extras={extras}") as stream:
        sent, counts = iter(stream.response), []
        while sum(counts) < game["version"]:
            counts.append(next(sent).count(b"id: "))

    assert (max(counts), sum(counts)) == (4, game["version"])


@pytest.mark.parametrize("event", [b"{},", b"[],", b"0,", b'"ab",', b'{"a":{}},'])
@pytest.mark.parametrize("count", [490_000, 1_600_000])
def test_a_record_of_empty_events_is_refused_in_little_memory(event, count):
    file = b'{"events": [%s{}]}' % (event * min(count, 8 * 2**20 // len(event)))
    tracemalloc.start()
    try:
        with pytest.raises(Refusal):
            read_record(file)
        assert tracemalloc.get_traced_memory()[1] < 64 * 2**20
    finally:
        tracemalloc.stop()
