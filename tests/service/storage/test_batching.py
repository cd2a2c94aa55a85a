"""Sharing round trips."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from redis import Redis, RedisError, ResponseError

from service.storage.batching import Batcher
from service.storage.connection import exchange


def test_errands_that_share_a_trip_each_get_their_own_answer_or_error(redis):
    batcher = Batcher(redis)
    redis.set("text", "not a number")

    def job(n):
        try:
            return batcher.many(
                [("INCRBY", f"n{n}", n), ("INCRBY", "text" if n % 7 == 0 else f"n{n}", n)]
            )
        except ResponseError:
            return None

    with ThreadPoolExecutor(16) as threads:
        answers = list(threads.map(job, range(200)))
    assert answers == [[n, 2 * n] if n % 7 else None for n in range(200)]


def test_the_answers_of_a_trip_that_was_cut_short_go_to_nobody_else(redis, monkeypatch):
    def interrupted(*_):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(Redis, "parse_response", interrupted)
        with pytest.raises(KeyboardInterrupt):
            exchange(redis, [("BLPOP", "nothing", 1), ("ECHO", "old")])
    assert exchange(redis, [("ECHO", "new")]) == [b"new"]


def test_a_trip_that_fails_leaves_the_line_free(redis):
    batcher = Batcher(redis)
    with pytest.raises(RedisError):
        batcher.many([("QUIT",), ("ECHO", "unheard")])
    assert batcher.one("ECHO", "new") == b"new"
