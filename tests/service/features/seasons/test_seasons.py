import csv
import io

from service.features.seasons import tallies
from tests.support.client import ok, refusal
from tests.support.seasons import ONE_RACE, entry, finished, rows, totals
from tests.support.tournaments import SWISS, Event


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


def test_an_event_with_no_result_pays_nobody(aiko, season):
    rained_off = Event(aiko, ONE_RACE, entrants=3)
    rained_off.draw(1)
    ok(rained_off.ask("POST", "/finish"))
    ok(aiko.put(season + rained_off.path))

    assert [row["points"] for row in rows(aiko, season)] == [0, 0, 0]


def test_a_seated_absentee_is_paid_nothing(aiko, season):
    event = Event(aiko, ONE_RACE, entrants=3)
    event.draw(1)
    first, second, absent = event.ids
    result = {"places": {first: 1, second: 2}, "absent": [absent]}
    ok(event.ask("PUT", "/rounds/1/tables/1/result", result))
    ok(aiko.put(season + event.path))

    assert totals(aiko, season) == [(1, "Rider 1", 5), (2, "Rider 2", 3), (3, "Rider 3", 0)]


def test_a_bye_alone_pays_nothing(aiko, season):
    event = Event(aiko, SWISS | {"rounds": 1, "table_size": 2}, entrants=3)
    [bye] = event.play(1)["byes"]
    ok(aiko.put(season + event.path))

    paid = {row["name"]: row["points"] for row in rows(aiko, season)}
    assert paid.pop(event.standings()[bye]["name"]) == 0
    assert all(paid.values())


def test_a_knockout_that_ends_before_its_final_pays_no_win(aiko, season):
    cup = Event(aiko, {"type": "knockout", "table_size": 2, "advance": 1}, entrants=4)
    cup.play(1)
    ok(cup.ask("POST", "/finish"))
    ok(aiko.put(season + cup.path))

    assert [row["points"] for row in rows(aiko, season)] == [3, 3, 1, 1]


def test_the_csv_marks_discarded_results(aiko, season):
    ok(aiko.patch(season, {"best_of": 1, "points": [5, 2.5, 1]}))
    for name, people in (("May", ["Jo", "Al", "Bo"]), ("June", ["Al", "Jo", "Cy"])):
        ok(aiko.put(season + finished(aiko, *people, name=name).path))

    lines = aiko.get(f"{season}/standings.csv").data.decode("utf-8-sig").splitlines()

    assert lines[:4] == [
        "rank,name,player,points,May,June,discarded",
        "1,Jo,,5,5,2.5,June (2.5)",
        "1,Al,,5,2.5,5,May (2.5)",
        "3,Bo,,1,1,,",
    ]


def test_the_standings_are_added_up_once_for_each_change(aiko, ben, visitor, season, monkeypatch):
    done, running = finished(aiko, ben, "Al", "Bo"), Event(aiko, entrants=4)
    for event in (done, running):
        ok(aiko.put(season + event.path))
    sums, add_up = [], tallies.standings
    monkeypatch.setattr(tallies, "standings", lambda *given: sums.append(1) or add_up(*given))

    pages = [each.page(season).text for each in (ben, visitor, aiko)]
    running.play(1)
    assert visitor.get(f"{season}/standings.csv").status_code == 200
    assert (totals(visitor, season)[0], len(sums)) == ((1, "Ben", 5), 1)
    assert ['class="mine"' in each for each in pages] == [True, False, False]

    ok(ben.patch("/me", {"name": "Benji"}))
    assert totals(visitor, season)[0] == (1, "Benji", 5)
    done.do(done.ids[0], "disqualify")
    assert totals(visitor, season)[0] == (1, "Al", 5)
    assert "Benji" in visitor.page(season).text


def test_past_its_limit_of_changes_a_season_can_only_lose_things(aiko, ben, season, monkeypatch):
    monkeypatch.setattr("domain.season.decider.MOST_CHANGES", 3)
    event = Event(aiko)
    ok(aiko.put(season + event.path))
    ok(aiko.post(f"{season}/admins", {"name": "Ben"}))

    assert refusal(aiko.patch(season, {"best_of": 2})) == (422, "too_many_changes")
    ok(aiko.delete(season + event.path))
    assert refusal(aiko.put(season + event.path)) == (422, "too_many_changes")
    ok(aiko.delete(f"{season}/admins/{ben.id}"))
    ok(aiko.delete(season))


def test_the_audit_comes_in_pages_that_each_know_the_terms_before(aiko, season):
    ok(aiko.patch(season, {"best_of": 2}))
    ok(aiko.put(season + Event(aiko).path))
    for best_of in (3, 4):
        ok(aiko.patch(season, {"best_of": best_of}))
    whole = ok(aiko.get(f"{season}/audit"))
    changes = [line["changes"].get("best_of") for line in whole["audit"]]
    assert (changes, whole["next"]) == ([None, [None, 2], None, [2, 3], [3, 4]], None)

    for limit in (1, 2, 3):
        lines, cursor = [], 0
        while cursor is not None:
            page = ok(aiko.get(f"{season}/audit?limit={limit}&cursor={cursor}"))
            lines, cursor = lines + page["audit"], page["next"]
        assert lines == whole["audit"]
    assert ok(aiko.get(f"{season}/audit?cursor=9")) == {"audit": [], "next": None}
