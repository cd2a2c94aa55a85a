"""The processes that make up a server."""

import errno
import os
import socket
import sys
import time
from collections.abc import Iterable
from http.client import HTTPConnection, HTTPException

from service.settings import PREFIX, CannotStart, Settings
from workers.jobs.catalogue import WORKER_POOLS
from workers.supervisor.children import Child
from workers.supervisor.listeners import BACKLOG


def web(settings: Settings, listener: socket.socket, processes: int) -> Child:
    return _child(
        settings, "web", str(listener.fileno()), str(processes), files=[listener.fileno()]
    )


def workers(settings: Settings, pools: Iterable[str] = WORKER_POOLS) -> list[Child]:
    return [
        _child(settings, "dispatcher"),
        *(_child(settings, pool, *WORKER_POOLS[pool]) for pool in pools),
    ]


def listen(host: str, port: int) -> socket.socket:
    """The parent holds the port, so that a restarting web server refuses no connection."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    patience = time.monotonic() + 1  # the children of a killed server take a moment to go
    while True:
        try:
            return socket.create_server((host, port), family=family, backlog=BACKLOG)
        except OSError as error:
            if error.errno != errno.EADDRINUSE:
                reason = (
                    os.strerror(error.errno) if error.errno and error.errno > 0 else "no such host"
                )
                raise CannotStart(f"Can't listen on {host} port {port}: {reason}.") from None
            if time.monotonic() > patience:
                raise CannotStart(f"Port {port} is in use. Choose another with --port.") from None
            time.sleep(0.1)


def local_address(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)  # noqa: S104
    return f"[{host}]:{port}" if ":" in host else f"{host}:{port}"


def is_healthy(address: str) -> bool:
    connection = HTTPConnection(address, timeout=1)
    try:
        connection.request("GET", "/healthz")
        return connection.getresponse().status == 200
    except (OSError, HTTPException):
        return False
    finally:
        connection.close()


def _child(settings: Settings, name: str, *arguments: str, files: Iterable[int] = ()) -> Child:
    # -P keeps a folder called `workers`, in whichever folder we were started, off the path.
    command = [sys.executable, "-P", "-m", "workers.supervisor.child", name, *arguments]
    given = {PREFIX + key.upper(): str(value) for key, value in vars(settings).items()}
    return Child(name, command, os.environ | given, list(files))
