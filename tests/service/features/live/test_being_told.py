"""What a game says to whoever it waits for, and whether that is true."""

import json
from contextlib import closing
from datetime import datetime

import pytest

from tests.support.client import ok, play, refusal, to_move
from tests.support.games import FOR_THREE

DAY = 86_400


def days(count, **more):
    return {"initial": count * DAY, "increment": DAY, "cap": 9 * DAY, **more}


@pytest.fixture
def three(aiko, ben, sign_up):
    return aiko, ben, sign_up("Chie")


def recap(player, game):
    return player.read(game, "/history", since="my_turn")["turns"]


def test_the_recap_leaves_out_what_was_taken_back(three):
    aiko, ben, chie = three
    game = play(aiko.open_game(ben, chie, game="spokes"), *three, moves=2)
    ok(ben.says(game, "request_takeback"))
    ok(aiko.says(game, "agree_takeback")), ok(chie.says(game, "agree_takeback"))
    assert [line["kind"] for line in recap(chie, game) if line["seat"] == 1] == [
        "takeback_requested",
        "taken_back",
    ]


@pytest.mark.parametrize(
    ("name", "credit"),
    [("spokes", "A bot standing in for {} lined up"), ("kanno", "(A bot stood in for {}.)")],
)
def test_a_stand_ins_move_is_not_credited_to_the_player(three, clock, work, name, credit):
    game = three[0].open_game(*three[1:], game=name, clock=days(1))
    absentee = to_move(game, *three)
    clock.advance(days=1, seconds=1)
    work()
    timed_out, move, *_ = (line for line in recap(absentee, game) if line["seat"] is not None)
    assert timed_out["kind"] == "seat_timed_out"
    assert credit.format(absentee.name) in move["text"]
    assert ok(absentee.get("/me/turns"))["calls"] == [{"game": game["id"], "awaits": "reclaim"}]

    game = play(ok(absentee.says(game, "reclaim")), *three, moves=12)
    assert (
        "stand_in"
        not in [
            line
            for line in absentee.read(game, "/history")["turns"]
            if line["seat"] == move["seat"]
        ][-1]
    )


def test_every_battle_that_my_pass_sets_off_is_in_my_recap_and_on_the_page(three):
    aiko = three[0]
    areas = list(aiko.read(aiko.open_game(game="kanno"), "/terrain")["terrain"]["areas"])
    units = [
        {"id": f"{side}-{area}-{n}", "side": side, "kind": "band", "area": area}
        for area in areas[1:]
        for side, count in (("south", 3), ("takauji", 1))
        for n in range(count)
    ]
    units.append({"id": "free", "side": "south", "kind": "band", "area": areas[0]})
    position = {"units": units, "phase": 2, "marches_left": {"takauji": 0, "tadayoshi": 0}}
    game = aiko.open_game(*three[1:], game="kanno", position=position)
    ok(aiko.says(game, "pass"))

    assert [line["kind"] for line in recap(aiko, game)].count("battle") == 20
    page = aiko.page(f"/games/{game['id']}").text
    assert page.count('<article class="note battle"') == 20
    assert page.partition('id="news"')[2].partition("</ol>")[0].count("Battle in") == 20


@pytest.mark.parametrize("name", FOR_THREE)
def test_a_game_in_which_nobody_has_moved_has_no_recap(three, name):
    game = three[0].open_game(*three[1:], game=name)
    assert "Since your last turn" not in three[0].page(f"/games/{game['id']}").text


def test_a_takeback_says_whom_it_waits_for_and_can_be_withdrawn(aiko, ben, clock, work):
    game = aiko.open_game(ben, game="spokes", clock=days(1))
    clock.advance(days=1, seconds=1)
    work()
    aiko.move(game)
    ok(aiko.says(game, "request_takeback"))
    work()
    page = aiko.page(f"/games/{game['id']}").text
    assert "Waiting for Ben to agree." in page
    assert "Ben ran out of time, but must still agree" in page
    assert ok(ben.get("/me/turns"))["calls"] == [{"game": game["id"], "awaits": "takeback"}]

    assert ok(aiko.says(game, "decline_takeback"))["takeback"] is None
    last = aiko.read(game, "/history")["turns"][-1]
    assert last["text"] == "Aiko withdrew the request for a takeback."


def test_a_private_rematch_is_listed_for_its_guest_who_may_decline(aiko, ben, sign_up, work):
    game = aiko.resign(aiko.open_game(ben, visibility="private"))
    again = ok(aiko.post(f"/games/{game['id']}/rematch"))
    work()
    assert ok(ben.get("/me/turns"))["calls"] == [{"game": again["id"], "awaits": "rematch"}]
    assert "Rematch?" in ben.page("/").text
    assert refusal(sign_up("Dai").post(f"/games/{again['id']}/decline")) == (404, "not_found")
    assert refusal(aiko.post(f"/games/{again['id']}/decline")) == (403, "not_a_player")

    assert ok(ben.post(f"/games/{again['id']}/decline"))["declined"] == [ben.id]
    work()
    assert ok(ben.get("/me/turns"))["calls"] == []


def test_erasing_an_account_declines_its_rematches(aiko, ben):
    game = aiko.resign(aiko.open_game(ben))
    again = ok(aiko.post(f"/games/{game['id']}/rematch"))
    ok(ben.delete("/me"))
    assert aiko.read(again)["declined"] == [ben.id]


def test_my_turns_come_nearest_deadline_first_with_holidays_counted(aiko, ben, clock, work):
    games = []
    for terms in (None, days(1), days(5, holidays=False), days(2, holidays=False)):
        games.append(aiko.open_game(ben, game="spokes", clock=terms)["id"])
        clock.advance(seconds=1)
    ok(ben.post("/me/holidays", {"days": 2}))
    work()
    assert ok(ben.get("/me/turns"))["games"] == [games[n] for n in (3, 1, 2, 0)]


@pytest.mark.parametrize("path", ["", "/replay"])
def test_a_private_game_offers_sign_in_just_as_a_missing_one_does(aiko, visitor, path):
    game = aiko.open_game(visibility="private")["id"]
    private, missing = (visitor.page(f"/games/{each}{path}") for each in (game, "0" * 16))
    assert private.status_code == missing.status_code == 404
    assert f'class="button primary" href="/sign-in?next=/games/{game}{path}"' in private.text
    body = private.text.replace(game, "0" * 16).partition("<body")[2]
    assert body == missing.text.partition("<body")[2]


def book(player, first_day, count):
    body = {"first_day": first_day, "days": count, "time_zone": "Europe/Paris"}
    return player.post("/me/holidays", body)


def test_a_holidays_days_are_the_calendars_across_a_change_of_the_clocks(aiko):
    ok(book(aiko, "2030-03-30", 2))
    spring, after = ok(book(aiko, "2030-04-01", 1))["holidays"]
    assert (spring["start"], spring["end"]) == (
        "2030-03-29T23:00:00.000Z",
        "2030-03-31T22:00:00.000Z",
    )
    assert after["start"] == spring["end"]


def test_all_of_a_years_days_can_be_taken_across_the_long_day_in_autumn(aiko):
    assert ok(book(aiko, "2030-10-15", 30))["days_left"] == 0


def test_a_first_day_may_be_today_but_not_earlier(aiko):
    assert book(aiko, "2029-12-31", 3).json["field"] == "first_day"
    [today] = ok(book(aiko, "2030-01-01", 1))["holidays"]
    assert (today["start"], today["end"]) == (
        "2030-01-01T12:00:00.000Z",
        "2030-01-01T23:00:00.000Z",
    )


def test_holidays_in_a_row_show_when_the_player_is_really_back(aiko, ben):
    game = aiko.open_game(ben, game="spokes", clock=days(1))
    ok(book(ben, "2030-01-01", 2)), ok(book(ben, "2030-01-03", 2))
    assert aiko.read(game)["clock"]["away_until"] == [None, "2030-01-04T23:00:00.000Z"]


def test_a_finished_games_clocks_show_what_was_left_at_the_end(aiko, ben, clock, work):
    resigned, forfeited = (
        aiko.open_game(ben, game="spokes", clock=days(1, on_timeout="forfeit")) for _ in range(2)
    )
    clock.advance(hours=6)
    ben.resign(resigned)
    clock.advance(days=1)
    work()
    assert aiko.read(resigned)["clock"]["left"] == [DAY, DAY * 3 / 4]
    assert aiko.read(forfeited)["clock"]["left"] == [DAY, 0]


def extras(stream):
    """The named events in the next part of a stream that has any but heartbeats."""
    for chunk in stream.response:
        messages = (each.split("\n") for each in chunk.decode().split("\n\n"))
        found = {
            lines[0][7:]: json.loads(lines[1][6:])
            for lines in messages
            if lines[0].startswith("event: ")
        }
        if found.keys() - {"heartbeat"}:
            return found
    return {}


def test_one_stream_tells_of_chat_holidays_and_a_rematch(aiko, ben, clock, monkeypatch):
    monkeypatch.setattr("service.features.live.queries.HEARTBEAT_SECONDS", 0.05)
    game = aiko.open_game(ben, game="spokes", clock=days(3))
    path = f"/games/{game['id']}"
    with closing(aiko.get(f"{path}/stream?extras=true&after={game['version']}")) as stream:
        assert extras(stream).keys() == {"chat", "clock"}
        ok(ben.post(f"{path}/chat", {"text": "Back soon"}))
        assert extras(stream) == {"chat": {"revision": 1}}

        [holiday] = ok(book(ben, "2030-01-02", 1))["holidays"]
        assert extras(stream)["clock"]["deadlines"] == [None, "2030-01-05T12:00:00.000Z"]
        for moment, away_until in ((holiday["start"], holiday["end"]), (holiday["end"], None)):
            clock.advance(milliseconds=datetime.fromisoformat(moment).timestamp() * 1000 - clock())
            assert extras(stream)["clock"]["away_until"] == [None, away_until]

        ben.resign(game)
        assert extras(stream) == {"rematch": {"state": None}}
        ok(ben.post(f"{path}/rematch"))
        assert extras(stream) == {"rematch": {"state": "invited"}}
