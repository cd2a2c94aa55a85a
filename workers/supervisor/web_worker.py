"""This gevent worker sends a command's answer in one piece, and drops stalled clients.

docs/hosts/performance.md says what the first is worth.
"""

from socket import socket
from typing import Any

import gevent
from gunicorn.workers.ggevent import GeventWorker

STALL_SECONDS = 30


class _Gathering:
    """This socket keeps back what `sendall` is given."""

    def __init__(self, line: socket) -> None:
        self._line, self.kept = line, list[bytes]()
        self.sendall = self.kept.append

    def __getattr__(self, name: str) -> Any:
        return getattr(self._line, name)


class WebWorker(GeventWorker):  # type: ignore[misc]
    def handle_request(self, listener: Any, request: Any, line: socket, address: Any) -> None:
        line.settimeout(STALL_SECONDS)
        try:
            self._answer(listener, request, line, address)
        except TimeoutError:
            raise StopIteration from None  # gunicorn then closes the connection quietly.
        line.settimeout(None)  # The wait for its next request has a limit of its own.

    def _answer(self, listener: Any, request: Any, line: socket, address: Any) -> None:
        """gunicorn sends head and body apart, which is two packets and wakes the client twice."""
        if request.method != "POST":  # It may be an event stream, which can't be kept back.
            super().handle_request(listener, request, line, address)
            return
        gathering = _Gathering(line)
        try:
            super().handle_request(listener, request, gathering, address)
        finally:
            gevent.sleep(0)  # Answers that are ready together then wake a proxy or a bot once.
            line.sendall(b"".join(gathering.kept))
