"""Ports for servers that must be told their port, and can't be handed a socket."""

import random
import socket
from contextlib import contextmanager

# Below what the kernel hands out, so that no connection takes one before its server starts.
_UNASSIGNED = range(20_000, 30_000)


@contextmanager
def spare_port():
    """Holding the same number in UDP keeps it from the tests in other processes."""
    for port in random.sample(_UNASSIGNED, 100):
        with socket.socket(type=socket.SOCK_DGRAM) as claim:
            try:
                claim.bind(("127.0.0.1", port))
                socket.create_server(("127.0.0.1", port)).close()
            except OSError:
                continue
            yield port
            return
    raise AssertionError("No port is free.")
