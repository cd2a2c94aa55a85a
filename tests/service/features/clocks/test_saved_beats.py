"""Few heartbeats go to disk, and yet no clock counts an outage of Redis."""

import pytest

from service.features.clocks.commands import SAVE_EVERY, Timekeeper
from service.features.clocks.store import Heartbeat, Outages
from service.settings import Settings
from tests.support.remote import eventually
from workers.supervisor.data_folder import DataFolder

CLOCK = {"initial": 60, "increment": 1, "cap": 60}


@pytest.fixture
def folder(tmp_path):
    return DataFolder(tmp_path)


@pytest.fixture
def own_redis(folder):
    with folder.own() as redis:
        yield redis


@pytest.fixture
def settings(folder, own_redis):
    return Settings(folder.url, rate_limits=False)


@pytest.fixture
def beat_for(velodrome, clock):
    velodrome[Timekeeper].beat()

    def beat_for(seconds):
        for _ in range(2 * seconds):
            clock.advance(seconds=0.5)
            velodrome[Timekeeper].beat()

    return beat_for


@pytest.fixture
def outage(velodrome, folder, own_redis, clock):
    """Redis starts again after an hour, with only what its files hold."""

    def outage():
        own_redis.stop()
        clock.advance(hours=1)
        own_redis.start()
        eventually(folder.answers)
        velodrome[Timekeeper].beat()

    return outage


def test_one_beat_in_a_period_goes_to_disk_and_all_can_be_read(beat_for, velodrome, folder, clock):
    [file] = folder.path.glob("appendonlydir/*.incr.aof")
    before = file.read_bytes().count(b"data:pulse")
    beat_for(3 * SAVE_EVERY // 1000 + 4)
    assert file.read_bytes().count(b"data:pulse") - before == 3
    assert velodrome[Heartbeat].last() == clock()


def test_after_a_crash_the_outage_is_counted_from_the_last_saved_beat(aiko, ben, beat_for, outage):
    game = aiko.open_game(ben, game="spokes", clock=CLOCK)
    beat_for(14)
    outage()
    assert aiko.read(game)["clock"]["left"] == [60, 50]


def test_a_planned_stop_is_counted_from_when_it_began(aiko, ben, velodrome, beat_for, outage):
    game = aiko.open_game(ben, game="spokes", clock=CLOCK)
    beat_for(14)
    velodrome[Timekeeper].beat_last()
    outage()
    assert aiko.read(game)["clock"]["left"] == [60, 46]


def test_the_beat_that_ends_a_short_outage_is_saved(velodrome, beat_for, outage, clock):
    beat_for(1)
    clock.advance(seconds=3)
    velodrome[Timekeeper].beat()
    outage()
    first, second = (entry.event for entry in velodrome[Outages].entries("server"))
    assert second.start == first.end
