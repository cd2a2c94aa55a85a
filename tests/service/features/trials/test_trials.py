import json

import pytest
from click.testing import CliRunner

from service.features.trials.commands import MOST_RUNNING, TrialCommands
from tests.support.boards import make_board, ring
from tests.support.client import ok, refusal
from tests.support.games import OUR_GAMES
from workers.cli.designing import simulate


def order(who, board, **asked):
    return who.post(f"/boards/{board['id']}/trials", {"games": 4} | asked)


def read(who, trial):
    return ok(who.get(f"/trials/{trial['id']}"))


@pytest.mark.parametrize("game", OUR_GAMES)
def test_a_trial_in_slices_gives_what_the_command_does(aiko, game, velodrome, work, tmp_path):
    board = make_board(aiko, game)
    answer = order(aiko, board, seats=3, seed=5)
    assert (answer.status_code, answer.json["status"], answer.json["played"]) == (202, "running", 0)
    while not read(aiko, answer.json)["played"]:
        velodrome[TrialCommands].advance(answer.json["id"], 0)  # a move at a time
    assert read(aiko, answer.json)["status"] == "running"
    work("trials")

    trial, file = read(aiko, answer.json), tmp_path / "board.json"
    assert (trial["status"], trial["played"]) == ("done", 4)
    file.write_bytes(aiko.get(f"/boards/{board['id']}/file").data)
    flags = f"{game} --board {file} --seats 3 --games 4 --seed 5 --json"
    assert json.loads(CliRunner().invoke(simulate, flags).stdout) == trial["report"] | {"seed": 5}
    assert set(trial["report"]["heat"]) <= set(
        board["data"].get("spaces") or board["data"]["areas"]
    )
    assert 'class="heat"' in aiko.get(f"/trials/{trial['id']}/heat.svg").text


def test_each_trial_gets_a_seed_of_its_own_and_says_which(aiko, work):
    first, second = (ok(order(aiko, {"id": "classic"}, games=1)) for _ in range(2))
    again = ok(order(aiko, {"id": "classic"}, games=1, seed=first["seed"]))
    work("trials")
    assert first["seed"] != second["seed"]
    assert read(aiko, first)["report"] == read(aiko, again)["report"]


def test_its_sample_is_the_first_game_and_is_only_mine(aiko, ben, work):
    trial = ok(order(aiko, {"id": "classic"}, games=1))
    path = f"/trials/{trial['id']}/sample"
    assert refusal(aiko.post(path)) == (422, "not_finished")
    work()
    game, report = ok(aiko.post(path)), read(aiko, trial)["report"]
    assert game["result"]["winners"] == [n for n in (0, 1) if report["seats"][n]["win_rate"]]
    assert ok(aiko.post(path))["id"] == game["id"]
    assert aiko.page(f"/games/{game['id']}/replay").status_code == 200
    assert ok(aiko.post(f"/games/{game['id']}/fork", {"version": 8}))["visibility"] == "private"
    assert ben.get(f"/games/{game['id']}").status_code == 404
    work()
    assert ok(ben.get("/stats/spokes"))["games"] == 0
    ok(aiko.delete(f"/games/{game['id']}"))
    assert ok(aiko.post(path))["id"] != game["id"]


def test_two_revisions_are_compared_by_whoever_may_see_the_board(aiko, ben, work):
    board = make_board(aiko)
    ok(aiko.put(f"/boards/{board['id']}", {"data": ring(2, 30)}))
    short, long = ok(order(aiko, board, revision=1)), ok(order(aiko, board))
    work()
    medians = [read(aiko, each)["report"]["turns"]["median"] for each in (short, long)]
    assert medians[0] < medians[1]
    page = f"/trials/{short['id']}?against={long['id']}"
    assert "Two trials compared" in aiko.page(page).text
    assert ben.page(page).status_code == order(ben, board).status_code == 404
    ok(aiko.put(f"/boards/{board['id']}", {"visibility": "public"}))
    assert ben.page(page).status_code == 200


def test_only_so_many_run_at_once_and_a_deleted_one_stops(aiko, redis, work):
    trials = [ok(order(aiko, {"id": "classic"}, games=5000)) for _ in range(MOST_RUNNING)]
    assert refusal(order(aiko, {"id": "classic"})) == (422, "too_many_trials")
    for trial in trials:
        ok(aiko.delete(f"/trials/{trial['id']}"))
    work()
    assert redis.keys("*trial*") == []


@pytest.mark.parametrize(
    ("asked", "field"),
    [
        ({"bots": "best"}, "bots"),
        ({"bots": "easy,hard", "seats": 3}, "bots"),
        ({"bots": "hard", "games": 1001}, "games"),
        ({"seats": 7}, "seats"),
    ],
)
def test_a_bad_order_names_its_field(aiko, asked, field):
    assert order(aiko, {"id": "classic"}, **asked).json["field"] == field
