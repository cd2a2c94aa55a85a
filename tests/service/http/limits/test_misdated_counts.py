"""A count that began under a wrong date shuts nobody out until that date."""

from dataclasses import replace
from types import SimpleNamespace

import pytest

from service.http.counters import Counters
from service.http.limits import DAY
from tests.support.client import refusal


@pytest.fixture
def settings(settings):
    return replace(settings, rate_limits=True)


def test_a_count_in_a_process_ends_after_its_window(clock, monkeypatch):
    monkeypatch.setattr("service.http.counters.time", SimpleNamespace(time=lambda: clock() / 1000))
    counters = Counters()
    counters.incr("aiko", 60)
    clock.advance(days=-30)
    assert counters.incr("aiko", 60) == 2
    clock.advance(seconds=60)
    assert counters.incr("aiko", 60) == 1


def test_a_count_in_redis_is_dropped(visitor, redis):
    def sign_in():
        return refusal(visitor.post("/sign-ins", {"name": "Aiko", "password": "a wrong one"}))[0]

    assert [sign_in() == 429 for _ in range(11)] == [False] * 10 + [True]
    for key in redis.scan_iter("velodrome:limits:*"):
        redis.expire(key, 30 * DAY)
    assert sign_in() != 429
