"""Views follow the streams, are what people read, and can be checked and rebuilt."""

import zlib

import msgspec
import pytest

from projections import listings
from service.eventstore.projector import Projector
from service.eventstore.views import ViewStore
from service.features.backup.rebuilder import Rebuilder
from service.storage import keys
from tests.support.client import ok, play


def stream_of(game):
    return f"game:{game['id']}"


def stored_views(redis):
    return {
        key: redis.hgetall(key)
        if redis.type(key) == b"hash"
        else redis.zrange(key, 0, -1, withscores=True)
        for key in redis.scan_iter("velodrome:*:view:*")
    }


def doctor(redis, game, name, change):
    key = keys.view(stream_of(game))
    document = msgspec.json.decode(zlib.decompress(redis.hget(key, name)))
    redis.hset(key, name, zlib.compress(msgspec.json.encode(change(document))))


def verify(velodrome):
    return list(velodrome[Rebuilder].verify(lambda _: None))


def rebuild(velodrome):
    velodrome[Rebuilder].rebuild(lambda _: None)


@pytest.fixture
def game(aiko, ben, work):
    game = play(aiko.open_game(ben), aiko, ben, moves=4)
    work()
    return game


def test_with_the_workers_stopped_play_goes_on_and_the_views_catch_up_later(
    aiko, ben, game, redis, work
):
    before = stored_views(redis)
    game = play(game, aiko, ben, moves=3)
    history = aiko.read(game, "/history")
    assert aiko.read(game)["position"] == game["position"]
    assert history["turns"][-1]["version"] == game["version"]
    assert ok(aiko.get("/me/games"))["games"][0]["version"] == game["version"]
    assert stored_views(redis) == before

    work()
    assert int(redis.hget(keys.view(stream_of(game)), "version")) == game["version"]
    assert aiko.read(game)["position"] == game["position"]
    assert aiko.read(game, "/history") == history


def test_once_caught_up_reads_come_from_the_stored_views(aiko, game, redis):
    doctor(redis, game, "board", lambda board: board | {"status": "cancelled"})
    doctor(redis, game, "history", lambda lines: lines[:1])
    assert aiko.read(game)["status"] == "cancelled"
    assert ok(aiko.get("/me/games"))["games"][0]["status"] == "cancelled"
    assert len(aiko.read(game, "/history")["turns"]) == 1


def test_deleting_every_view_and_rebuilding_gives_the_same_bytes(
    aiko, ben, game, redis, start, work, clock
):
    aiko.open_game(visibility="private")
    aiko.resign(aiko.open_game(ben))
    with_bot = aiko.open_game(bots=["easy"])
    for _ in range(3):
        clock.advance(hours=1)
        work()
        aiko.move(with_bot)
    work()
    before = stored_views(redis)
    assert sum(b":view:game:" in key for key in before) == 4

    redis.delete(*before)
    rebuild(start())
    assert stored_views(redis) == before


def test_verify_passes_views_that_are_right_or_only_waiting_for_a_worker(
    aiko, ben, game, velodrome
):
    assert verify(velodrome) == []
    play(game, aiko, ben)
    aiko.open_game()
    assert verify(velodrome) == []


DAMAGE = {
    "board": lambda redis, game: doctor(redis, game, "board", lambda b: b | {"host": None}),
    "history": lambda redis, game: doctor(redis, game, "history", lambda lines: lines[1:]),
    "version": lambda redis, game: redis.hset(keys.view(stream_of(game)), "version", 9999),
    "lists": lambda redis, game: redis.delete(*redis.scan_iter("*:view:list:*")),
}


@pytest.mark.parametrize("part", DAMAGE)
def test_verify_names_a_doctored_view_and_rebuild_mends_it(game, redis, velodrome, part):
    DAMAGE[part](redis, game)
    assert verify(velodrome) == [f"{stream_of(game)}: differs from its events in: {part}"]
    rebuild(velodrome)
    assert verify(velodrome) == []


@pytest.mark.parametrize("field", ["board", "history", "version", "listings"])
def test_an_unreadable_view_is_read_around_found_and_mended(aiko, game, redis, velodrome, field):
    before = aiko.read(game), aiko.read(game, "/history")
    redis.hset(keys.view(stream_of(game)), field, "garbage")
    assert (aiko.read(game), aiko.read(game, "/history")) == before
    assert stream_of(game) in verify(velodrome)[0]
    rebuild(velodrome)
    assert verify(velodrome) == []


def test_verify_finds_a_missing_view(game, redis, velodrome):
    redis.delete(keys.view(stream_of(game)))
    assert "board" in verify(velodrome)[0]


def test_a_stray_list_entry_is_not_shown_is_found_and_is_removed(sign_up, game, redis, velodrome):
    chie = sign_up("Chie")
    name = listings.my_live(chie.id)
    strays = [stream_of(game), "game:gone"]
    for stream in strays:
        redis.zadd(keys.listing(keys.tag_of(stream), name), {stream: 1})
    assert ok(chie.get("/me/games")) == {"games": []}
    assert set(verify(velodrome)) == {f"{s}: should not be on the list {name}" for s in strays}
    rebuild(velodrome)
    assert verify(velodrome) == []


def test_a_view_never_goes_back(aiko, ben, game, redis, velodrome, work):
    old = velodrome[Projector].project([stream_of(game)])
    play(game, aiko, ben)
    work()
    newest = stored_views(redis)
    velodrome[ViewStore].write(old)
    assert stored_views(redis) == newest
