"""Past one process, and past one Redis."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import replace

import httpx

from service.app import create_app
from service.storage.connection import connect
from tests.support.client import Client, ok, refusal
from tests.support.cluster import node, until
from tests.support.ports import spare_port
from tests.support.server import ready, running


def test_two_web_servers_and_two_workers_share_a_cluster(cluster_url, single_url):
    for url in (cluster_url, single_url):
        connect(url).flushall()
    store = ("--redis-url", cluster_url)
    crews = ("--queue-url", single_url, "--crew", "views", "--crew", "bots")
    with ExitStack() as stack:
        webs = [stack.enter_context(running("web", "--port", 0, *store)) for _ in range(2)]
        for _ in range(2):
            stack.enter_context(running("worker", *store, *crews))
        one, other = (
            stack.enter_context(
                httpx.Client(base_url=f"{ready(web).url}/api/v1", trust_env=False, timeout=30)
            )
            for web in webs
        )
        token = one.post("/players", json={"name": "Aiko"}).json()["token"]
        one.headers["Authorization"] = other.headers["Authorization"] = f"Bearer {token}"
        game = one.post("/games", json={"game": "spokes", "seats": 3, "bots": ["easy"] * 2}).json()
        path = f"/games/{game['id']}"

        with other.stream("GET", f"{path}/stream") as stream:
            ids = (int(line[4:]) for line in stream.iter_lines() if line.startswith("id: "))
            until(lambda: one.get(path).json()["your_turn"])
            choices = one.get(f"{path}/choices").json()
            move = {
                "expected_version": choices["version"],
                "command": choices["choices"][0]["command"],
            }
            with ThreadPoolExecutor() as pool:
                answers = list(
                    pool.map(lambda web: web.post(f"{path}/commands", json=move), [one, other] * 3)
                )
            last = choices["version"] + 1
            assert [next(ids) for _ in range(last)] == list(range(1, last + 1))

        assert sorted(answer.status_code for answer in answers) == [200] + [409] * 5
        until(
            lambda: [each["version"] for each in other.get("/me/games").json()["games"]] == [last]
        )
        events = other.get(f"{path}/events").json()["events"]
        assert [event["data"]["bike"] for event in events if event["type"] == "bike_placed"] == [
            2,
            1,
            0,
        ]


def test_the_queue_cannot_be_on_a_cluster(cluster_url):
    with running("worker", "--redis-url", cluster_url) as worker:
        assert worker.process.wait(60) == 1
        assert (
            worker.output
            == "Error: RQ can't use a Redis Cluster. Give a single Redis as --queue-url.\n"
        )


def test_a_move_is_answered_only_once_a_replica_has_it(tmp_path, settings, start):
    with (
        spare_port() as first,
        spare_port() as second,
        node(tmp_path / "primary", first, repl_diskless_sync_delay=0) as (primary, _),
        node(tmp_path / "replica", second) as (_, replica),
    ):
        urls = [f"redis://127.0.0.1:{port}" for port in (first, second)]
        careless = create_app(start(replace(settings, redis_url=urls[0])))
        aiko = Client(careless).sign_up("Aiko")
        game = aiko.open_game(hot_seat=True)
        move = aiko.legal_move(game)
        aiko = aiko.through(
            create_app(start(replace(settings, redis_url=urls[0], wait_replicas=1)))
        )
        assert refusal(aiko.submit(game, move, key="k")) == (503, "storage_unavailable")

        replica.replicaof("127.0.0.1", first)
        until(lambda: aiko.submit(game, move, key="k").status_code == 200)
        moved = aiko.move(game)
        primary.kill()
        replica.replicaof("NO", "ONE")

        promoted = aiko.through(create_app(start(replace(settings, redis_url=urls[1]))))
        assert promoted.read(game) == moved
        assert ok(promoted.submit(game, move, key="k"))["version"] == game["version"] + 1
