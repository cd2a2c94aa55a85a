"""A job that can't succeed is set aside, and the games beside it go on."""

import multiprocessing
import os
import signal
import time

import pytest
from redis import ConnectionError as RedisAway

from service.eventstore.outbox import MOST_TRIES
from service.eventstore.projector import Projector
from service.eventstore.queues import VIEWS
from service.storage import keys
from workers import worker

# The forked child only runs a job, and touches nothing of the tests' other threads.
pytestmark = pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")


@pytest.fixture
def games(aiko):
    return [aiko.open_game(hot_seat=True) for _ in range(4)]


@pytest.fixture
def spoil(background, games, velodrome, monkeypatch):
    """Make the first game's view go wrong in some way. Returns its stream, and a list of tries."""

    def spoil(go_wrong):
        bad, tries = f"game:{games[0]['id']}", []

        def job(streams):
            if bad in streams:
                tries.append(streams)
                go_wrong()
            return velodrome[Projector].update(streams)

        spoilt = background.jobs[VIEWS]._replace(run=job, lease_seconds=1)
        monkeypatch.setitem(background.jobs, VIEWS, spoilt)
        return bad, tries

    return spoil


@pytest.fixture
def keep_working(work, clock):
    def keep_working():
        for _ in range(2 * MOST_TRIES):
            work(VIEWS, may_fail=True)
            clock.advance(minutes=5)

    return keep_working


def viewed(redis, games):
    return [redis.exists(keys.view(f"game:{game['id']}")) for game in games]


def test_a_job_that_keeps_failing_is_set_aside_until_the_host_retries_it(
    games, spoil, keep_working, velodrome, redis, clock, monkeypatch
):
    outbox, (bad, tries) = velodrome.outbox, spoil(lambda: 1 / 0)
    assert outbox.backlog([VIEWS], clock() + 5) == {VIEWS: (4, clock())}

    keep_working()
    assert tries.count([bad]) == MOST_TRIES
    assert outbox.dead_letters() == [(VIEWS, bad, "ZeroDivisionError: division by zero")]
    assert viewed(redis, games) == [0, 1, 1, 1]
    assert outbox.backlog([VIEWS], clock()) == {VIEWS: (0, None)}

    monkeypatch.undo()
    assert outbox.retry_dead_letters(clock()) == 1
    keep_working()
    assert (outbox.dead_letters(), viewed(redis, games)) == ([], [1, 1, 1, 1])


def test_a_move_gives_a_job_that_was_set_aside_one_more_try(
    games, spoil, keep_working, velodrome, aiko, monkeypatch
):
    bad, tries = spoil(lambda: 1 / 0)
    keep_working()
    aiko.move(games[0])
    keep_working()
    assert tries.count([bad]) == MOST_TRIES + 1

    monkeypatch.undo()
    aiko.move(games[0])
    keep_working()
    assert velodrome.outbox.dead_letters() == []


def test_an_outage_is_not_held_against_a_job(spoil, keep_working, velodrome):
    def fail():
        raise RedisAway

    _, tries = spoil(fail)
    keep_working()
    assert len(tries) > MOST_TRIES
    assert velodrome.outbox.dead_letters() == []


def test_a_key_of_the_wrong_type_is_no_outage(games, keep_working, velodrome, redis):
    bad = f"game:{games[0]['id']}"
    redis.set(keys.view(bad), "not a hash")
    keep_working()
    assert [job[:2] for job in velodrome.outbox.dead_letters()] == [(VIEWS, bad)]


@pytest.mark.parametrize(
    "command",
    [
        ("EVAL", "return nil + 1", 0),
        ("EVAL", "return redis.call('HINCRBY', KEYS[1], 'f', 'BUSY')", 1, "key"),
        ("EVAL", "not Lua", 0),
        ("SET", "key", None),
    ],
)
def test_a_mistaken_script_or_command_is_no_outage(command, spoil, keep_working, velodrome, redis):
    bad, tries = spoil(lambda: redis.execute_command(*command))
    keep_working()
    assert tries.count([bad]) == MOST_TRIES
    assert [job[:2] for job in velodrome.outbox.dead_letters()] == [(VIEWS, bad)]


@pytest.mark.parametrize(
    "go_wrong",
    [lambda: os.kill(os.getpid(), signal.SIGKILL), lambda: time.sleep(600)],
    ids=["kills", "hangs"],
)
def test_a_job_that_ends_its_worker_is_set_aside_alone(
    go_wrong, games, spoil, work, velodrome, redis, clock, monkeypatch
):
    bad, _ = spoil(go_wrong)
    monkeypatch.setattr(worker, "OVERTIME_SECONDS", -0.3)
    deaths = 0
    for _ in range(MOST_TRIES + 2):
        process = multiprocessing.get_context("fork").Process(target=work, args=[VIEWS])
        process.start()
        process.join()
        deaths += bool(process.exitcode)
        clock.advance(minutes=5)

    assert deaths >= MOST_TRIES
    assert velodrome.outbox.dead_letters() == [(VIEWS, bad, "The job killed or hung its worker.")]
    assert viewed(redis, games) == [0, 1, 1, 1]
