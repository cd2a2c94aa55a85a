import json
from contextlib import ExitStack, closing

import pytest

from service.storage.signals import Signals
from tests.support.client import ok, play, to_move
from tests.support.remote import eventually
from tests.support.tournaments import SWISS, Event


class Listener:
    def __init__(self, response):
        self.chunks, self.heard = iter(response.response), []
        next(self.chunks)
        self._read()

    def _read(self):
        lines = next(self.chunks).splitlines()
        self.heard += [json.loads(line[5:]) for line in lines if line.startswith(b"data:")]

    def until(self, kind):
        """The types of all that it says, up to this one."""
        eventually(lambda: kind in self.types() or self._read())
        said, self.last, self.heard = self.types(), self.heard[-1], []
        return said

    def types(self):
        return [each["type"] for each in self.heard]


@pytest.fixture
def listen(monkeypatch):
    monkeypatch.setattr("service.storage.signals.HEARTBEAT_SECONDS", 0.05)
    with ExitStack() as streams:
        yield lambda who: Listener(streams.enter_context(closing(who.get("/me/stream"))))


def test_it_follows_a_game_from_the_challenge_to_the_end(aiko, ben, listen, work):
    stream = listen(ben)
    game = aiko.open_game(game="spokes", challenge=[ben.id])
    work()
    assert stream.until("challenged") == ["challenged"]
    assert stream.last["game"] == game["id"]

    game = ok(ben.post(f"/games/{game['id']}/join"))
    while to_move(game, aiko, ben) is aiko:
        game = aiko.move(game)
    work()
    assert stream.until("your_turn") == ["game_started", "your_turn"]
    assert stream.last["version"] == game["version"]
    aiko.resign(game)
    work()
    assert stream.until("game_over") == ["game_over"]


def test_it_opens_with_all_that_waits_and_nothing_that_is_over(aiko, ben, clock, listen, work):
    ben.resign(aiko.open_game(ben))
    aiko.open_game(challenge=[ben.id])
    ben.open_game(game="spokes", options={"mode": "solo"})
    work()
    clock.advance(minutes=1)
    assert sorted(listen(ben).types()) == ["challenged", "your_turn"]


def test_a_turn_that_is_given_back_is_told_again(aiko, ben, listen, work):
    game = play(aiko.open_game(ben, game="spokes"), aiko, ben, moves=2)
    other = to_move(game, aiko, ben)
    asker = ben if other is aiko else aiko
    work()
    stream = listen(asker)
    ok(asker.says(game, "request_takeback"))
    work()
    game = ok(other.says(game, "agree_takeback"))
    work()
    stream.until("your_turn")
    assert stream.last["version"] == game["version"]


def test_it_tells_of_a_round_only_once_that_is_published(aiko, ben, sign_up, listen, work):
    cup = Event(aiko, SWISS | {"table_size": 2}, entrants=[ben, sign_up("Chie")])
    stream = listen(ben)
    cup.draw(1, publish=False)
    aiko.open_game(challenge=[ben.id])
    work()
    assert stream.until("challenged") == ["challenged"]
    ok(cup.ask("POST", "/rounds/1/publish"))
    work()
    assert stream.until("round_published") == ["round_published"]
    assert stream.last == {"type": "round_published", "tournament": cup.created["id"], "round": 1}


def test_it_ends_with_its_token(aiko, ben, listen, work):
    bot = ben.scoped("play")
    stream = listen(bot)
    ok(bot.delete("/sign-ins/current"))
    aiko.open_game(challenge=[ben.id])
    work()
    assert not any(b"data:" in chunk for chunk in stream.chunks)


def test_a_move_wakes_only_its_own_players(aiko, ben, sign_up, listen, work, monkeypatch):
    chie, game = sign_up("Chie"), aiko.open_game(ben, game="spokes")
    work()
    mover = to_move(game, aiko, ben)
    theirs, hers = listen(ben if mover is aiko else aiko), listen(chie)
    mover.open_game(challenge=[chie.id])
    work()
    hers.until("challenged")  # so the subscription, which wakes everybody once, is made

    woken = []
    wake = Signals._wake
    monkeypatch.setattr(
        Signals,
        "_wake",
        lambda self, *names, **more: (woken.extend(names), wake(self, *names, **more)),
    )
    mover.move(game)
    work()
    theirs.until("your_turn")
    assert {each.id for each in (aiko, ben, chie) if each.id in str(woken)} == {aiko.id, ben.id}
