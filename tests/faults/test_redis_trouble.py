"""One server meets each trouble with its Redis in turn, and is never restarted."""

import os
import resource
import secrets
import signal
from contextlib import contextmanager

from redis import Redis

from tests.faults.harness import lose_the_queue
from tests.faults.victim import Victim, on_linux, wait_for
from tests.support.remote import get, move, my_turn, new_race, player_at, velodrome

pytestmark = on_linux


def racing_a_bot(api):
    """A race with both bikes placed, and my turn."""
    return my_turn(api, move(api, my_turn(api, new_race(api, bots=["easy"]))))


@contextmanager
def stopped(pid):
    os.kill(pid, signal.SIGSTOP)
    try:
        yield
    finally:
        os.kill(pid, signal.SIGCONT)


def frozen(victim):
    return stopped(*victim.processes("redis"))


@contextmanager
def away(victim):
    with stopped(victim.server.process.pid):  # or it would bring Redis back at once
        victim.kill(*victim.processes("redis"))
        yield


@contextmanager
def out_of_memory(victim):
    with Redis.from_url(victim.redis_url) as redis:
        redis.config_set("maxmemory", 1)
        yield
        redis.config_set("maxmemory", 0)


@contextmanager
def out_of_disk(victim):
    """No file may grow past the size of Redis's log of writes, plus a part of one more write."""
    serve, limit = victim.server.process.pid, resource.RLIMIT_FSIZE
    [log] = victim.folder.glob("appendonlydir/*.incr.aof")
    roomy, [first] = resource.prlimit(serve, limit), victim.processes("redis")
    for pid in (serve, first):  # each Redis that `serve` starts inherits its limit
        resource.prlimit(pid, limit, (log.stat().st_size + 10, roomy[1]))
    wait_for("Redis to die of it", lambda: first not in victim.processes("redis"))
    yield
    resource.prlimit(serve, limit, roomy)


def test_a_move_gets_a_503_while_redis_is_in_trouble_and_is_stored_once_afterwards(tmp_path):
    with Victim(tmp_path) as victim, player_at(victim) as api:
        web = victim.processes("web")
        for trouble in (away, frozen, out_of_memory, out_of_disk):
            game = racing_a_bot(api)
            path, key = f"/games/{game['id']}", {"Idempotency-Key": secrets.token_hex(8)}
            command = get(api, f"{path}/choices")["choices"][0]["command"]
            body = {"expected_version": game["version"], "command": command}

            def send(path=path, body=body, key=key):
                return api.post(f"{path}/commands", json=body, headers=key)

            with trouble(victim):
                refused = send()
                assert (trouble, refused.status_code) == (trouble, 503)
                assert refused.json()["code"] == "storage_unavailable"
                assert refused.headers["Retry-After"]
                assert api.get(f"{victim.url}/healthz").status_code == 503
                if trouble is out_of_memory:
                    assert get(api, path) == game

            wait_for("recovery", lambda: api.get(f"{victim.url}/healthz").is_success)
            answer = wait_for("the move", lambda: (sent := send()).is_success and sent.json())
            wait_for("the bot", lambda p=path: get(api, p)["your_turn"])
            events = get(api, f"{path}/events?after={game['version']}")["events"]
            seats = [event["cause"]["seat"] for event in events if "cause" in event]
            assert (trouble, seats) == (trouble, [0, 1])
            assert send().json()["version"] == answer["version"]

        assert victim.processes("web") == web
        assert velodrome("verify", "--data-dir", tmp_path).returncode == 0


def test_a_bot_moves_although_its_job_was_lost_with_the_whole_queue(tmp_path):
    with Victim(tmp_path) as victim, player_at(victim) as api:
        game = racing_a_bot(api)
        with Redis.from_url(victim.redis_url) as redis, stopped(victim.server.process.pid):
            victim.kill(*victim.processes("worker"))
            answered = move(api, game)
            wait_for("the bot's job", lambda: redis.llen("rq:queue:velodrome-bots"))
            lose_the_queue(victim.redis_url)

        assert my_turn(api, game)["version"] > answered["version"]
