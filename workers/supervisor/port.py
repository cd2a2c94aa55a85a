"""Open the port that the server listens on."""

import errno
import os
import socket
import time
from contextlib import closing, suppress
from http.client import HTTPConnection, HTTPException

from service.settings import CannotStart
from workers.supervisor.listeners import BACKLOG


def listen(host: str, port: int) -> socket.socket:
    """The parent holds the port, so that a restarting web server refuses no connection."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    patience = time.monotonic() + 1  # The children of a killed server take a moment to go.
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
