"""A client that retries with its idempotency key, and writes down every answer."""

import json
import secrets
import socket
import time
from contextlib import suppress
from queue import Empty, SimpleQueue
from threading import Event
from typing import NamedTuple

import httpx

from tests.faults.victim import PATIENCE_SECONDS


class Answer(NamedTuple):
    stream: str
    player: str
    key: str
    version: int | None  # a tournament's answers name none
    command: dict | None


class Line:
    """What all the clients share."""

    def __init__(self, victim):
        self._port = victim.port
        self.http = httpx.Client(base_url=f"{victim.url}/api/v1", trust_env=False, timeout=20)
        self.answers, self.retries = [], 0
        self.cuts = SimpleQueue()  # each is an Event, set once a connection has been dropped
        self.closed = Event()

    def sign_up(self):
        name = f"Rider {secrets.token_hex(6)}"
        return self.http.post("/players", json={"name": name}).raise_for_status().json()

    def get(self, path, player=None):
        return self._insist("GET", path, _as(player) if player else {}).raise_for_status().json()

    def find(self, path):
        response = self._insist("GET", path, {})
        return None if response.status_code == 404 else response.raise_for_status().json()

    def post(self, player, path, body):
        """The answer, or None if the game had moved on."""
        key = secrets.token_hex(8)
        headers = _as(player) | {"Idempotency-Key": key}
        with suppress(Empty):
            self._cut(self.cuts.get_nowait(), path, headers, body)
        response = self._insist("POST", path, headers, body)
        if response.status_code == 409 and response.json()["code"] == "stale_version":
            return None
        assert response.is_success, f"{path} {body}: {response.text}"
        answer, (kind, *rest) = response.json(), path[1:].split("/")
        stream = f"{kind.removesuffix('s')}:{rest[0] if rest else answer['id']}"
        version = answer["version"] if kind == "games" else None
        self.answers.append(Answer(stream, player["id"], key, version, body.get("command")))
        return answer

    def send(self, player, method, path, body):
        """Like post, but its answer is not written down."""
        headers = _as(player) | {"Idempotency-Key": secrets.token_hex(8)}
        response = self._insist(method, path, headers, body).raise_for_status()
        return response.json() if response.content else None

    def _insist(self, method, path, headers, body=None):
        deadline = time.monotonic() + PATIENCE_SECONDS
        while time.monotonic() < deadline and not self.closed.is_set():
            with suppress(httpx.TransportError):
                response = self.http.request(method, path, headers=headers, json=body)
                if response.status_code != 503:
                    return response
            self.retries += 1
            time.sleep(0.1)
        raise AssertionError(f"No answer to {method} {path}.")

    def _cut(self, cut, path, headers, body):
        """Send a request, and hang up once it is stored, without passing the answer on."""
        sent = json.dumps(body)
        more = {"Host": "127.0.0.1", "Content-Type": "application/json"}
        lines = [f"{k}: {v}" for k, v in (headers | more | {"Content-Length": len(sent)}).items()]
        request = "\r\n".join([f"POST /api/v1{path} HTTP/1.1", *lines, "", sent])
        with suppress(OSError), socket.create_connection(("127.0.0.1", self._port), 20) as wire:
            wire.sendall(request.encode())
            if wire.recv(10, socket.MSG_PEEK) == b"HTTP/1.1 2":
                cut.set()
        if not cut.is_set():
            self.cuts.put(cut)  # nothing is known to be stored, so it doesn't count


def _as(player):
    return {"Authorization": f"Bearer {player['token']}"}
