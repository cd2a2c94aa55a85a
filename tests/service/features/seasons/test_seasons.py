import csv
import io

import pytest

from tests.support.client import ok, refusal
from tests.support.tournaments import SWISS, Event

ONE_RACE = SWISS | {"rounds": 1, "table_size": 3}


@pytest.fixture
def season(aiko):
    terms = {"name": "2030", "game": "spokes", "points": [5, 3, 1]}
    return f"/seasons/{ok(aiko.post('/seasons', terms))['id']}"


def finished(admin, *people, **terms):
    """An event that these players or names finish in this order."""
    event = Event(admin, ONE_RACE, **terms)
    given = ({"name": each} if isinstance(each, str) else {"player": each.id} for each in people)
    event.ids = [event.enter(**each)["id"] for each in given]
    event.play(1)
    return event


def rows(client, season):
    return ok(client.get(f"{season}/standings"))["standings"]


def totals(client, season):
    return [(row["rank"], row["name"], row["points"]) for row in rows(client, season)]


def entry(client, season, name, n=0):
    return next(row for row in rows(client, season) if row["name"] == name)["results"][n]["entry"]


def test_people_are_the_same_by_account_or_name_until_an_admin_says_otherwise(aiko, ben, season):
    for people in ((ben, "Jo Li", "Al"), ("ＢＥＮ", "J. Li", "al")):
        ok(aiko.put(season + finished(aiko, *people).path))
    assert totals(ben, season) == [(1, "Ben", 10), (2, "Jo Li", 3), (2, "J. Li", 3), (4, "al", 2)]
    assert rows(ben, season)[0]["player"] == ben.id

    ok(
        aiko.post(
            f"{season}/merges", {"entries": [entry(aiko, season, n) for n in ("Jo Li", "J. Li")]}
        )
    )
    ok(aiko.post(f"{season}/splits", {"entries": [entry(aiko, season, "Ben", 1)]}))
    ok(aiko.put(season + finished(aiko, "Jo Li", ben, "Al").path))

    assert totals(ben, season) == [(1, "Jo Li", 11), (2, "Ben", 8), (3, "ＢＥＮ", 5), (4, "Al", 3)]
    rivals = {"entries": [entry(aiko, season, name) for name in ("Al", "Ben")]}
    assert refusal(aiko.post(f"{season}/merges", rivals)) == (422, "same_tournament")
    said = [line["text"] for line in ok(ben.get(f"{season}/audit"))["audit"]]
    assert "These are one person: Jo Li in “Club cup”, J. Li in “Club cup”." in said


def test_a_namesake_at_the_same_event_is_somebody_else(aiko, ben, season):
    ok(aiko.put(season + finished(aiko, ben, "Ben", "Al").path))

    assert [row["player"] for row in rows(aiko, season)] == [ben.id, None, None]


def test_only_finished_events_of_its_game_count_and_a_cheat_scores_nothing(aiko, season):
    running, done = Event(aiko, entrants=4), finished(aiko, "Jo", "Al", "Bo")
    running.play(1)
    for event in (running, done, done):
        ok(aiko.put(season + event.path))
    war = Event(aiko, ONE_RACE, game="kanno")
    assert refusal(aiko.put(season + war.path)) == (422, "wrong_game")

    done.do(done.ids[0], "disqualify")

    assert totals(aiko, season) == [(1, "Al", 5), (2, "Bo", 3), (3, "Jo", 0)]
    ok(aiko.delete(season + done.path))
    assert totals(aiko, season) == []


def test_a_private_event_counts_only_by_its_admins_leave(aiko, ben, season):
    private, hidden_later = (
        finished(ben, aiko, "Al", "Bo", visibility="private"),
        Event(ben, entrants=4),
    )
    assert refusal(aiko.put(season + private.path)) == (403, "not_an_admin")
    assert aiko.put(season + Event(ben, visibility="private").path).status_code == 404
    ok(aiko.put(season + hidden_later.path))
    ok(hidden_later.ask("PATCH", "", {"visibility": "private", "name": "Secret"}))
    hidden_later.play(1)
    ok(hidden_later.ask("POST", "/finish"))
    assert rows(aiko, season) == []
    assert (
        "Secret"
        not in aiko.get(season).text + aiko.get(f"{season}/audit").text + aiko.page(season).text
    )

    ok(aiko.post(f"{season}/admins", {"name": "Ben"}))
    ok(ben.put(season + private.path))
    ok(aiko.delete(f"{season}/admins/{ben.id}"))
    assert len(rows(aiko, season)) == 3
    ok(ben.delete(season + private.path))
    assert rows(aiko, season) == []


def test_the_csv_has_a_column_for_each_event_and_no_formula(aiko, season):
    for name, people in (("=Cup", ["=Jo", "Al", "Bo"]), ("name", ["Al", "Bo", "Cy"])):
        ok(aiko.put(season + finished(aiko, *people, name=name).path))

    sheet = list(
        csv.reader(io.StringIO(aiko.get(f"{season}/standings.csv").data.decode("utf-8-sig")))
    )

    assert sheet[:3] == [
        ["rank", "name", "player", "points", "'=Cup", "name"],
        ["1", "Al", "", "8", "3", "5"],
        ["2", "'=Jo", "", "5", "5", ""],
    ]


def test_a_season_is_in_downloads_and_erasure_and_can_be_deleted(aiko, ben, season, work):
    ok(aiko.post(f"{season}/admins", {"name": "Ben"}))
    ok(aiko.put(season + finished(aiko, ben, "Al", "Bo").path))
    work()
    assert ok(ben.get("/me/export"))["personal"]["seasons"] == [season.rpartition("/")[2]]

    ok(ben.delete("/me"))

    assert [each["name"] for each in ok(aiko.get(season))["admins"]] == ["Aiko"]
    assert totals(aiko, season)[0] == (1, "Former player", 5)
    assert len(ok(aiko.get("/seasons"))["seasons"]) == 1
    ok(aiko.delete(season))
    assert (aiko.get(season).status_code, ok(aiko.get("/seasons"))["seasons"]) == (404, [])
