"""Several seats move at the same time, each on its own clock."""

import pytest

from domain.catalogue import GAMES
from domain.table.commands import read_command
from domain.table.compound import BotMove
from service.features.games.commands import GameCommands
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


FORFEIT = {"game": "goofspiel", "clock": CLOCK | {"on_timeout": "forfeit"}}


@pytest.mark.parametrize(("seats", "places", "winners"), [(2, [1, 1], []), (3, [2, 2, 1], [2])])
def test_those_who_run_out_together_share_a_place(
    aiko, ben, chie, clock, work, seats, places, winners
):
    game = aiko.open_game(*[ben, chie][: seats - 1], **FORFEIT)
    if seats == 3:
        bid(chie, game, 1)
    clock.advance(seconds=1001)
    work("clocks")
    result = aiko.read(game)["result"]
    assert (result["places"], result["winners"]) == (places, winners)
    assert ok(aiko.post("/games/import", aiko.read(game, "/export")))["imported"] == "verified"


def test_whoever_ran_out_first_loses_however_late_it_is_noticed(aiko, ben, clock, work):
    game = aiko.open_game(ben, **FORFEIT)
    bid(aiko, game, 1)
    clock.advance(seconds=2)
    bid(ben, game, 2)
    clock.advance(seconds=2000)
    work("clocks")
    assert aiko.read(game)["result"]["places"] == [1, 2]


def test_a_bots_move_stands_though_a_person_moved_while_it_thought(aiko, ben, velodrome):
    game = ok(
        ben.post(f"/games/{aiko.open_game(game='goofspiel', seats=3, bots=['hard'])['id']}/join")
    )
    bid(aiko, game, 1)
    late = BotMove(
        game["version"], 1, read_command(GAMES["goofspiel"], {"type": "bid", "card": 2}, "")
    )
    versions = [velodrome[GameCommands].handle(game["id"], late).version for _ in range(2)]
    assert (aiko.read(game)["waiting_for"], versions[0]) == ([2], versions[1])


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
