import json
from dataclasses import replace
from pathlib import Path

from service.features.backup.rebuilder import Rebuilder
from tests.release.breaks import BREAKS, allowed
from tests.support.client import as_far_as, ok, play


def test_the_changelog_tells_of_each_break():
    changelog = (Path(__file__).parents[2] / "CHANGELOG.md").read_text("utf-8")
    assert [title for title in BREAKS if f"**{title}**" not in changelog] == []


def test_the_store_gives_every_answer_that_the_release_gave(stored, facts, upgraded, velodrome):
    club, differing = upgraded, set()
    for path, answer in json.loads(stored.with_name("answers.json").read_text("utf-8")).items():
        for line in answer.get("audit", ()):
            del line["text"]  # a sentence for people, whose wording is no promise
        now = as_far_as(answer, ok(club.aiko.get(path)))
        differing |= {(path, key) for key in answer if key not in now or now[key] != answer[key]}
    assert differing == allowed(stored.parent.name, facts)
    # Pig is not installed in this process. Its games are verified in test_format_2.py.
    pig = tuple(f"game:{game}:" for name, game in club.games.items() if name.endswith("pig"))
    faults = velodrome[Rebuilder].verify(lambda _: None)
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
