import json
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import jsonschema
import pytest

from domain.board.state import KEPT_REVISIONS
from domain.catalogue import GAMES
from service.features.boards.store import BoardStore
from service.storage.hashes import Hashes
from tests.support.boards import SMALL, built_in, make_board, ring
from tests.support.client import ok, play, play_to_the_end, refusal
from tests.support.games import OUR_GAMES
from tests.support.tournaments import SWISS, Event

NOT_FOUND = 404, "not_found"
both_games = pytest.mark.parametrize("game", OUR_GAMES)


def listed(who, game="spokes"):
    return [each["id"] for each in ok(who.get(f"/boards?game={game}"))["boards"]]


def on(board, **options):
    return {"game": board["game"], "options": {"board": board["id"], **options}}


def terrain(who, game):
    return who.read(game, "/events")["events"][0]["data"]["terrain"]


@both_games
def test_a_copy_is_private_until_it_is_listed(aiko, ben, game):
    ours = listed(aiko, game)
    data = ok(aiko.get(f"/boards/{ours[0]}"))["data"]
    board = make_board(aiko, game, data)
    path = f"/boards/{board['id']}"
    assert (board["data"], board["revision"]) == (data, 1)
    assert (listed(aiko, game), listed(ben, game)) == ([*ours, board["id"]], ours)
    assert refusal(ben.get(path)) == NOT_FOUND
    assert ben.post("/games", on(board)).json["field"] == "options.board"

    assert ok(aiko.put(path, {"visibility": "public"}))["revision"] == 1
    assert listed(aiko, game) == listed(ben, game) == [*ours, board["id"]]
    assert ok(ben.get(path))["owner"]["name"] == "Aiko"


@both_games
def test_its_file_fits_the_schema_and_makes_the_same_board(aiko, game):
    schema = ok(aiko.get("/boards/schema.json"))
    assert schema == json.loads((Path(__file__).parents[4] / "docs/board.schema.json").read_text())
    for board in (make_board(aiko, game), ok(aiko.get(f"/boards/{listed(aiko, game)[0]}"))):
        file = aiko.get(f"/boards/{board['id']}/file").text
        jsonschema.validate(json.loads(file), schema)
        again = ok(aiko.post("/boards/import?name=Again", data=file.encode("utf-16")))
        assert (again["game"], again["data"]) == (game, board["data"])


def test_an_unfit_board_is_refused_with_the_place_and_nothing_is_lost(aiko):
    board, track = make_board(aiko), ring()
    track["spokes"].append("a1-zz")
    for answer in (
        aiko.post("/boards", {"game": "spokes", "name": "Bad", "data": track}),
        aiko.put(f"/boards/{board['id']}", {"name": "Bad", "data": track}),
    ):
        assert refusal(answer) == (422, "invalid_board")
        assert "a1-zz" in answer.json["detail"]
    assert ok(aiko.get(f"/boards/{board['id']}")) == board
    [fault] = ok(aiko.post("/boards/check", {"game": "spokes", "data": track}))["faults"]
    assert fault["places"] == ["a1", "zz"]


def test_a_second_tab_cannot_save_over_the_first_and_a_repeat_makes_one_board(aiko):
    body = {"game": "spokes", "name": "Mine", "data": ring()}
    [path] = {f"/boards/{ok(aiko.post('/boards', body, key='once'))['id']}" for _ in range(2)}
    assert ok(aiko.put(path, {"data": ring(3), "expected_revision": 1}))["revision"] == 2
    late = aiko.put(path, {"data": ring(4), "expected_revision": 1})
    assert refusal(late) == (409, "stale_version")
    assert [ok(aiko.get(f"{path}?revision={n}"))["data"] for n in (1, 2)] == [ring(), ring(3)]


def test_boards_and_their_revisions_are_bounded(aiko, velodrome, monkeypatch):
    monkeypatch.setattr("domain.board.decider.MOST_BOARDS", 1)
    board = make_board(aiko)
    another = aiko.post("/boards", {"game": "spokes", "name": "More", "data": ring()})
    assert refusal(another) == (422, "too_many_boards")
    for around in range(13, 13 + KEPT_REVISIONS):
        latest = ok(aiko.put(f"/boards/{board['id']}", {"data": ring(2, around)}))
    assert latest["revisions"] == list(range(2, 2 + KEPT_REVISIONS))
    assert len(velodrome[Hashes].read(f"board:{board['id']}")) == 1 + KEPT_REVISIONS


def test_a_dropped_revision_comes_back_while_a_follow_up_runs(aiko, velodrome, monkeypatch):
    path = f"/boards/{(board := make_board(aiko, data=ring(2, 12))['id'])}"
    for around in range(13, 13 + KEPT_REVISIONS):
        ok(aiko.put(path, {"data": ring(2, around)}))
    store, follow_up = velodrome[BoardStore], partial(velodrome.follow_ups.job, [f"board:{board}"])
    update = store.update
    monkeypatch.setattr(store, "update", lambda *words: (update(*words), follow_up()))

    again = ok(aiko.put(path, {"data": ring(2, 12)}))

    assert again["data"] == ok(aiko.get(path))["data"] == ring(2, 12)


def test_of_saves_at_once_only_the_one_that_is_accepted_names_the_board(aiko):
    path = f"/boards/{make_board(aiko)['id']}"

    def save(around):
        body = {"name": f"Ring of {around}", "data": ring(2, around), "expected_revision": 1}
        return aiko.put(path, body)

    with ThreadPoolExecutor(6) as tabs:
        answers = list(tabs.map(save, range(13, 19)))

    [accepted] = (each.json for each in answers if each.status_code != 409)
    assert ok(aiko.get(path))["name"] == f"Ring of {13 + [a.json for a in answers].index(accepted)}"


@both_games
def test_a_game_keeps_its_revision_through_all_that_can_be_done_with_it(aiko, game, work):
    board = make_board(aiko, game)
    seats = GAMES[game].modes["standard"].seats[0]
    played = aiko.open_game(**on(board), bots=["easy"] * (seats - 1))
    assert played["visibility"] == "private"
    ok(aiko.put(f"/boards/{board['id']}", {"data": built_in(game)}))
    ok(aiko.delete(f"/boards/{board['id']}"))

    work()
    assert aiko.read(played, "/hint")["command"]
    over = play_to_the_end(aiko.read(played), aiko, work=work)
    path = f"/games/{over['id']}"
    aiko.read(over, "/review")
    work()
    assert aiko.read(over, "/review")["seats"]
    for page in (path, f"{path}/replay", f"{path}/review/turns", f"{path}/lines"):
        assert aiko.page(page).status_code == 200
    imported = ok(aiko.post("/games/import", aiko.read(over, "/export")))
    assert imported["imported"] == "verified"
    fork, rematch = ok(aiko.post(f"{path}/fork", {})), ok(aiko.post(f"{path}/rematch"))
    assert rematch["forked_from"] is None
    for each in (over, imported, fork, rematch):
        assert terrain(aiko, each) == board["data"]


def test_games_on_a_players_board_are_unrated_and_on_a_built_in_one_rated(aiko, ben):
    board = make_board(aiko, visibility="public")
    game = ben.open_game(aiko, **on(board), rated=True)
    assert (game["rated"], game["visibility"]) == (False, "public")
    again = ok(ben.post(f"/games/{ben.resign(game)['id']}/rematch"))
    assert not ok(aiko.post(f"/games/{again['id']}/join"))["rated"]
    usual = ben.open_game(aiko, game="spokes", options={"board": "endurance"})
    assert (usual["rated"], usual["options"]) == (True, {"mode": "standard", "track": "endurance"})


def test_a_board_is_for_its_own_game_and_needs_a_start_space_for_each_bike(aiko):
    board = make_board(aiko, data=ring() | {"start_spaces": ["a9", "a10", "a11"]})
    assert ok(aiko.post("/games", on(board) | {"seats": 3}))
    for terms in (on(board) | {"seats": 4}, on(board, mode="two_bikes")):
        assert aiko.post("/games", terms).json["field"] == "seats"
    for other in (board["id"], "classic"):
        wrong = aiko.post("/games", {"game": "kanno", "options": {"board": other}})
        assert wrong.json["field"] == "options.board"

    cup = Event(aiko, {"type": "swiss", "rounds": 1}, **on(board))
    assert cup.created["format"]["table_size"] == 3
    assert cup.ask("PATCH", body={"format": SWISS}).json["field"] == "format.table_size"


@both_games
def test_a_tournament_keeps_its_board_and_stays_private_and_unrated(aiko, ben, sign_up, game, work):
    board, three = make_board(aiko, game), [aiko, ben, sign_up("Chie")]
    cup = Event(aiko, SWISS | {"table_size": 3}, entrants=three, play="online", **on(board))
    assert (cup.created["visibility"], cup.created["rated"]) == ("private", False)
    for change in ({"visibility": "public"}, {"rated": True}):
        assert cup.ask("PATCH", body=change).json["field"] in change
    ok(aiko.delete(f"/boards/{board['id']}"))
    [table] = cup.draw(1)["tables"]
    work()
    played = play(ben.read({"id": table["game"]}), *three)
    assert (played["visibility"], played["rated"]) == ("private", False)
    assert terrain(ben, played) == board["data"]
    assert ben.page(cup.path).status_code == 200


def test_erasure_takes_boards_and_trials_and_leaves_games(aiko, ben, redis, work):
    board = make_board(aiko, name="Aiko’s own", visibility="public")
    trial = ok(aiko.post(f"/boards/{board['id']}/trials", {"games": 1}))
    game = ben.open_game(**on(board), hot_seat=True)
    personal = ok(aiko.get("/me/export"))["personal"]
    assert (personal["boards"], personal["trials"]) == ([board], [trial])
    ok(aiko.delete("/me"))
    work()
    assert board["id"] not in listed(ben)
    assert redis.keys("*:data:board*") + redis.keys("*:data:trial*") == []
    assert ben.move(game)


@both_games
def test_a_name_stays_text_on_every_page(aiko, game, work):
    data = SMALL[game]()
    for each in (*data.get("areas", {}).values(), *data.get("generals", {}).values()):
        each["name"]["en"] = "</script><i>"
    board = make_board(aiko, game, data, name="</script><i>", visibility="public")
    trial = ok(aiko.post(f"/boards/{board['id']}/trials", {"games": 1}))
    played = aiko.resign(play(aiko.open_game(**on(board), hot_seat=True), aiko, moves=12))
    work()
    for path in (
        *("/workshop", f"/boards/{board['id']}", f"/boards/{board['id']}/edit"),
        *(f"/trials/{trial['id']}", f"/stats/{game}?board={board['id']}", f"/new/{game}"),
        *("/tournaments/new", f"/games/{played['id']}", f"/games/{played['id']}/replay"),
    ):
        page = aiko.page(path)
        assert (page.status_code, "<i>" in page.text) == (200, False), path
