"""Games' clocks survive a date that jumps, and machines that disagree about the time."""

import pytest

from domain.spans import DAY, SECOND
from domain.timestamps import to_rfc3339
from service.bootstrap import bootstrap
from service.features.clocks.commands import Timekeeper
from service.features.clocks.shared_time import HOLD, SharedTime, reschedule_work
from service.features.clocks.store import Heartbeat, Outages
from service.features.status.queries import StatusQueries
from service.storage.health import Health
from service.storage.host import HostNotes
from tests.support.clock import Clock

CLOCK = {"initial": 60, "increment": 1, "cap": 60, "on_timeout": "forfeit"}


def run_for(seconds, clock, *servers):
    for _ in range(seconds):
        clock.advance(seconds=1)
        for server in servers:
            server[Timekeeper].beat()


def troubles(velodrome):
    found = velodrome[StatusQueries].status(velodrome[Health], "en").troubles
    return [each for each in found if "’s clock" in each or "the clock" in each]


def test_clocks_run_again_once_a_wrong_date_is_put_right(aiko, ben, velodrome, clock, work):
    velodrome[Timekeeper].beat()
    game = aiko.open_game(ben, game="spokes", clock=CLOCK)
    run_for(10, clock, velodrome)
    clock.advance(days=30)
    work()
    run_for(3, clock, velodrome)
    work()
    clock.advance(days=-30)
    run_for(10, clock, velodrome)

    assert aiko.read(game)["clock"]["left"] == [60, 41]
    [trouble] = troubles(velodrome)
    assert "date jumped by -2,591,999 s" in trouble
    velodrome.inject(reschedule_work)()
    run_for(40, clock, velodrome)
    work()
    assert aiko.read(game)["status"] == "active"
    run_for(1, clock, velodrome)
    work()
    assert aiko.read(game)["result"]["winners"] == [0]


def test_a_clock_that_was_pressed_under_a_wrong_date_runs_too(aiko, ben, velodrome, clock, work):
    velodrome[Timekeeper].beat()
    game = aiko.open_game(ben, game="spokes", clock=CLOCK)
    clock.advance(days=30)
    velodrome[Timekeeper].beat()
    ben.move(game)
    clock.advance(days=-30)
    velodrome[Timekeeper].beat()
    run_for(10, clock, velodrome)

    timed = aiko.read(game)["clock"]
    assert timed["left"] == [50, 60]
    assert timed["deadlines"][0] == to_rfc3339(clock() + 50 * SECOND)
    velodrome.inject(reschedule_work)()
    run_for(50, clock, velodrome)
    work()
    assert aiko.read(game)["result"]["winners"] == [1]


def test_a_date_that_is_set_back_and_forth_costs_nobody_time(aiko, ben, velodrome, clock, work):
    velodrome[Timekeeper].beat()
    game = aiko.open_game(ben, game="spokes", clock=CLOCK)
    clock.advance(days=-30)
    velodrome[Timekeeper].beat()
    ben.move(game)
    run_for(3, clock, velodrome)
    clock.advance(days=30)
    work()
    run_for(5, clock, velodrome)
    work()
    assert aiko.read(game)["clock"]["left"] == [53, 60]


def test_a_web_server_that_is_ahead_stores_one_outage(aiko, ben, velodrome, settings, clock):
    ahead = bootstrap(settings, now=lambda: clock() + 3 * SECOND)
    velodrome[Timekeeper].beat()
    ahead[Timekeeper].beat()
    run_for(5, clock, velodrome, ahead)
    game = aiko.open_game(ben, game="spokes", clock=CLOCK)
    run_for(20, clock, ahead, velodrome)
    ahead.close()

    assert len(velodrome[Outages].entries("server")) == 1
    assert aiko.read(game)["clock"]["left"] == [60, 40]
    assert troubles(velodrome) == ["A web server’s clock is 3 s ahead of this one."]


class Machines:
    """Redis's machine, whose date can be set, and the processes that go by it."""

    def __init__(self, velodrome, true_time: Clock):
        self.store = velodrome[Heartbeat], velodrome[HostNotes]
        self.true_time, self.error = true_time, 0

    def process(self, skew=0):
        now = SharedTime(*self.store, self.date, lambda: self.date() + skew, self.true_time)
        now.sync()
        return now

    def date(self):
        return self.true_time() + self.error

    def wait(self, milliseconds, *processes):
        for _ in range(milliseconds // (30 * SECOND)):
            self.true_time.advance(seconds=30)
            for each in processes:
                each.sync()


@pytest.fixture
def machines(velodrome, clock):
    return Machines(velodrome, clock)


@pytest.mark.parametrize("error", [30 * DAY, -30 * DAY])
def test_no_process_sees_a_jump_that_is_soon_undone(machines, velodrome, clock, error):
    first = machines.process()
    machines.error = error
    assert first() == clock()
    machines.wait(HOLD // 2, first)
    second = machines.process()
    assert first() == second() == clock()

    machines.error = 0
    machines.wait(2 * HOLD, first, second)
    assert first() == second() == clock()
    [trouble] = troubles(velodrome)
    assert f"date jumped by {error // SECOND:+,} s" in trouble


def test_a_new_date_that_lasts_is_taken(machines, clock):
    now = machines.process()
    machines.error = DAY
    machines.wait(2 * HOLD, now)
    assert now() == clock() + DAY


def test_a_jump_that_was_undone_with_the_server_down_does_not_come_back(machines, clock):
    now = machines.process()
    machines.error = HOLD
    now.sync()
    machines.error = 0
    restarted = machines.process()
    machines.wait(HOLD + HOLD // 2, restarted)
    assert restarted() == clock()


def test_a_machine_whose_clock_is_off_goes_by_redis_and_is_named(machines, velodrome, clock):
    assert machines.process()() == clock()
    assert troubles(velodrome) == []
    assert machines.process(skew=3 * SECOND)() == clock()
    [trouble] = troubles(velodrome)
    assert "was off from Redis’s by +3 s" in trouble
