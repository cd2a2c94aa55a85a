"""Each web process has a listening socket, so that the kernel deals connections out evenly.

On one shared socket, whichever process wakes first takes a whole burst, and keeps it for good.
"""

import socket
import sys
from typing import Any

BACKLOG = 2048


def one_each(listener: int, processes: int) -> list[int]:
    """Return the given socket, and more on its port. Only Linux deals connections among them."""
    if processes == 1 or sys.platform != "linux":
        return [listener]
    first = socket.socket(fileno=listener)
    # Only now that it is bound, so that a second server still finds the port in use.
    first.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEPORT, True)
    more = [
        socket.create_server(
            first.getsockname(), family=first.family, backlog=BACKLOG, reuse_port=True
        )
        for _ in range(processes - 1)
    ]
    return [each.detach() for each in (first, *more)]


def hand_over(server: Any, worker: Any) -> None:
    """A process that replaces a dead one gets its socket, and the connections that wait there."""
    taken = [each.sockets[0] for each in server.WORKERS.values()]
    worker.sockets = [min(server.LISTENERS, key=taken.count)]
