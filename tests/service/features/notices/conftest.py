"""A real mail server, on loopback."""

from contextlib import ExitStack
from email import message_from_bytes, policy

import pytest
from aiosmtpd.controller import Controller

from service.settings import Settings
from tests.support.client import ok
from tests.support.ports import spare_port


class Inbox(list):
    async def handle_DATA(self, server, session, envelope):
        self.raw = envelope.content
        self.append(message_from_bytes(envelope.content, policy=policy.default))
        return "250 OK"


@pytest.fixture
def mail_server():
    with ExitStack() as started:

        def start(**options):
            inbox, port = Inbox(), started.enter_context(spare_port())
            inbox.address = f"127.0.0.1:{port}"
            server = Controller(inbox, "127.0.0.1", port, server_hostname="test", **options)
            server.start()
            started.callback(server.stop)
            return inbox

        yield start


@pytest.fixture
def settings(redis, redis_url):
    return Settings(redis_url, rate_limits=False, private_webhooks=True)


@pytest.fixture
def save():
    return lambda player, **changes: ok(player.send("PATCH", "/me/notices", changes))
