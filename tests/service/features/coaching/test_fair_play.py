"""Nobody gains by a thrown-away roll, a made-up win, hidden help or a takeback."""

import json

import pytest

from tests.support.client import ok, play, play_to_the_end, refusal, to_move
from tests.support.games import OUR_GAMES

CLOCK = {"initial": 100, "increment": 60, "cap": 1000}


@pytest.fixture
def eve_of_battle(aiko):
    """South's pass starts a battle in Kyō, in which any of its three units may fall."""
    units = [{"id": f"s{n}", "side": "south", "kind": "band", "area": "kyo"} for n in range(3)]
    units += [{"id": "t", "side": "takauji", "kind": "general", "skill": 2, "area": "kyo"}]
    units += [{"id": n, "side": "south", "kind": "band", "area": "dewa"} for n in ("far", "idle")]
    position = {"units": units, "marches_left": {"takauji": 0, "tadayoshi": 0}}
    return lambda: aiko.open_game(game="kanno", hot_seat=True, position=position)


@pytest.mark.parametrize(
    "then", [{"type": "march", "units": ["s0", "s1", "s2"], "to": "ise"}, {"type": "resign"}]
)
def test_no_command_follows_a_roll_in_one_request(aiko, eve_of_battle, then):
    game = eve_of_battle()
    body = {"expected_version": game["version"], "commands": [{"type": "pass"}, then]}
    for _ in range(20):
        assert refusal(aiko.submit(game, body)) == (422, "dice_ahead")
    assert refusal(aiko.post(f"/games/{game['id']}/preview", body)) == (422, "dice_ahead")
    assert aiko.read(game)["version"] == game["version"]


def test_the_last_command_of_a_request_may_roll(aiko, eve_of_battle):
    game = eve_of_battle()
    commands = [{"type": "march", "units": [each], "to": "echigo"} for each in ("far", "idle")]
    ok(aiko.submit(game, {"expected_version": game["version"], "commands": commands}))
    assert "battle_fought" in [each["type"] for each in aiko.read(game, "/events")["events"]]


def test_forks_and_given_positions_are_marked_and_are_nobodys_public_wins(aiko, ben, visitor, work):
    real = play_to_the_end(aiko.open_game(ben, game="spokes"), aiko, ben)
    loser = str(1 - real["result"]["winners"][0])
    fork = ok(aiko.post(f"/games/{real['id']}/fork", {"bots": {loser: "hard"}}))
    position = play(aiko.open_game(ben, game="spokes"), aiko, ben, moves=2)["position"]
    given = ben.resign(aiko.open_game(ben, game="spokes", position=position))
    work("views")

    assert (fork["status"], given["status"], given["given_position"]) == (
        "finished",
        "finished",
        True,
    )
    for path in ("/archive", f"/archive?player={aiko.id}", f"/players/{aiko.id}/games"):
        assert [game["id"] for game in ok(visitor.get(path))["games"]] == [real["id"]]
    assert len(ok(aiko.get(f"/players/{aiko.id}/games"))["games"]) == 3
    home = aiko.page("/")
    assert ">Fork<" in home.text
    assert ">Given position<" in home.text


def test_the_rematch_of_a_fork_keeps_its_own_track_and_is_a_fork(aiko):
    record = aiko.read(aiko.open_game(game="spokes", hot_seat=True), "/export")
    terrain = record["events"][0]["data"]["terrain"]
    terrain["spaces"]["a1"][0] += 0.25
    imported = ok(aiko.post("/games/import", data=json.dumps(record)))
    fork = aiko.resign(ok(aiko.post(f"/games/{imported['id']}/fork", {"bots": {"1": "hard"}})))

    again = ok(aiko.post(f"/games/{fork['id']}/rematch"))
    assert aiko.read(again, "/terrain")["terrain"] == terrain
    assert again["forked_from"] == {"game": fork["id"], "version": 1}


def test_a_daily_solo_is_shared_with_the_help_that_it_had(aiko, ben):
    attempt = ok(aiko.post("/daily", {}))
    for _ in range(2):
        aiko.read(attempt, "/hint"), aiko.read(attempt, "/hint")
        attempt = aiko.move(attempt)
    ok(aiko.says(attempt, "request_takeback"))
    ok(aiko.post(f"/games/{attempt['id']}/fork", {}))
    aiko.resign(attempt)
    ok(aiko.post(f"/games/{attempt['id']}/fork", {}))
    ben.resign(ok(ben.post("/daily", {})))

    assert ok(aiko.get("/daily"))["outcome"]["aids"] == {"hints": 2, "takebacks": 1, "forks": 1}
    helped = "With help (hints: 2, takebacks: 1, tries in a fork: 1)."
    assert aiko.page("/daily").text.count(helped) == 2  # on show, and in the line to share
    assert "With help" not in ben.page("/daily").text
    assert "Place 1" not in aiko.page(f"/games/{attempt['id']}").text


def end_turn(game, player):
    """In Kannō a turn is a march and a pass."""
    game = player.move(game)
    return ok(player.says(game, "pass")) if game["position"].get("marched_this_go") else game


@pytest.mark.parametrize("name", OUR_GAMES)
@pytest.mark.parametrize("cap", [1000, 120])
def test_a_takeback_undoes_the_increments_and_gives_no_time_back(
    aiko, ben, sign_up, clock, name, cap
):
    three = aiko, ben, sign_up("Chie")
    game = aiko.open_game(*three[1:], game=name, clock=CLOCK | {"cap": cap})
    movers = []
    for seconds in (10, 25):
        movers.append((to_move(game, *three), game["waiting_for"][0]))
        clock.advance(seconds=seconds)
        game = end_turn(game, movers[-1][0])
    (first, first_seat), (_, second_seat) = movers
    assert game["clock"]["left"][first_seat] == min(cap, 150)

    ok(first.says(game, "request_takeback"))
    *_, game = (ok(each.says(game, "agree_takeback")) for each in three if each != first)
    assert (game["clock"]["left"][first_seat], game["clock"]["left"][second_seat]) == (90, 75)


def test_a_takeback_runs_nobody_out_of_time(aiko, clock):
    game = aiko.open_game(game="spokes", options={"mode": "solo"}, clock=CLOCK)
    clock.advance(seconds=95)
    game = aiko.move(game)
    clock.advance(seconds=30)
    assert ok(aiko.says(game, "request_takeback"))["clock"]["left"] == [10]
