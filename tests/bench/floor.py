"""The floor: a bare Flask route that makes one append, on the same server and the same Redis."""

import socket
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

from service.settings import Settings
from workers.supervisor.web_server import WebServer


class _Floor(WebServer):
    def load_config(self):
        super().load_config()
        self.cfg.set("post_worker_init", lambda _worker: None)  # it has no event streams to end

    def load(self):
        from flask import Flask, request  # noqa: PLC0415 - after gevent's patches
        from redis import Redis  # noqa: PLC0415

        flask, redis = Flask(__name__), Redis.from_url(self._settings.redis_url, protocol=2)

        @flask.post("/<name>")
        def append(name):
            return {"id": redis.xadd(f"floor:{name}", {"data": request.get_data()}).decode()}

        return flask


@contextmanager
def floor(redis_url, processes):
    """Yields its port and process id."""
    with socket.create_server(("127.0.0.1", 0), backlog=2048) as listener:
        arguments = redis_url, str(listener.fileno()), str(processes)
        with subprocess.Popen(
            [sys.executable, "-m", __name__, *arguments],
            pass_fds=[listener.fileno()],
            cwd=Path(__file__).parents[2],
        ) as server:
            try:
                yield listener.getsockname()[1], server.pid
            finally:
                server.terminate()


if __name__ == "__main__":
    _Floor(Settings(sys.argv[1]), *map(int, sys.argv[2:])).run()
