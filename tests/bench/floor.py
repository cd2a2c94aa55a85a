"""The floor: a bare Flask route that makes one append, on the same server and the same Redis."""

import os
import socket
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

from flask import Flask, request
from redis import Redis


def app():
    flask, redis = Flask(__name__), Redis.from_url(os.environ["FLOOR_REDIS"], protocol=2)

    @flask.post("/<name>")
    def append(name):
        return {"id": redis.xadd(f"floor:{name}", {"data": request.get_data()}).decode()}

    return flask


@contextmanager
def floor(redis_url, processes):
    """Yields its port and process id."""
    with socket.create_server(("127.0.0.1", 0), backlog=2048) as listener:
        command = [sys.executable, "-m", "gunicorn", "tests.bench.floor:app()"]
        command += ["-k", "workers.hosting.web_worker.WebWorker", "-w", str(processes)]
        command += ["-b", f"fd://{listener.fileno()}", "--log-level", "warning"]
        command += ["--no-control-socket", "--keep-alive", "75"]
        environment = os.environ | {"FLOOR_REDIS": redis_url}
        with subprocess.Popen(
            command, env=environment, pass_fds=[listener.fileno()], cwd=Path(__file__).parents[2]
        ) as server:
            try:
                yield listener.getsockname()[1], server.pid
            finally:
                server.terminate()
