from dataclasses import replace

import pytest

from service.app import create_app
from service.eventstore.views import ViewStore
from service.features.accounts.queries import PlayerQueries
from tests.support.boards import make_board
from tests.support.client import Client, ok, play, refusal
from tests.support.games import FOR_THREE
from tests.support.tournaments import SWISS, Event

WHY = {"reason": "Abuse"}
PAIRS = SWISS | {"table_size": 2}


def queue(mod):
    return ok(mod.get("/moderation/reports"))["reports"]


def logged(mod):
    return [(line["action"], line["reason"]) for line in ok(mod.get("/moderation/log"))["log"]]


def ids(reader, path, key):
    return [each["id"] for each in ok(reader.get(path))[key]]


def test_each_kind_of_report_waits_until_it_is_acted_on(aiko, ben, mod, clock):
    game = aiko.open_game(ben, visibility="private")
    said = ok(ben.post(f"/games/{game['id']}/chat", {"text": "<b>Rude</b>"}))["id"]
    cup, board = Event(ben).created["id"], make_board(ben, visibility="public")["id"]
    message = {"game": game["id"], "message": said}
    for subject in (message, {"player": ben.id}, {"tournament": cup}, {"board": board}) * 2:
        clock.advance(seconds=1)
        assert aiko.post("/reports", subject | WHY).status_code == 201

    found = queue(mod)
    assert [each["text"] for each in found] == ["<b>Rude</b>", "Ben", "Club cup", "Mine"]
    assert {(each["by"]["name"], each["author"]["name"]) for each in found} == {("Aiko", "Ben")}
    assert "&lt;b&gt;Rude" in mod.page("/moderation").text

    ok(mod.delete(f"/moderation/games/{game['id']}/chat/{said}", {"reason": "1"}))
    ok(mod.put(f"/moderation/names/{ben.id}", {"reason": "2"}))
    ok(mod.delete(f"/moderation/reports/{found[2]['id']}", {"reason": "3"}))
    ok(mod.delete(f"/moderation/boards/{board}", {"reason": "4"}))

    assert queue(mod) == []
    assert logged(mod) == [("remove", "4"), ("dismiss", "3"), ("rename", "2"), ("remove", "1")]
    assert aiko.read(game, "/chat")["messages"] == []
    assert ok(ben.get("/me"))["name"].startswith("Rider ")
    assert ben.get(f"/boards/{board}").status_code == 404
    page = ok(mod.get("/moderation/log?limit=3"))
    assert [
        each["reason"] for each in ok(mod.get(f"/moderation/log?cursor={page['next']}"))["log"]
    ] == ["1"]
    for path in ("", "/log", "/invitations", "/status", f"/act?tournament={cup}"):
        assert [who.page(f"/moderation{path}").status_code for who in (mod, aiko)] == [200, 403]


def test_a_report_names_one_thing_that_its_writer_can_see(aiko, ben, sign_up):
    game = aiko.open_game(ben, visibility="private")["id"]
    said = ok(ben.post(f"/games/{game}/chat", {"text": "Hello"}))["id"]
    for subject in ({}, {"message": said}, {"player": ben.id, "game": game}):
        assert refusal(aiko.post("/reports", subject | WHY)) == (400, "invalid_request")
    for subject in ({"player": "nobody"}, {"board": "classic"}, {"game": game, "message": 9}):
        assert refusal(aiko.post("/reports", subject | WHY)) == (404, "not_found")
    assert (
        sign_up("Chie").post("/reports", {"game": game, "message": said} | WHY).status_code == 404
    )
    assert aiko.post("/reports", {"player": ben.id, "reason": "  "}).status_code == 400


def test_a_ban_is_logged_and_spares_other_moderators(aiko, ben, mod, velodrome):
    game = aiko.open_game(ben)
    assert refusal(aiko.put(f"/moderation/bans/{ben.id}", WHY)) == (403, "not_a_moderator")

    ok(mod.put(f"/moderation/bans/{ben.id}", WHY))

    assert ben.get("/me").status_code == 401
    assert aiko.read(game)["status"] == "finished"
    ok(mod.delete(f"/moderation/bans/{ben.id}", {"reason": "Sorry"}))
    assert not velodrome[PlayerQueries].is_banned(ben.id)
    assert logged(mod) == [("unban", "Sorry"), ("ban", "Abuse")]
    assert refusal(mod.put(f"/moderation/bans/{mod.id}", WHY)) == (422, "is_a_moderator")


@pytest.mark.parametrize("name", FOR_THREE)
def test_a_hidden_game_is_for_its_players_alone(
    name, aiko, ben, mod, sign_up, visitor, work, velodrome
):
    players = aiko, ben, sign_up("Chie")
    game = aiko.open_game(*players[1:], game=name)
    path, lists = f"/games/{game['id']}", ("/games?status=active", "/archive")

    ok(mod.put(f"/moderation/hidden{path}", WHY))

    for part in ("", "/events", "/chat", "/export", "/choices", "/board.svg", "/stream"):
        assert visitor.get(path + part).status_code == 404
    assert sign_up("Dai").post(f"{path}/fork").status_code == 404
    assert ids(visitor, lists[0], "games") == []
    play(aiko.read(game), *players, moves=2)
    ben.resign(game), players[2].resign(game)
    work()
    assert (
        ids(visitor, lists[1], "games") == ids(visitor, f"/players/{aiko.id}/games", "games") == []
    )
    assert ok(aiko.post(f"{path}/fork"))["visibility"] == "private"
    assert velodrome[ViewStore].pack(f"game:{game['id']}")

    ok(mod.delete(f"/moderation/hidden{path}", WHY))

    assert ids(visitor, lists[1], "games") == [game["id"]]
    assert (
        ok(aiko.post("/games/import", data=aiko.get(f"{path}/export").data))["imported"]
        == "verified"
    )


def test_a_hidden_tournament_is_on_no_list_and_a_removed_one_is_over(aiko, ben, mod, visitor, work):
    cup = Event(aiko, PAIRS, entrants=[aiko, ben], play="online", name="Rude name")
    season = ok(aiko.post("/seasons", {"name": "Year", "game": "spokes", "points": [1]}))["id"]
    ok(aiko.put(f"/seasons/{season}{cup.path}"))
    game = {"id": cup.draw(1)["tables"][0]["game"]}
    work()
    assert "Rude name" in visitor.page(cup.path).text

    ok(mod.put(f"/moderation/hidden{cup.path}", WHY))

    for path in (cup.path, f"{cup.path}/display", f"{cup.path}?invite={cup.created['invite']}"):
        assert visitor.page(path).status_code == 404
    assert (
        ids(visitor, "/tournaments", "tournaments")
        == ids(ben, "/me/tournaments", "tournaments")
        == []
    )
    assert "Rude name" not in visitor.page(f"/seasons/{season}").text
    assert refusal(cup.ask("POST", "/entrants", {"player": mod.id})) == (422, "entry_closed")
    assert ok(ben.get(cup.path))["hidden"]
    assert ok(mod.get(cup.path))["hidden"]
    assert visitor.get(f"/games/{game['id']}").status_code == 404
    ok(mod.delete(f"/moderation/hidden{cup.path}", WHY))
    assert visitor.page(cup.path).status_code == 200
    assert visitor.read(game)["status"] == "active"

    ok(mod.delete(f"/moderation{cup.path}", WHY))

    assert visitor.get(cup.path).status_code == 404
    assert (cup.read()["status"], aiko.read(game)["status"]) == ("finished", "cancelled")
    assert "A moderator has hidden" in aiko.page(f"{cup.path}/audit").text


def test_a_hidden_board_stays_hidden_whatever_its_owner_does(aiko, mod, visitor):
    path = f"/boards/{make_board(aiko, visibility='public')['id']}"

    ok(mod.put(f"/moderation/hidden{path}", WHY))
    for visibility in ("private", "public"):
        board = ok(aiko.put(path, {"visibility": visibility}))

    assert visitor.get(path).status_code == 404
    assert board["id"] not in ids(visitor, "/boards", "boards")
    assert aiko.open_game(options={"board": board["id"]})["visibility"] == "private"
    assert (ok(mod.get(path))["hidden"], mod.page(path).status_code) == (True, 200)
    assert mod.scoped("read").get(path).status_code == 404
    assert (
        mod.post("/games", {"game": "spokes", "options": {"board": board["id"]}}).status_code == 400
    )
    ok(mod.delete(f"/moderation/hidden{path}", WHY))
    assert board["id"] in ids(visitor, "/boards", "boards")


def test_a_season_is_reported_hidden_and_removed(aiko, ben, mod, visitor, work):
    season = ok(aiko.post("/seasons", {"name": "Rude", "game": "spokes", "points": [1]}))["id"]
    path, parts = f"/seasons/{season}", ("", "/standings", "/standings.csv", "/audit")
    work()
    assert f"/report?season={season}" in ben.page(path).text
    ok(ben.post("/reports", {"season": season} | WHY))
    assert [(each["text"], each["author"]["name"]) for each in queue(mod)] == [("Rude", "Aiko")]
    assert "Reports waiting: 1" in mod.page("/").text

    ok(mod.put(f"/moderation/hidden{path}", WHY))

    assert queue(mod) == ids(visitor, "/seasons", "seasons") == []
    assert "Reports waiting" not in mod.page("/").text
    for reader, status in ((visitor, 404), (ben, 404), (aiko, 200), (mod, 200)):
        answers = [*(reader.get(path + part) for part in parts), reader.page(path)]
        assert {each.status_code for each in answers} == {status}
    for refused in (
        ben.post("/reports", {"season": season} | WHY),
        ben.patch(path, {"name": "Mine"}),
        ben.delete(f"{path}/tournaments/any"),
    ):
        assert refused.status_code == 404
    ok(mod.delete(f"/moderation/hidden{path}", WHY))
    work()
    assert ids(visitor, "/seasons", "seasons") == [season]
    assert [line["text"] for line in ok(ben.get(f"{path}/audit"))["audit"]][1:] == [
        "A moderator has hidden this season. Only its admins see it.",
        "A moderator has shown this season again.",
    ]

    ok(mod.delete(f"/moderation{path}", WHY))

    assert {each.get(path).status_code for each in (aiko, mod, visitor)} == {404}
    assert "Rude" not in mod.get("/moderation/log").text + visitor.page("/seasons").text


def test_moderators_have_a_list_of_what_is_hidden(aiko, ben, mod):
    season = ok(aiko.post("/seasons", {"name": "Year", "game": "spokes", "points": [1]}))
    things = {
        "game": aiko.open_game(ben)["id"],
        "tournament": Event(aiko).created["id"],
        "board": make_board(aiko, visibility="public")["id"],
        "season": season["id"],
    }
    for kind, key in things.items():
        ok(mod.put(f"/moderation/hidden/{kind}s/{key}", {"reason": kind}))

    def hidden(query=""):
        page = ok(mod.get(f"/moderation/hidden{query}"))
        return [line["reason"] for line in page["log"]], page["next"]

    assert hidden("?limit=3") == (["season", "board", "tournament"], 2)
    assert hidden("?cursor=2") == (["game"], None)
    page = mod.page("/moderation/hidden").text
    assert all(f'href="/{kind}s/{key}"' in page for kind, key in things.items())
    ok(mod.delete(f"/moderation/hidden/games/{things['game']}", WHY))
    ok(aiko.delete(f"/boards/{things['board']}"))
    assert hidden() == (["season", "tournament"], None)


@pytest.mark.parametrize("kind", ["game", "tournament"])
def test_struck_results_leave_the_ratings_until_they_are_put_back(kind, aiko, ben, mod, work):
    if kind == "game":
        key = ben.resign(play(aiko.open_game(ben), aiko, ben, moves=8))["id"]
    else:
        cup = Event(aiko, PAIRS | {"rounds": 1}, rated=True)
        cup.ids = [ok(cup.ask("POST", "/entrants", {}, by=each))["id"] for each in (aiko, ben)]
        cup.play(1)
        key = cup.created["id"]
    path = f"/moderation/struck/{kind}s/{key}"

    def ratings():
        work()
        return [ok(each.get(f"/players/{each.id}/ratings"))["ratings"] for each in (aiko, ben)]

    before = ratings()
    assert all(before)

    ok(mod.put(path, WHY))

    assert ratings() == [[], []]
    assert f"DELETE {path}" in mod.page(f"/moderation/act?{kind}={key}").text
    ok(mod.delete(path, {"reason": "Sorry"}))
    assert ratings() == before
    assert logged(mod) == [("unstrike", "Sorry"), ("strike", "Abuse")]
    assert "Back in the ratings" in mod.page("/moderation/log").text
    assert mod.put(f"/moderation/struck/{kind}s/nothing", WHY).status_code == 404


def test_a_renamed_player_cannot_take_the_name_back(ben, mod):
    ok(mod.put(f"/moderation/names/{ben.id}", WHY))

    assert refusal(ben.patch("/me", {"name": "Ben"})) == (422, "name_removed")


def test_an_invitation_lets_so_many_in_until_it_ends(mod, start, settings, clock):
    door = Client(create_app(start(replace(settings, sign_up=False))))
    first, second, third = (
        ok(mod.post("/moderation/invitations", {"uses": 2, "days": days})) for days in (1, 1, 2)
    )

    def join(name, invitation):
        return refusal(door.post("/players", {"name": name, "invitation": invitation["code"]}))

    assert refusal(door.post("/players", {"name": "Aiko"})) == (422, "sign_up_closed")
    assert join("Aiko", {"code": f"{first['id']}-guessed"}) == (422, "invitation_spent")
    assert door.page(f"/join/{first['code']}").status_code == 200
    assert [join(name, first)[0] for name in ("Mod", "Aiko", "Ben", "Chie")] == [409, 201, 201, 422]
    assert door.page(f"/join/{first['code']}").status_code == 410
    clock.advance(days=1)
    assert join("Chie", second) == (422, "invitation_spent")
    assert ids(mod, "/moderation/invitations", "invitations") == [third["id"]]
    ok(mod.delete(f"/moderation/invitations/{third['id']}"))
    assert join("Chie", third) == (422, "invitation_spent")


def test_erasure_takes_reports_and_names_out_of_the_queue_and_the_log(aiko, ben, mod, sign_up):
    ok(mod.put(f"/moderation/names/{ben.id}", {"name": "Benjamin"} | WHY))
    ok(aiko.post("/reports", {"player": mod.id} | WHY))
    ok(sign_up("Chie").post("/reports", {"player": ben.id} | WHY))
    assert [each["reason"] for each in ok(aiko.get("/me/export"))["personal"]["reports"]] == [
        "Abuse"
    ]

    ok(aiko.delete("/me")), ok(ben.delete("/me"))

    assert queue(mod) == []
    assert "Benjamin" not in mod.get("/moderation/log").text
    assert mod.page("/moderation/log").status_code == 200


def test_the_servers_status_is_in_the_moderators_language(mod, redis):
    redis.config_set("appendfsync", "everysec")
    try:
        troubles = ok(mod.get("/moderation/status?lang=ja"))["troubles"]
    finally:
        redis.config_set("appendfsync", "always")

    assert troubles[0].startswith("Redisのappendfsyncがeverysecのため")
    assert not [each for each in troubles if each.isascii()]
