import json
from dataclasses import replace

from tests.support.client import as_far_as, ok, play


def test_the_store_gives_every_answer_that_the_release_gave(stored, club, velodrome):
    answers = json.loads(stored.with_name("answers.json").read_text("utf-8"))
    for path, answer in answers.items():
        for line in answer.get("audit", ()):
            del line["text"]  # a sentence for people, whose wording is no promise
        assert as_far_as(answer, ok(club.aiko.get(path))) == answer, path
    # Pig is not installed in this process. Its games are verified in test_format_2.py.
    pig = tuple(f"game:{game}:" for name, game in club.games.items() if name.endswith("pig"))
    faults = velodrome.rebuilder.verify(lambda _: None)
    assert [each for each in faults if not each.startswith(pig)] == []


def test_its_games_and_tournaments_go_on(club, work):
    players = club.aiko, club.ben, club.chie, club.dai
    assert ok(club.ben.get(f"/games/{club.games['running_race']}/draft"))["commands"]
    for name in ("running_race", "running_war"):
        game = club.aiko.read({"id": club.games[name]})
        assert play(game, *players, moves=4)["version"] > game["version"]

    league, online = (f"/tournaments/{club.tournaments[name]}" for name in ("league", "online"))
    assert ok(club.aiko.post(f"{league}/rounds/2/publish"))["status"] == "playing"
    table = club.aiko.read({"id": club.games["table_2"]})
    next(each for each in players if each.id == table["seats"][0]["player"]["id"]).resign(table)
    work("flow")
    assert ok(club.aiko.get(online))["round"] == 2


def test_its_tokens_cookies_and_links_stay_valid(club, app):
    assert ok(replace(club.visitor, token=club.named_token).get("/me"))["name"] == "Aiko"
    ok(club.visitor.post("/sign-ins", {"name": "Aiko", "password": club.password}))
    browser = app.test_client()
    browser.set_cookie("velodrome", club.cookie)
    assert browser.get("/api/v1/me").json["name"] == "Aiko"

    ok(club.dai.post(f"/games/{club.games['open']}/join", {"invite": club.links["game_invite"]}))
    key = club.links["reset"].removeprefix("/reset/")
    reset = club.visitor.post("/sign-ins/reset", {"key": key, "password": "battery staple"})
    assert ok(reset)["name"] == "Ben"
    assert browser.post(club.links["unsubscribe"]).status_code == 200
    assert ok(club.aiko.get("/me/notices"))["by_mail"] is False


def test_its_records_import_as_verified(release, aiko):
    records = sorted((release / "records").glob("*.json"))
    imported = [ok(aiko.post("/games/import", data=each.read_bytes())) for each in records]
    assert [game["imported"] for game in imported] == ["verified"] * 6
