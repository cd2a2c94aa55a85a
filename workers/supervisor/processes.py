"""The processes that make up a server."""

import errno
import os
import socket
import sys
import time
from collections.abc import Iterable
from contextlib import closing, suppress
from dataclasses import astuple
from http.client import HTTPConnection, HTTPException

from service.features.backup.schedule import Schedule
from service.settings import PREFIX, CannotStart, Settings
from workers.jobs import WORKER_POOLS
from workers.supervisor.children import Child
from workers.supervisor.listeners import BACKLOG


def web(settings: Settings, listener: socket.socket, processes: int) -> Child:
    file = listener.fileno()
    return _child(settings, "web", str(file), str(processes), files=[file])


def workers(settings: Settings, pools: Iterable[str] = WORKER_POOLS) -> list[Child]:
    working = [_child(settings, pool, *WORKER_POOLS[pool]) for pool in pools]
    return [_child(settings, "dispatcher"), *working]


def backups(settings: Settings, schedule: Schedule) -> Child:
    return _child(settings, "backups", *map(str, astuple(schedule)))


def cores() -> int:
    """Those that this process may use."""
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def listen(host: str, port: int) -> socket.socket:
    """The parent holds the port, so that a restarting web server refuses no connection."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    patience = time.monotonic() + 1  # the children of a killed server take a moment to go
    while True:
        try:
            return socket.create_server((host, port), family=family, backlog=BACKLOG)
        except OSError as error:
            if error.errno != errno.EADDRINUSE:
                code = error.errno or 0
                reason = os.strerror(code) if code > 0 else "no such host"
                raise CannotStart(f"Can't listen on {host} port {port}: {reason}.") from None
            if time.monotonic() > patience:
                raise CannotStart(f"Port {port} is in use. Choose another with --port.") from None
            time.sleep(0.1)


def local_address(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)  # noqa: S104
    return f"[{host}]:{port}" if ":" in host else f"{host}:{port}"


def is_healthy(address: str) -> bool:
    with suppress(OSError, HTTPException), closing(HTTPConnection(address, timeout=1)) as http:
        http.request("GET", "/healthz")
        return http.getresponse().status == 200
    return False


def _child(settings: Settings, name: str, *arguments: str, files: Iterable[int] = ()) -> Child:
    # -P keeps a folder called `workers`, in whichever folder we were started, off the path.
    command = [sys.executable, "-P", "-m", "workers.supervisor.child", name, *arguments]
    given = {PREFIX + key.upper(): str(value) for key, value in vars(settings).items()}
    return Child(name, command, os.environ | given, list(files))
