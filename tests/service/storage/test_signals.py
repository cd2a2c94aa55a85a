"""Here among the API's tests, since those also run on a cluster."""

import time
from contextlib import closing

from service.storage import keys
from service.storage.connection import connect, primaries
from service.storage.signals import Signals


def test_a_watcher_is_woken_after_a_silence_and_not_by_it(redis, redis_url):
    signals = Signals(connect(f"{redis_url}?socket_timeout=0.5"))
    with closing(signals), signals.watch("game:1") as moved:
        assert moved.wait(20)  # by subscribing
        moved.clear()
        time.sleep(1.2)
        assert not moved.is_set()
        redis.publish(keys.CHANNEL, "game:1")
        assert moved.wait(20)


def test_a_subscription_whose_ping_goes_unanswered_is_made_again(redis, redis_url, monkeypatch):
    monkeypatch.setattr("service.storage.signals._PING_SECONDS", 0.1)
    signals = Signals(connect(redis_url))
    with closing(signals), signals.watch("game:1") as moved:
        assert moved.wait(20)
        moved.clear()
        for node in primaries(redis):
            node.client_pause(1000)
        assert moved.wait(20)
