"""Real Redis nodes on loopback: a cluster, or a primary and its replica."""

import subprocess
import time
from contextlib import ExitStack, contextmanager, suppress

from redis import Redis, RedisError

from tests.support.ports import spare_port
from workers.supervisor.redis_binary import redis_servers

SLOTS = 16_384
NODES = 3


def until(condition):
    patience = time.monotonic() + 60
    while time.monotonic() < patience:
        with suppress(RedisError):
            if condition():
                return
        time.sleep(0.05)
    raise AssertionError("Redis never got ready.")


@contextmanager
def node(folder, port, **settings):
    """Yields the process, and a client."""
    folder.mkdir()
    durable = {"appendonly": "yes", "appendfsync": "always", "save": "", "logfile": "redis.log"}
    settings = {"port": port, "bind": "127.0.0.1", "dir": folder} | durable | settings
    flags = [
        part
        for name, value in settings.items()
        for part in (f"--{name.replace('_', '-')}", str(value))
    ]
    with (
        subprocess.Popen([next(redis_servers()), *flags]) as process,
        Redis(port=port, host="127.0.0.1", retry=None) as client,
    ):

        def answers():
            assert process.poll() is None, f"Redis stopped:\n{(folder / 'redis.log').read_text()}"
            return client.ping()

        try:
            until(answers)
            yield process, client
        finally:
            process.kill()


@contextmanager
def cluster(folder):
    with ExitStack() as running:
        ports = [running.enter_context(spare_port()) for _ in range(2 * NODES)]
        clients = []
        for n in range(NODES):
            _, client = running.enter_context(
                node(
                    folder / str(n), ports[n], cluster_enabled="yes", cluster_port=ports[NODES + n]
                )
            )
            client.execute_command(
                "CLUSTER", "ADDSLOTSRANGE", n * SLOTS // NODES, (n + 1) * SLOTS // NODES - 1
            )
            client.execute_command("CLUSTER", "MEET", "127.0.0.1", ports[0], ports[NODES])
            clients.append(client)
        until(
            lambda: all(
                each.execute_command("CLUSTER INFO")["cluster_state"] == "ok" for each in clients
            )
        )
        yield f"redis://127.0.0.1:{ports[0]}"
