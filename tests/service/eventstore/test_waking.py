"""A running dispatcher learns of all work, though its look for lost signals never comes."""

from contextlib import ExitStack
from threading import Event, Thread

import pytest

from service.eventstore.due import DUE
from service.eventstore.outbox import Done
from service.eventstore.packs import Packs
from service.eventstore.queues import DELIVERIES, SEARCH, TRIALS, VIEWS
from service.features.notices.store import NoticeStore, box_of
from service.runtime.clock import wall_clock
from service.storage import keys
from service.storage.connection import primaries
from tests.support.remote import eventually
from workers import dispatcher
from workers.jobs import rq_queues

NEVER = 3600


@pytest.fixture
def clock():
    return wall_clock


@pytest.fixture
def asleep(background, redis, monkeypatch):
    """Start a dispatcher, and return once it has subscribed and looked. Its looks are listed."""
    monkeypatch.setattr(dispatcher, "LONGEST_SLEEP_SECONDS", NEVER)
    looks, firsts, stop = [], background.outbox.firsts, Event()

    def noted(queues):
        found = firsts(queues)
        looks.extend(queues)
        return found

    monkeypatch.setattr(background.outbox, "firsts", noted)
    with ExitStack() as running:

        def start(*chores):
            thread = Thread(target=dispatcher.Dispatcher(background).run, args=(stop, chores))
            thread.start()
            running.callback(thread.join)
            running.callback(stop.set)
            eventually(has_heard)
            return looks

        def has_heard():
            """Only a signal makes it look at one queue alone, and that follows its full look."""
            redis.publish(keys.DUE_CHANNEL, f"{DUE} {TRIALS}")
            return looks.count(TRIALS) > looks.count(VIEWS)

        yield start


@pytest.fixture
def queued(settings):
    def queued(queue):
        return [each for job in rq_queues(settings)[queue].jobs for each in job.args[1]]

    return queued


WAYS = {
    "add": lambda outbox, at: outbox.add(VIEWS, ["game:1"], at),
    "put": lambda outbox, at: outbox.put(VIEWS, "game:1", {"field": "value"}, at, {}),
    "retry": lambda outbox, at: outbox.retry(VIEWS, ["game:1"], at),
    "again": lambda outbox, at: outbox.settle(VIEWS, {"game:1": Done(0, at)}, 0),
    "moved meanwhile": lambda outbox, at: outbox.settle(VIEWS, {"game:1": Done(7)}, at),
}


@pytest.mark.parametrize("way", WAYS)
def test_work_is_dispatched_when_due_though_later_work_waits(way, velodrome, asleep, queued):
    velodrome.outbox.add(VIEWS, [f"game:later{n}" for n in range(99)], wall_clock() + NEVER * 1000)
    asleep()
    WAYS[way](velodrome.outbox, due := wall_clock() + 200)
    assert eventually(lambda: queued(VIEWS)) == ["game:1"]
    assert wall_clock() >= due


def test_an_append_wakes_it(aiko, asleep, queued):
    asleep()
    game = aiko.open_game()
    assert eventually(lambda: queued(VIEWS)) == [f"game:{game['id']}"]


def test_a_pack_that_is_opened_wakes_it(aiko, velodrome, work, asleep, queued):
    stream = f"game:{aiko.open_game()['id']}"
    work()
    assert velodrome[Packs].pack(stream, without=())
    asleep()
    velodrome[Packs].unpack(stream, wall_clock())
    assert eventually(lambda: queued(VIEWS)) == [stream]


def test_a_notice_wakes_it_and_so_does_its_next_try(velodrome, settings, asleep, queued):
    store, box = velodrome[NoticeStore], box_of("1", "mail")
    asleep()
    store.post(box, "test", 1, wall_clock(), 0)
    assert eventually(lambda: queued(DELIVERIES)) == [box]
    rq_queues(settings)[DELIVERIES].empty()
    store.settle(box, wall_clock())
    assert eventually(lambda: queued(DELIVERIES)) == [box]


def test_a_lease_that_runs_out_wakes_it(background, asleep, queued):
    background.jobs[VIEWS] = background.jobs[VIEWS]._replace(lease_seconds=1)
    asleep()
    background.outbox.add(VIEWS, ["game:1"], 0)
    eventually(lambda: queued(VIEWS) == ["game:1", "game:1"])


def test_it_comes_back_when_a_full_queue_has_room(background, settings, asleep, queued):
    background.jobs[SEARCH] = background.jobs[SEARCH]._replace(lease_seconds=NEVER)
    games, rq = {f"game:{n}" for n in range(dispatcher.JOBS_AHEAD + 1)}, rq_queues(settings)[SEARCH]
    background.outbox.add(SEARCH, games, 0)
    asleep()
    eventually(lambda: len(rq) == dispatcher.JOBS_AHEAD)
    before = lengths_asked(rq)
    eventually(lambda: lengths_asked(rq) > before + 5)
    [left] = games - set(queued(SEARCH))
    rq.empty()
    assert eventually(lambda: queued(SEARCH)) == [left]


def lengths_asked(rq):
    return rq.connection.info("commandstats")["cmdstat_llen"]["calls"]


def test_after_a_dispatch_work_gathers_while_other_queues_go_on(background, asleep, queued):
    background.jobs[VIEWS] = background.jobs[VIEWS]._replace(pause_seconds=NEVER)
    asleep()
    background.outbox.add(VIEWS, ["game:1"], 0)
    assert eventually(lambda: queued(VIEWS)) == ["game:1"]
    background.outbox.add(VIEWS, ["game:2"], 0)
    background.outbox.add(SEARCH, ["game:2"], 0)
    eventually(lambda: queued(SEARCH))
    assert queued(VIEWS) == ["game:1"]


def add_in_silence(redis):
    redis.zadd(keys.due(keys.tag_of("game:1"), VIEWS), {"game:1": 0})


def test_it_looks_everywhere_after_its_subscription_was_cut(redis, asleep, queued):
    asleep()
    add_in_silence(redis)
    for node in primaries(redis):
        node.client_kill_filter(_type="pubsub")
    assert eventually(lambda: queued(VIEWS)) == ["game:1"]


def test_a_lost_signal_costs_only_time(redis, asleep, queued, monkeypatch):
    monkeypatch.setattr(dispatcher, "LONGEST_SLEEP_SECONDS", 0.5)
    asleep()
    add_in_silence(redis)
    assert eventually(lambda: queued(VIEWS)) == ["game:1"]


def test_with_nothing_due_it_leaves_the_outbox_alone(velodrome, asleep, monkeypatch):
    monkeypatch.setattr(dispatcher, "CHORE_SECONDS", 0.05)
    velodrome.outbox.add(VIEWS, ["game:1"], wall_clock() + NEVER * 1000)
    chores = []
    looks = asleep(lambda: chores.append(None))
    before, until = looks.count(VIEWS), len(chores) + 10
    eventually(lambda: len(chores) > until)
    assert looks.count(VIEWS) == before
