"""A real mail server, on loopback."""

import socket
from email import message_from_bytes, policy

import pytest
from aiosmtpd.controller import Controller

from service.settings import Settings
from tests.support.client import ok


class Inbox(list):
    async def handle_DATA(self, server, session, envelope):
        self.raw = envelope.content
        self.append(message_from_bytes(envelope.content, policy=policy.default))
        return "250 OK"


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
