"""Several seats move at the same time, each on its own clock."""

import pytest

from tests.service.features.games.test_secrets import bid
from tests.service.features.live.test_my_stream import listen  # noqa: F401
from tests.support.client import ok, refusal

CLOCK = {"initial": 1000, "increment": 100, "cap": 2000}


@pytest.fixture
def chie(sign_up):
    return sign_up("Chie")


@pytest.fixture
def game(aiko, ben, chie):
    return aiko.open_game(ben, chie, game="goofspiel", clock=CLOCK)


def test_they_move_in_any_order_from_one_version(game, aiko, ben, chie):
    assert game["waiting_for"] == [0, 1, 2]
    assert bid(chie, game, 1)["waiting_for"] == [0, 1]
    assert bid(aiko, game, 2)["waiting_for"] == [1]
    after = bid(ben, game, 3)
    assert after["waiting_for"] == [0, 1, 2]
    assert after["position"]["scores"] == [0, game["position"]["state"]["prize"], 0]


def test_a_version_from_before_my_own_move_or_an_earlier_round_is_stale(game, aiko, ben, chie):
    def is_stale(player, seen):
        body = {"expected_version": seen["version"], "command": {"type": "bid", "card": 9}}
        return refusal(player.submit(game, body)) == (409, "stale_version")

    after_mine = bid(aiko, game, 1)
    assert is_stale(aiko, game)  # as from a second tab
    bid(ben, game, 2)
    latest = bid(chie, game, 3)
    assert is_stale(aiko, after_mine)
    assert is_stale(chie, game)
    assert is_stale(ben, {"version": latest["version"] + 1})
    ok(aiko.says(game, "resign"))
    assert is_stale(ben, latest)


def test_each_has_its_own_clock_and_stand_in(game, aiko, ben, chie, clock, work):
    clock.advance(seconds=300)
    bid(aiko, game, 1)
    clock.advance(seconds=200)
    now = bid(ben, game, 2)
    assert now["clock"]["left"] == [800, 600, 500]
    assert [bool(each) for each in now["clock"]["deadlines"]] == [False, False, True]

    clock.advance(seconds=501)
    work()
    now = aiko.read(game)
    assert [seat["bot"] for seat in now["seats"]] == [None, None, "easy"]
    assert now["waiting_for"] == [0, 1]  # The stand-in has bid for the next prize already.
    assert now["clock"]["left"][:2] == [800, 600]


def test_all_who_run_out_at_once_are_timed_out(aiko, ben, chie, clock, work):
    game = aiko.open_game(ben, chie, game="goofspiel", clock=CLOCK | {"on_timeout": "forfeit"})
    bid(ben, game, 1)
    for _ in range(2):
        clock.advance(seconds=1001)
        work("clocks")
    assert aiko.read(game)["result"]["winners"] == [1]


def test_no_bot_waits_behind_a_person_or_another_level(aiko, work):
    game = aiko.open_game(
        game="goofspiel", seats=4, options={"cards": 3}, bots=["hard", "easy", "medium"]
    )
    work("bots")
    assert aiko.read(game)["waiting_for"] == [0, 1, 3]
    work("search")
    assert aiko.read(game)["waiting_for"] == [0]


def test_my_stream_calls_me_once_for_each_round(game, aiko, ben, chie, listen, work, clock):  # noqa: F811
    work()
    stream = listen(chie)
    stream.until("your_turn")
    clock.advance(seconds=1)
    bid(aiko, game, 1)
    work()
    other = ben.open_game(game="hex", challenge=[chie.id])
    work()
    assert stream.until("challenged") == ["challenged"]

    ok(chie.post(f"/games/{other['id']}/decline"))
    clock.advance(seconds=1)
    bid(ben, game, 1)
    version = bid(chie, game, 1)["version"]
    work()
    stream.until("your_turn")
    assert stream.last["version"] == version
