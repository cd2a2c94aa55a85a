"""Marks become RQ jobs, which may be lost, repeated or fail without harm."""

from dataclasses import replace

from service.bootstrap import bootstrap
from service.eventstore.projector import Projector
from service.eventstore.queues import BOTS, VIEWS
from service.features.games.commands import GameCommands
from service.storage import keys
from tests.support.client import play, play_to_the_end
from tests.support.work import work_until_idle
from workers.dispatcher import Dispatcher
from workers.jobs import CREWS, rq_queues


def stream_of(game):
    return f"game:{game['id']}"


def viewed(redis, game):
    return int(redis.hget(keys.view(stream_of(game)), "version") or 0)


def turns(player, game):
    return len(player.read(game, "/history")["turns"])


def test_every_lane_has_one_crew(velodrome):
    assert sorted(queue for crew in CREWS.values() for queue in crew) == sorted(velodrome.jobs)


def test_a_burst_of_moves_in_many_games_costs_one_job(aiko, velodrome, redis, work):
    games = [play(aiko.open_game(hot_seat=True), aiko, moves=3) for _ in range(5)]
    assert Dispatcher(velodrome).dispatch([VIEWS]) == 1
    work()
    assert [viewed(redis, game) for game in games] == [game["version"] for game in games]
    assert redis.keys(keys.due("*", VIEWS)) == []


def test_a_lease_takes_no_more_than_it_has_room_for_and_nothing_that_is_not_due(velodrome):
    outbox, streams = velodrome.outbox, [f"game:{n}" for n in range(50)]
    outbox.add(VIEWS, streams, 100)
    outbox.add(VIEWS, ["game:later"], 101)
    leases = [outbox.lease(VIEWS, keys.TAGS, 100, 200, 20) for _ in range(4)]
    assert [len(lease) for lease in leases] == [20, 20, 10, 0]
    assert {stream for lease in leases for stream in lease} == set(streams)


def test_a_redis_url_may_ask_for_protocol_3(aiko, settings, redis, clock):
    game = aiko.open_game()
    asking = bootstrap(replace(settings, redis_url=f"{settings.redis_url}?protocol=3"), clock)
    work_until_idle(asking)
    assert viewed(redis, game) == game["version"]


def test_work_that_was_lost_is_taken_again_when_its_lease_runs_out(
    aiko, velodrome, redis, clock, work
):
    game = aiko.open_game()
    Dispatcher(velodrome).dispatch()
    rq_queues(velodrome.settings)[VIEWS].empty()
    clock.advance(seconds=velodrome.jobs[VIEWS].lease_seconds - 1)
    work()
    assert viewed(redis, game) == 0
    clock.advance(seconds=1)
    work()
    assert viewed(redis, game) == game["version"]


def test_a_move_that_arrives_while_a_job_runs_stays_in_the_outbox(aiko, velodrome, redis, work):
    game = aiko.open_game(hot_seat=True)
    done = velodrome[Projector].update([stream_of(game)])
    game = aiko.move(game)
    velodrome.outbox.settle(VIEWS, done, velodrome.now())
    work()
    assert viewed(redis, game) == game["version"]


def test_a_bot_moves_once_however_often_it_is_prompted(aiko, velodrome, work):
    game = aiko.open_game(bots=["easy"])
    assert game["waiting_for"] == [1]
    for _ in range(5):
        rq_queues(velodrome.settings)[BOTS].enqueue(
            "workers.worker.perform", BOTS, [stream_of(game)]
        )
    work()
    assert (turns(aiko, game), aiko.read(game)["waiting_for"]) == (1, [0])


def test_a_bot_that_is_overtaken_while_it_thinks_does_not_move(aiko, velodrome, start, monkeypatch):
    monkeypatch.setattr("service.features.games.commands.SLICE_SECONDS", 0)
    game = aiko.open_game(seats=3, bots=["easy", "easy"])
    sit = velodrome[GameCommands].handle

    def overtaken(*args, **version):
        start().jobs[BOTS].run([stream_of(game)])
        return sit(*args, **version)

    monkeypatch.setattr(velodrome[GameCommands], "handle", overtaken)
    velodrome.jobs[BOTS].run([stream_of(game)])
    assert turns(aiko, game) == 1


def test_a_game_against_a_bot_is_played_to_its_end(aiko, work):
    game = play_to_the_end(aiko.open_game(bots=["easy"]), aiko, work=work)
    assert game["status"] == "finished"
    assert {turn["seat"] for turn in aiko.read(game, "/history")["turns"]} >= {0, 1}


def test_a_failing_job_holds_up_no_other_game_and_is_tried_ever_less_often(
    aiko, redis, clock, work, caplog
):
    broken, *others = (aiko.open_game(bots=["easy"]) for _ in range(4))
    log = keys.log(stream_of(broken))
    whole = redis.dump(log)
    redis.xadd(log, {"type": "unheard_of", "v": 1, "at": 0, "data": "{}", "cause": ""})

    work(may_fail=True)
    for game in others:
        assert turns(aiko, game) == 1
        assert viewed(redis, game) == aiko.read(game)["version"]
    for _ in range(4):
        clock.advance(seconds=1)
        work(VIEWS, may_fail=True)
    assert caplog.text.count(f"The views job for {stream_of(broken)} failed") == 2

    redis.restore(log, 0, whole, replace=True)
    clock.advance(seconds=1)
    work()
    assert turns(aiko, broken) == 1
    assert redis.keys(keys.failures("*")) == []
