"""Two stores on one host must not share a cookie, and an existing store must keep its own."""

import re
from pathlib import Path

from service.bootstrap import Storage
from service.features.backup.archive import Archive
from service.storage import keys

RELEASED_BACKUP = Path(__file__).parents[2] / "release" / "d75a0f8" / "club.backup"


def restore(redis, redis_url, path):
    redis.flushall()
    storage = Storage(redis_url)
    with path.open("rb") as file:
        storage.restorer().restore(Archive(file), lambda _: None)
    storage.close()


def test_each_new_store_has_a_name_of_its_own_which_lasts(redis, start):
    first = start().database.cookie_name()
    assert re.fullmatch("velodrome_[0-9a-f]{8}", first)
    assert start().database.cookie_name() == first
    redis.flushall()
    assert start().database.cookie_name() not in (first, "velodrome")


def test_a_store_that_a_release_made_keeps_the_plain_name(redis, start):
    redis.hset(keys.data("server"), mapping={"format": 2, "secret": "ab" * 32})
    assert start().database.cookie_name() == "velodrome"


def test_a_restored_store_has_the_name_of_the_one_that_was_backed_up(
    redis, redis_url, start, clock, tmp_path
):
    original = start()
    name = original.database.cookie_name()
    original.backup().write(tmp_path / "backup", clock(), lambda _: None)
    restore(redis, redis_url, tmp_path / "backup")
    assert start().database.cookie_name() == name

    restore(redis, redis_url, RELEASED_BACKUP)
    assert start().database.cookie_name() == "velodrome"
