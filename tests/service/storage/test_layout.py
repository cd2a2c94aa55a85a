"""Keys and stored events are data on people's disks. If these fail, old stores no longer open."""

import json
from collections import Counter
from pathlib import Path

import pytest
from redis.crc import REDIS_CLUSTER_HASH_SLOTS, key_slot

from service.app import create_app
from service.features.backup.rebuilder import Rebuilder
from service.settings import CannotStart
from service.storage import keys
from service.storage.database import FORMAT, Database
from tests.support.client import Client, ok

# The Redis commands that make a store, and what the API said of it. Never regenerate this file.
FROZEN = json.loads(Path(__file__).with_name("format_1.json").read_text(encoding="utf-8"))


def test_the_key_layout_is_frozen():
    assert " ".join(keys.TAGS) == "u0 qp dj wz d2 pv uh iy ly h9 uv q6 9s qn dt ha"
    assert keys.log("game:1") == "velodrome:{uv}:log:game:1"
    assert keys.view("game:1") == "velodrome:{uv}:view:game:1"
    assert keys.data("player:1") == "velodrome:{pv}:data:player:1"
    assert keys.logs("u0") == "velodrome:{u0}:logs"
    assert keys.due("u0", "views") == "velodrome:{u0}:due:views"
    assert keys.failures("u0") == "velodrome:{u0}:failures"
    assert keys.listing("u0", "mine") == "velodrome:{u0}:view:list:mine"


def test_each_sixteenth_of_a_clusters_slots_has_one_tag():
    slots = [key_slot(keys.logs(tag).encode()) for tag in keys.TAGS]
    assert [slot * 16 // REDIS_CLUSTER_HASH_SLOTS for slot in slots] == list(range(16))


def test_streams_spread_evenly_over_the_tags():
    shares = Counter(keys.tag_of(f"game:{n:016x}") for n in range(16_000))
    assert all(900 < shares[tag] < 1100 for tag in keys.TAGS)


def test_all_of_a_games_keys_share_one_slot(aiko, redis, work):
    aiko.open_game(bots=["easy"])
    seen = set(redis.keys("velodrome:*"))
    work()
    seen |= set(redis.keys("velodrome:*"))
    of_the_game = [key for key in seen if b":data:" not in key and b":index:" not in key]
    assert len(of_the_game) >= 6
    assert len({key_slot(key) for key in of_the_game}) == 1


def test_a_store_in_the_first_format_stays_readable(redis, start):
    for command in FROZEN["store"]:
        redis.execute_command(*command)
    velodrome = start()
    velodrome[Rebuilder].rebuild(lambda _: None)
    aiko, then = Client(create_app(velodrome), token=FROZEN["token"]), FROZEN["game"]

    now = aiko.read(then)
    for field in ("status", "version", "result", "invite", "finished_at"):
        assert now[field] == then[field]
    assert now["position"]["spokes"] == then["position"]["spokes"]
    for bike, was in zip(now["position"]["bikes"], then["position"]["bikes"], strict=True):
        assert bike.items() >= was.items()
    assert [game["id"] for game in ok(aiko.get("/me/games"))["games"]] == [then["id"]]
    repeat = ok(aiko.submit(then, FROZEN["request"], key="frozen"))
    assert repeat["version"] == FROZEN["answered_at"]


def test_a_store_in_a_newer_format_is_not_opened(redis, start):
    redis.hset(keys.data("server"), "format", FORMAT + 1)
    with pytest.raises(CannotStart, match="newer Velodrome"):
        start()


@pytest.mark.parametrize("older", [1, 2])
def test_a_store_in_an_older_format_is_only_marked(redis, start, older):
    stamp = {b"format": b"%d" % older, b"secret": b"ab" * 32}
    redis.hset(keys.data("server"), mapping=stamp)
    start()[Database].upgrade()
    assert redis.hgetall(keys.data("server")) == stamp | {b"format": b"3"}
