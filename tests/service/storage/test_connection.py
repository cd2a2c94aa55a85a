"""What Redis's errors mean, and what a connection does about them."""

import pytest
from redis import ReadOnlyError, RedisError

from service.settings import Settings
from service.storage import keys
from service.storage.batching import Batcher
from service.storage.connection import connect, is_outage
from tests.support.client import refusal
from tests.support.cluster import node, until
from tests.support.ports import spare_port
from workers.jobs import rq_queues

WRITES = {
    "plain": lambda client: client.set("key", 1),
    "script": lambda client: client.eval("redis.call('SET', 'key', 1)", 0),
    "pipeline": lambda client: client.pipeline(transaction=False).set("key", 1).execute(),
    "transaction": lambda client: client.pipeline().set("key", 1).execute(),
    "batch": lambda client: Batcher(client).many([("SET", "key", 1), ("PING",)]),
}


@pytest.fixture
def url(tmp_path):
    with spare_port() as port, node(tmp_path / "redis", port):
        yield f"redis://127.0.0.1:{port}"


@pytest.mark.parametrize(
    "trouble",
    ["CONFIG SET maxmemory 1", "CONFIG SET min-replicas-to-write 1", "ACL SETUSER default -set"],
)
def test_a_server_that_takes_no_writes_is_an_outage(trouble, url):
    client = connect(url)
    client.execute_command(*trouble.split())
    for name, write in WRITES.items():
        with pytest.raises(RedisError) as raised:
            write(client)
        assert is_outage(raised.value), name


@pytest.mark.parametrize(
    "open_client",
    [connect, lambda url: rq_queues(Settings(url))["views"].connection],
    ids=["store", "queue"],
)
def test_readonly_drops_every_pooled_connection(open_client, url):
    def connected():
        return {each["id"] for each in admin.client_list()}

    admin = connect(url)
    others, client = connected(), open_client(url)
    pool = client.connection_pool
    with spare_port() as nobody:
        admin.replicaof("127.0.0.1", nobody)
        for name, write in WRITES.items():
            busy, *idle = [pool.get_connection() for _ in range(4)]
            for each in idle:
                pool.release(each)
            pooled = connected() - others
            assert len(pooled) == 4

            with pytest.raises(ReadOnlyError) as raised:
                write(client)
            pool.release(busy)

            assert is_outage(raised.value), name
            until(lambda pooled=pooled: not pooled & connected())
        admin.replicaof("NO", "ONE")
    assert client.set("key", 1)


def test_a_command_that_redis_will_never_take_is_a_500(aiko, redis, app):
    game = aiko.open_game(hot_seat=True)
    redis.set(keys.log(f"game:{game['id']}"), "not a stream")
    answer = app.test_client().get(f"/api/v1/games/{game['id']}/events")
    assert (refusal(answer), answer.headers.get("Retry-After")) == ((500, "server_error"), None)
