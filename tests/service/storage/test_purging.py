"""Erased data leaves Redis's files, at the cost of few rewrites."""

import pytest

from service.storage.hashes import Hashes
from service.storage.purging import Purger
from tests.support.remote import eventually


@pytest.fixture
def redis_url(single_url):
    return single_url


@pytest.fixture
def advance(redis, velodrome, clock):
    """Return a function that takes a new purger's next step, and says whether it rewrote."""

    def rewrites():
        eventually(lambda: not redis.info()["aof_rewrite_in_progress"])
        return redis.info()["aof_rewrites"]

    def advance(erased=False):
        purger, before = Purger(redis, velodrome[Hashes], clock), rewrites()
        if erased:
            purger.request()
        purger.advance()
        return rewrites() > before

    return advance


def test_erasures_share_a_rewrite_and_none_is_forgotten(advance, clock):
    assert [advance(erased=True) for _ in range(4)] == [True, False, False, False]
    clock.advance(minutes=5)
    assert [advance(), advance()] == [True, False]
    clock.advance(minutes=5)
    assert not advance()


def test_what_is_deleted_without_a_request_is_gone_in_a_day(advance, clock):
    assert not advance()
    clock.advance(hours=23)
    assert not advance()
    clock.advance(hours=1)
    assert [advance(), advance()] == [True, False]


def test_an_erasure_during_a_rewrite_gets_one_of_its_own(advance, redis, velodrome, clock):
    purger = Purger(redis, velodrome[Hashes], clock)
    advance()
    redis.config_set("rdb-key-save-delay", 300_000)
    try:
        redis.bgrewriteaof()
        purger.request()
        purger.advance()
    finally:
        redis.config_set("rdb-key-save-delay", 0)
    assert advance()
