"""A webhook receiver and a mail server, both real and on loopback."""

import json
import socket
from email import message_from_bytes, policy
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest
from aiosmtpd.controller import Controller

from service.settings import Settings
from tests.support.client import ok


class Receiver(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        self.server.requests.append((self.headers, body))
        self.server.before_answering(self)
        self.send_response(self.server.status)
        self.send_header("Location", "/elsewhere")
        self.end_headers()

    do_GET = do_POST

    def log_message(self, *_):
        pass


class Hook(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Receiver)
        self.url = f"http://127.0.0.1:{self.server_port}/hook"
        self.requests, self.status, self.before_answering = [], 204, lambda _: None

    def handle_error(self, *_):
        """A sender that hangs up is expected."""

    def notices(self):
        return [json.loads(body) for _, body in self.requests]

    def kinds(self):
        return [notice["kind"] for notice in self.notices()]


class Inbox(list):
    async def handle_DATA(self, server, session, envelope):
        self.raw = envelope.content
        self.append(message_from_bytes(envelope.content, policy=policy.default))
        return "250 OK"


@pytest.fixture
def hook():
    with Hook() as server:
        Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def mail_server():
    started = []

    def start(**options):
        with socket.create_server(("127.0.0.1", 0)) as free:
            port = free.getsockname()[1]
        inbox = Inbox()
        inbox.address = f"127.0.0.1:{port}"
        started.append(Controller(inbox, "127.0.0.1", port, server_hostname="test", **options))
        started[-1].start()
        return inbox

    yield start
    for server in started:
        server.stop()


@pytest.fixture
def settings(redis, redis_url):
    return Settings(redis_url, rate_limits=False, private_webhooks=True)


@pytest.fixture
def save():
    return lambda player, **changes: ok(player.send("PATCH", "/me/notices", changes))
