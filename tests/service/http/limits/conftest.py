"""A world with something of every kind in it, for tests that go through all the routes."""

import socket
from types import SimpleNamespace

import pytest

from domain.catalogue import GAMES
from service.features.accounts import passwords
from service.outbound import webhooks
from service.outbound.attempt import Failure
from tests.support.client import ok, play, to_move
from tests.support.tournaments import Event


@pytest.fixture
def quick_passwords(monkeypatch):
    monkeypatch.setattr(passwords, "hashed", lambda password: f"quick:{password}")
    monkeypatch.setattr(passwords, "matches", lambda stored, given: stored == f"quick:{given}")


@pytest.fixture
def no_lookups(monkeypatch):
    """No webhook's host is ever looked up. Nothing calls one either, as long as no worker runs."""
    look_up, stopped = socket.getaddrinfo, []

    def unknown(*_, **__):
        raise Failure("unknown_host")

    def only_redis(host, port, *more, **options):
        if host != "127.0.0.1" or port is None:
            stopped.append(host)
            raise socket.gaierror
        return look_up(host, port, *more, **options)

    monkeypatch.setattr(webhooks, "check_url", unknown)
    monkeypatch.setattr(socket, "getaddrinfo", only_redis)
    yield
    assert not stopped


@pytest.fixture
def world(aiko, ben, sign_up, quick_passwords, no_lookups):
    """Aiko hosts the games and runs the tournaments. Ben plays in them."""
    chie = sign_up("Chie")
    running = [aiko.open_game(game=name, hot_seat=True) for name in GAMES]
    cup = Event(aiko, entrants=8)
    cup.play(1)
    cup.draw(2, publish=False)
    clock = {"initial": 600, "increment": 60, "cap": 600}
    format_ = {"type": "swiss", "rounds": 2, "table_size": 3}
    online = Event(aiko, format_, entrants=[aiko, ben, chie], play="online", clock=clock)
    online.draw(1)
    shared = aiko.open_game(ben)
    return SimpleNamespace(
        players=[aiko, ben, chie],
        games=[
            *(play(game, aiko, moves=2) for game in running),
            to_move(shared, aiko, ben).move(shared),
            aiko.open_game(seats=3),
            ben.resign(aiko.open_game(ben)),
        ],
        tournaments=[cup, online, Event(aiko, entrants=5)],
        season=ok(aiko.post("/seasons", {"name": "Year", "game": "spokes", "points": [3, 1]})),
    )
