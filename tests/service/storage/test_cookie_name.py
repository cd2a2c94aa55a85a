"""Two stores on one host must not share a cookie, and an existing store must keep its own."""

import re
from contextlib import closing
from pathlib import Path

from service.bootstrap import bootstrap
from service.features.backup.archive import Archive
from service.features.backup.commands import Restorer
from service.features.backup.queries import Backup
from service.settings import Settings
from service.storage import keys
from service.storage.database import Database

RELEASED_BACKUP = Path(__file__).parents[2] / "release" / "d75a0f8" / "club.backup"


def restore(redis, redis_url, path):
    redis.flushall()
    with (
        closing(bootstrap(Settings(redis_url), open_store=False)) as target,
        path.open("rb") as file,
    ):
        target[Restorer].restore(Archive(file), lambda _: None)


def test_each_new_store_has_a_name_of_its_own_which_lasts(redis, start):
    first = start()[Database].cookie_name()
    assert re.fullmatch("velodrome_[0-9a-f]{8}", first)
    assert start()[Database].cookie_name() == first
    redis.flushall()
    assert start()[Database].cookie_name() not in (first, "velodrome")


def test_a_store_that_a_release_made_keeps_the_plain_name(redis, start):
    redis.hset(keys.data("server"), mapping={"format": 2, "secret": "ab" * 32})
    assert start()[Database].cookie_name() == "velodrome"


def test_a_restored_store_has_the_name_of_the_one_that_was_backed_up(
    redis, redis_url, start, clock, tmp_path
):
    original = start()
    name = original[Database].cookie_name()
    original.inject(Backup)().write(tmp_path / "backup", clock(), lambda _: None)
    restore(redis, redis_url, tmp_path / "backup")
    assert start()[Database].cookie_name() == name

    restore(redis, redis_url, RELEASED_BACKUP)
    assert start()[Database].cookie_name() == "velodrome"
