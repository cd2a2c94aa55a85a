"""Whatever a store holds can be backed up and restored."""

import gzip

import msgspec

from service.features.backup.rebuilder import Rebuilder
from service.features.backup.store import PART
from service.features.drafts.store import Draft, DraftStore
from service.storage import keys


def test_a_hash_of_any_size_comes_back(aiko, redis, back_up, restored):
    """Before drafts had a limit, one player could store this much, and more."""
    commands = [{"type": "place_bike", "space": "a" * 250_000}]
    draft = msgspec.json.encode(Draft(1, commands))
    redis.hset(keys.data(f"drafts:{aiko.id}"), mapping={f"game{n}": draft for n in range(20)})

    file = back_up()

    with gzip.open(file) as lines:
        assert max(map(len, lines)) < 2 * PART
    velodrome, _ = restored(file)
    assert list(velodrome[DraftStore].of(aiko.id).all().values()) == [Draft(1, commands)] * 20


def test_a_stream_and_a_hash_that_are_split_at_every_entry_come_back(
    aiko, ben, back_up, restored, monkeypatch
):
    game = aiko.open_game(ben)
    game = ben.resign(game)
    monkeypatch.setattr("service.features.backup.store.PART", 1)

    velodrome, visitor = restored(back_up())

    assert aiko.through(visitor.app).read(game)["result"] == game["result"]
    assert list(velodrome[Rebuilder].verify(lambda _: None)) == []
