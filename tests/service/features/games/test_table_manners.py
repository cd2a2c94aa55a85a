"""Leaving, rematches, takebacks and drafts."""

import pytest

from tests.support.client import ok, play, refusal, to_move
from tests.support.games import OUR_GAMES


@pytest.fixture
def three(aiko, ben, sign_up):
    return aiko, ben, sign_up("Chie")


@pytest.fixture(params=OUR_GAMES)
def game(request, three):
    return three[0].open_game(*three[1:], game=request.param, visibility="private")


def test_a_guest_leaves_and_only_the_host_cancels(aiko, ben):
    path = f"/games/{aiko.open_game(ben, seats=3)['id']}"
    assert refusal(ben.post(f"{path}/cancel")) == (403, "not_an_admin")
    assert ok(ben.post(f"{path}/leave"))["seats"][1]["player"] is None
    assert ok(aiko.post(f"{path}/cancel"))["status"] == "cancelled"
    assert refusal(ben.post(f"{path}/join")) == (422, "game_over")


def test_nobody_leaves_or_cancels_after_the_start(game, aiko):
    for action in ("leave", "cancel"):
        assert refusal(aiko.post(f"/games/{game['id']}/{action}")) == (422, "already_started")


def test_everybody_who_asks_for_a_rematch_arrives_at_the_same_game(game, three, sign_up):
    path = f"/games/{game['id']}/rematch"
    assert refusal(three[0].post(path)) == (422, "not_finished")
    three[0].resign(game), three[1].resign(game)
    first = ok(three[1].post(path))
    stranger = sign_up("Dai").post(f"/games/{first['id']}/join", {"invite": first["invite"]})
    assert refusal(stranger) == (403, "not_a_player")
    *_, last = (ok(player.post(path)) for player in three)
    assert (last["id"], last["status"], last["game"]) == (first["id"], "active", game["game"])


def test_a_takeback_needs_everybody_and_deletes_nothing(game, three):
    mover = to_move(game, *three)
    one, other = (player for player in three if player != mover)
    moved = mover.move(game)
    ok(mover.says(game, "request_takeback"))
    assert refusal(mover.says(game, "agree_takeback")) == (422, "already_agreed")
    assert ok(one.says(game, "agree_takeback"))["position"] == moved["position"]

    back = ok(other.says(game, "agree_takeback"))

    assert (back["position"], back["waiting_for"]) == (game["position"], game["waiting_for"])
    assert mover.read(game, f"/positions/{moved['version']}")["position"] == moved["position"]
    turns = mover.read(game, "/history")["turns"]
    assert [line["version"] for line in turns if line.get("undone")] == [moved["version"]]
    assert turns[-1]["text"] == f"The last turn of {mover.name} was taken back."


@pytest.mark.parametrize("answer", ["refusing", "playing on"])
def test_a_takeback_lapses(game, three, answer):
    mover = to_move(game, *three)
    other = next(player for player in three if player != mover)
    moved = mover.move(game)
    ok(mover.says(game, "request_takeback"))
    ok(other.says(game, "decline_takeback")) if answer == "refusing" else play(moved, *three)
    assert refusal(other.says(game, "agree_takeback")) == (422, "no_takeback")


def test_no_takeback_crosses_a_die_roll(aiko):
    units = [
        {"id": side, "side": side, "kind": "general", "skill": 1, "area": area}
        for side, area in [("south", "nanki"), ("takauji", "kyo"), ("tadayoshi", "dewa")]
    ]
    position = {"units": units, "marches_left": {"tadayoshi": 0}}
    game = aiko.open_game(game="kanno", hot_seat=True, position=position)
    attack = {"type": "march", "units": ["south"], "to": "kyo"}
    game = ok(aiko.submit(game, {"expected_version": game["version"], "command": attack}))
    body = {"expected_version": game["version"], "seat": 0, "command": {"type": "request_takeback"}}
    assert refusal(aiko.submit(game, body)) == (422, "takeback_too_late")


def test_a_draft_is_private_checked_and_never_played(aiko, ben, work):
    game = aiko.open_game(ben, game="spokes")
    path = f"/games/{game['id']}/draft"
    wanted = aiko.legal_move(game)["command"]
    assert ok(aiko.put(path, {"commands": [wanted]}))["legal"]
    assert refusal(ben.get(path)) == (404, "not_found")

    taken = ben.move(game)
    work()

    assert aiko.read(game)["version"] == taken["version"]
    assert (ok(aiko.get(path))["legal"], ok(aiko.get(path))["code"]) == (False, "space_taken")
    aiko.move(game)
    assert refusal(aiko.get(path)) == (404, "not_found")


def test_every_game_lets_a_waiting_player_plan(game, three):
    seat = next(n for n in range(3) if n not in game["waiting_for"])
    command = three[seat].read(game, "/choices", seat=seat)["choices"][0]["command"]
    draft = ok(three[seat].put(f"/games/{game['id']}/draft", {"commands": [command]}))
    assert (draft["legal"], draft["commands"]) == (True, [command])


def test_a_seat_that_is_kept_for_a_rematch_is_not_offered_to_others(aiko, ben, sign_up):
    again = ok(aiko.post(f"/games/{aiko.resign(aiko.open_game(ben))['id']}/rematch"))
    path = f"/games/{again['id']}"

    assert refusal(aiko.post(f"{path}/bots", {})) == (409, "game_full")
    assert "Waiting for an answer" in aiko.page(path).text
    assert "Take a seat" not in sign_up("Dai").page(path).text
    assert ok(ben.post(f"{path}/join", {}))["status"] == "active"
