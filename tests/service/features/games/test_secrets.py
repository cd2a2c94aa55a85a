"""What a game with secrets shows, refuses, and opens when it ends."""

import json
import re
from contextlib import closing
from itertools import islice

import pytest

from service.features.games.log import GameLog
from service.features.games.queries import GameQueries
from tests.support.client import ok, play, play_to_the_end, refusal
from tests.support.tournaments import Event


def bid(player, game, card, **more):
    body = {"expected_version": game["version"], "command": {"type": "bid", "card": card}}
    return ok(player.submit(game, body | more))


def events(player, game, **query):
    return player.read(game, "/events", **query)["events"]


def texts(player, game, **query):
    return [turn["text"] for turn in player.read(game, "/history", **query)["turns"]]


@pytest.fixture
def sealed(aiko, ben):
    """Aiko has bid 3 for the prize 3."""
    options = {"cards": 3, "prizes": "descending"}
    return bid(aiko, aiko.open_game(ben, game="goofspiel", options=options), 3)


def test_a_sealed_bid_is_its_seats_alone(sealed, aiko, ben, visitor):
    moved, made, card = events(aiko, sealed)[-3:]
    assert moved["cause"]["command"] == {"type": "bid", "card": 3}
    assert card["data"] == {"seat": 0, "card": 3}
    assert sealed["position"]["state"]["bids"] == {"0": 3}
    assert texts(aiko, sealed) == ["Aiko made a bid. It was 3."]
    del moved["cause"]
    for other in (ben, visitor):
        assert events(other, sealed)[-3:] == [
            moved,
            made,
            {"version": card["version"], "type": "hidden"},
        ]
        assert other.read(sealed)["position"]["state"]["bids"] == {"0": None}
        assert texts(other, sealed) == ["Aiko made a bid."]
        assert refusal(other.get(f"/games/{sealed['id']}?seat=0")) == (403, "not_a_player")


def test_choices_are_the_callers_own(sealed, aiko, ben, visitor):
    assert [each.read(sealed, "/choices")["choices"] for each in (aiko, visitor)] == [[], []]
    found = ben.read(sealed, "/choices")
    assert [each["command"]["card"] for each in found["choices"]] == [1, 2, 3]
    assert found["prompt"] == "Tap a card to bid it for 3."


def test_nobody_sees_a_draws_place_in_its_bag_until_the_end(aiko, ben):
    game = aiko.open_game(ben, game="goofspiel")
    assert [each["type"] for each in events(aiko, game)[-2:]] == [
        "hidden",
        "goofspiel.prize_turned",
    ]
    ben.resign(game)
    assert events(aiko, game)[game["version"] - 2]["type"] == "draws_noted"


def test_what_could_test_a_secret_is_refused(sealed, aiko, ben):
    path, move = f"/games/{sealed['id']}", {"type": "bid", "card": 1}
    assert refusal(aiko.get(f"{path}/export")) == (422, "not_finished")
    assert refusal(aiko.post(f"{path}/fork", {"version": 1})) == (422, "not_finished")
    assert refusal(aiko.says(sealed, "request_takeback")) == (422, "takeback_too_late")
    assert aiko.read(sealed)["may_take_back"] == []
    batch = {"expected_version": sealed["version"], "commands": [move, move]}
    assert refusal(ben.submit(sealed, batch)) == (422, "dice_ahead")

    preview = ok(ben.post(f"{path}/preview", batch | {"commands": [move]}))
    assert (preview["plan"], preview["position"]) == ("Bid 1", ben.read(sealed)["position"])


def test_a_preview_of_resigning_does_not_end_the_game_and_open_it(sealed, ben):
    body = {"expected_version": sealed["version"], "command": {"type": "resign"}}
    preview = ok(ben.post(f"/games/{sealed['id']}/preview", body))
    assert (preview["result"], preview["position"]["state"]["bids"]) == (None, {"0": None})


def test_the_last_with_dice_wins_once_the_others_are_out_or_have_left(aiko, ben, sign_up):
    players = aiko, ben, sign_up("Chie")
    clock = {"initial": 1000, "increment": 100, "cap": 5000}
    game = aiko.open_game(*players[1:], game="liars_dice", options={"dice": 1}, clock=clock)
    game = play(game, *players, moves=2)
    assert game["clock"]["left"] == [1100, 1100, 1000]
    [out] = game["position"]["state"]["out"]
    leaver, last = (seat for seat in range(3) if seat != out)

    result = players[leaver].resign(game)["result"]

    assert [result["places"][seat] for seat in (last, out, leaver)] == [1, 2, 3]


def test_all_opens_at_the_end_and_any_seat_can_be_watched(sealed, aiko, ben, visitor, work):
    as_ben_saw_it = events(ben, sealed), ben.read(sealed)["position"]
    ben.resign(sealed)
    work()

    assert "hidden" not in {each["type"] for each in events(visitor, sealed)}
    assert texts(visitor, sealed)[0] == "Aiko made a bid. It was 3."
    assert texts(visitor, sealed, seat=1)[0] == "Aiko made a bid."
    then = f"/positions/{sealed['version']}"
    assert visitor.read(sealed, then)["position"]["state"]["bids"] == {"0": 3}
    as_seat_1 = events(visitor, sealed, seat=1, limit=sealed["version"])
    assert (as_seat_1, visitor.read(sealed, then, seat=1)["position"]) == as_ben_saw_it
    assert ok(ben.post(f"/games/{sealed['id']}/fork", {"version": sealed["version"]}))[
        "keeps_secrets"
    ]


@pytest.mark.parametrize("name", ["goofspiel", "liars_dice"])
def test_a_finished_games_record_is_verified_and_a_download_of_a_running_one_is_not(
    aiko, ben, name
):
    game = aiko.open_game(ben, game=name)
    running = ok(aiko.get("/me/export"))["records"][game["id"]]
    assert "lacks the secrets" in aiko.post("/games/import", running).json["detail"]

    play_to_the_end(game, aiko, ben)
    assert ok(aiko.post("/games/import", aiko.read(game, "/export")))["imported"] == "verified"


def test_a_forged_copy_cannot_test_a_guess(sealed, aiko, ben, work):
    """Bots refuse a copy of a running game. That must not depend on guessing its secrets."""
    work()
    answers = []
    for guess in (3, 2):
        mine = ben.open_game(game="goofspiel", options=sealed["options"], hot_seat=True)
        upto = bid(ben, mine, guess)["version"]
        record = ben.read(ben.resign(mine), "/export")
        record |= {"last_version": upto, "events": record["events"][:upto]}
        copy = ok(ben.post("/games/import", record))
        answers.append(ben.post(f"/games/{copy['id']}/fork", {"bots": {"0": "hard"}}).status_code)
    assert answers[0] == answers[1]


def test_on_one_screen_a_secret_is_shown_only_to_a_seat_that_is_named(aiko):
    game = aiko.open_game(game="liars_dice", hot_seat=True)
    assert game["position"]["state"]["dice"] == {}
    assert [*aiko.read(game, seat=1)["position"]["state"]["dice"]] == ["1"]
    path = f"/games/{game['id']}"
    for query, shown in [("", False), ("?holder=1", False), ("?holder=0", True)]:
        page = aiko.page(path + query).text
        assert ("Pass the device to Aiko 1" in page, "Aiko 1 rolled" in page) == (not shown, shown)
        assert "Aiko 2 rolled" not in page


def test_a_substitute_takes_over_a_seats_secrets_even_on_an_open_stream(
    aiko, ben, sign_up, velodrome
):
    chie, dai = sign_up("Chie"), sign_up("Dai")
    pairs = {"type": "swiss", "rounds": 1, "table_size": 2}
    cup = Event(dai, pairs, entrants=[aiko, ben], game="goofspiel", play="online")
    game = aiko.read({"id": cup.draw(1)["tables"][0]["game"]})
    earlier = velodrome[GameQueries].visible(game["id"], aiko.id)
    with closing(aiko.get(f"/games/{game['id']}/stream?after={game['version']}")) as stream:
        cup.do(cup.ids[0], "substitute", player=chie.id)
        game = bid(chie, chie.read(game), 5)
        sent = b"".join(islice(stream.response, 2))

    assert json.loads(re.findall(rb"data: (.*)", sent)[-1])["type"] == "hidden"
    assert events(chie, game)[-1]["data"]["card"] == 5
    # A request that was let in before the substitution is given nothing from after it.
    assert len(velodrome[GameLog].events(game["id"], earlier, 0, 1000)) == earlier.version


def test_a_hint_and_a_bot_play_from_what_their_seat_knows(aiko, work, velodrome):
    game = aiko.open_game(game="goofspiel", options={"cards": 3}, bots=["medium"])
    work()
    game = aiko.read(game)
    assert game["waiting_for"] == [0]
    hint = aiko.read(game, "/hint")
    assert hint["plan"] == f"Bid {hint['command']['card']}"
    assert (
        aiko.get(f"/games/{game['id']}/hint.svg").text
        == aiko.get(f"/games/{game['id']}/board.svg").text
    )
