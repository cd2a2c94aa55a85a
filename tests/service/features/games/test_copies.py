"""No bot, hint or review works on a copy of a game that people are still playing."""

import json

import pytest

from service.features.games.commands import GameCommands
from service.features.games.fair_play import LOOK_AGAIN
from tests.support.client import ok, play, refusal
from tests.support.games import OUR_GAMES

REFUSED, NO_HINTS = (422, "still_playing"), (422, "no_hints")
WHY = "a game that people are still playing here"
HARD = {"bots": {"0": "hard"}}


@pytest.fixture
def three(aiko, ben, sign_up):
    return aiko, ben, sign_up("Chie")


@pytest.fixture
def stranger(sign_up):
    return sign_up("Dai")


@pytest.fixture(params=OUR_GAMES)
def live(request, three):
    return play(three[0].open_game(*three[1:], game=request.param), *three, moves=5)


def fork(who, game, body=None):
    return who.post(f"/games/{game['id']}/fork", body or {})


def hint(who, game):
    return who.get(f"/games/{game['id']}/hint")


def end(game, three):
    for each in three[1:]:
        each.resign(game)


def given(game, **terms):
    return {"game": game["game"], "seats": 3, "position": game["position"], **terms}


def test_a_fork_of_a_fork_gets_no_help_until_the_original_ends(live, three, stranger):
    first = ok(fork(stranger, live))
    second, over = ok(fork(stranger, first)), ok(fork(stranger, first))
    while over["status"] == "active":
        over = stranger.resign(over)
    for source in (live, first, second, over):
        assert refusal(fork(three[0], source, HARD)) == REFUSED
    assert refusal(hint(stranger, second)) == NO_HINTS
    assert refusal(stranger.get(f"/games/{over['id']}/review")) == REFUSED
    page = stranger.page(f"/games/{second['id']}").text
    assert (WHY in page, "ask-hint" in page) == (True, False)
    assert WHY in stranger.page(f"/games/{over['id']}/replay").text
    assert 'id="no-bots"' in stranger.page(f"/games/{live['id']}/replay").text

    again = ok(stranger.post(f"/games/{over['id']}/rematch"))
    ok(fork(stranger, again, HARD))

    end(live, three)
    ok(fork(stranger, second, HARD))
    assert stranger.read(over, "/review")["status"] == "pending"
    page = stranger.page(f"/games/{second['id']}").text
    assert (WHY in page, "ask-hint" in page) == (False, True)


@pytest.mark.parametrize("listed", [False, True])
def test_an_import_is_known_by_its_play_whatever_was_edited(live, three, stranger, work, listed):
    record = stranger.read(live, "/export")
    record["players"] = {each: f"Nobody {n}" for n, each in enumerate(record["players"])}
    edited = json.dumps(record).replace(three[0].id, "someone").replace("2030-", "2029-")
    play(live, *three, moves=4)
    if listed:
        work("views")
    imported = ok(stranger.post("/games/import", data=edited))
    assert refusal(fork(stranger, imported, HARD)) == REFUSED
    assert refusal(hint(stranger, ok(fork(stranger, imported)))) == NO_HINTS
    end(live, three)
    ok(fork(stranger, imported, HARD))


def test_the_export_of_a_fork_that_was_played_on_is_known_too(live, three, stranger):
    live = play(live, *three, moves=12)
    copy = play(ok(fork(stranger, live)), stranger, moves=3)
    while copy["status"] == "active":
        copy = stranger.resign(copy)
    imported = ok(stranger.post("/games/import", stranger.read(copy, "/export")))
    assert refusal(stranger.get(f"/games/{imported['id']}/review")) == REFUSED


def test_a_given_position_that_copies_a_running_game_seats_no_bot(live, three, stranger):
    play(live, *three, moves=3)
    assert refusal(stranger.post("/games", given(live, bots=["hard", "hard"]))) == REFUSED
    waiting = ok(stranger.post("/games", given(live)))
    assert refusal(stranger.post(f"/games/{waiting['id']}/bots", {"level": "hard"})) == REFUSED
    alone = ok(stranger.post("/games", given(live, hot_seat=True)))
    assert refusal(hint(stranger, alone)) == NO_HINTS
    assert refusal(fork(stranger, alone, HARD)) == REFUSED
    end(live, three)
    ok(stranger.post(f"/games/{waiting['id']}/bots", {"level": "hard"}))


def test_a_stand_in_waits_until_the_original_ends(live, three, stranger, velodrome, clock, work):
    short = {"initial": 10, "increment": 1, "cap": 10}
    copy = ok(stranger.post("/games", given(live, hot_seat=True, clock=short)))
    clock.advance(seconds=11)
    velodrome[GameCommands].watch_clock(copy["id"])
    work("bots")
    waiting = stranger.read(copy)
    assert waiting["seats"][waiting["waiting_for"][0]]["bot"] == "easy"
    assert waiting["position"] == copy["position"]

    end(live, three)
    clock.advance(milliseconds=LOOK_AGAIN)
    work("bots")
    assert stranger.read(copy)["position"] != copy["position"]


@pytest.mark.parametrize("moves", [0, 1])
def test_an_ordinary_opening_is_never_refused(three, stranger, moves):
    opening = three[0].open_game(*three[1:], game="kanno")
    three[0].open_game(*three[1:], **given(opening))
    live = play(opening, *three, moves=moves)
    ok(stranger.post("/games", given(live, bots=["hard", "hard"])))
    imported = ok(stranger.post("/games/import", stranger.read(live, "/export")))
    ok(fork(stranger, imported, HARD))


def test_a_finished_game_that_began_as_a_running_one_did_is_its_own(three, stranger):
    over, _ = (play(three[0].open_game(*three[1:], game="kanno"), *three, moves=4) for _ in "ab")
    end(over, three)
    ok(fork(stranger, ok(stranger.post("/games/import", stranger.read(over, "/export"))), HARD))


def test_a_game_with_one_person_in_it_needs_no_guard(aiko):
    game = play(aiko.open_game(hot_seat=True, seats=3), aiko, moves=4)
    ok(fork(aiko, game, HARD))
    ok(aiko.post("/games", given(game, bots=["hard", "hard"])))


def test_people_who_take_up_a_position_stop_no_bot_that_had_it_first(three, stranger, clock):
    position = play(stranger.open_game(hot_seat=True, seats=3), stranger, moves=4)
    first = ok(stranger.post("/games", given(position, hot_seat=True)))
    clock.advance(seconds=1)
    three[0].open_game(*three[1:], **given(position))
    ok(fork(stranger, first, HARD))
