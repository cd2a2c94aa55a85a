"""Bots play on while the move is theirs, for a slice of time."""

from math import inf

import pytest

from service.eventstore.queues import BOTS, SEARCH
from service.features.games import commands
from service.features.games.fair_play import FairPlay
from service.features.games.store import Tables


@pytest.fixture
def job(background, monkeypatch):
    """Run one job, with a slice that no machine is too slow or too fast for."""

    def job(*games, seconds=inf, queue=BOTS):
        monkeypatch.setattr(commands, "SLICE_SECONDS", seconds)
        done = background.jobs[queue].run([Tables.stream(game["id"]) for game in games])
        return [each.again_at for each in done.values()]

    return job


def movers(player, game):
    """The seat of each command that was given since the game stood so."""
    events = player.read(game, "/events", after=game["version"])["events"]
    return [event["cause"]["seat"] for event in events if "cause" in event]


def test_one_job_makes_every_bots_move_each_as_its_own_command(aiko, job):
    game = aiko.open_game(seats=4, bots=["easy"] * 3)
    assert job(game) == [None]
    assert (movers(aiko, game), aiko.read(game)["waiting_for"]) == ([3, 2, 1], [0])


def test_with_the_slice_used_up_each_game_gets_one_move_and_is_due_again(aiko, job, clock):
    games = [aiko.open_game(seats=4, bots=["easy"] * 3) for _ in range(3)]
    assert job(*games, seconds=0) == [clock()] * 3
    assert [movers(aiko, game) for game in games] == [[3]] * 3


def test_a_slow_bot_is_left_to_its_own_crew(aiko, job):
    game = aiko.open_game(seats=4, bots=["easy", "medium", "easy"])
    assert (job(game), movers(aiko, game)) == ([None], [3])
    assert (job(game, queue=SEARCH), movers(aiko, game)) == ([None], [3, 2])


def test_fair_play_is_asked_before_each_move(aiko, job, clock, monkeypatch):
    game, guarded = aiko.open_game(seats=4, bots=["easy"] * 3), iter([False, True])
    monkeypatch.setattr(FairPlay, "guards", lambda *_: next(guarded))
    assert (job(game), movers(aiko, game)) == ([clock() + commands.LOOK_AGAIN], [3])


def test_a_move_lapses_if_the_game_ends_while_the_bot_thinks(aiko, job, monkeypatch):
    game, think = aiko.open_game(bots=["easy"]), commands.live_move

    def interrupted(*position):
        aiko.resign(game)
        return think(*position)

    monkeypatch.setattr(commands, "live_move", interrupted)
    assert (job(game), movers(aiko, game)) == ([None], [0])
