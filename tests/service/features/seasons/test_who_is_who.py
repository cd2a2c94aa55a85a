"""Who is the same person changes only when an admin says so."""

import pytest

from tests.support.client import ok, refusal
from tests.support.seasons import entry, finished, rows, totals


@pytest.fixture
def won_by(aiko, season, clock):
    """Count an event that a player or a name wins. Time passes before and after it."""

    def count(winner, second="Second", **terms):
        clock.advance(hours=1)
        event = finished(aiko, winner, second, "Third", **terms)
        ok(aiko.put(season + event.path))
        clock.advance(hours=1)
        return event

    return count


@pytest.fixture
def wins(aiko, season):
    """Return each winner's name, account and number of wins."""

    def read():
        counted = (
            (row["name"], row["player"], sum(each["rank"] == 1 for each in row["results"]))
            for row in rows(aiko, season)
        )
        return {each for each in counted if each[2]}

    return read


def rename(player, name):
    ok(player.patch("/me", {"name": name}))


@pytest.mark.parametrize("roster_first", [True, False])
def test_a_name_and_an_account_stay_joined_after_a_rename(roster_first, ben, won_by, wins):
    for winner in ("Ben", ben) if roster_first else (ben, "Ben"):
        won_by(winner)

    rename(ben, "Benji")

    assert wins() == {("Benji", ben.id, 2)}
    won_by("Ben"), won_by("Benji")
    assert wins() == {("Benji", ben.id, 4)}


def test_a_rename_captures_nobodys_results(ben, won_by, wins):
    won_by("Jo"), won_by(ben)

    rename(ben, "Jo")

    assert wins() == {("Jo", None, 1), ("Jo", ben.id, 1)}
    won_by(ben), won_by("Jo")
    assert wins() == {("Jo", None, 2), ("Jo", ben.id, 2)}


def test_somebody_who_signs_up_after_an_event_keeps_its_result(sign_up, won_by, wins):
    won_by("Jo")
    won_by(jo := sign_up("Jo"))

    rename(jo, "Joanna")

    assert wins() == {("Joanna", jo.id, 2)}


def test_whoever_takes_a_freed_name_gets_only_the_results_that_follow(ben, sign_up, won_by, wins):
    won_by(ben)
    rename(ben, "Benji")
    won_by("Ben")

    won_by(newcomer := sign_up("Ben")), won_by("Ben")

    assert wins() == {("Benji", ben.id, 2), ("Ben", newcomer.id, 2)}


@pytest.mark.parametrize("taken_off", [0, 1])
def test_a_merge_outlasts_either_of_its_events(taken_off, aiko, season, won_by, wins):
    events = [won_by(name) for name in ("J. Li", "Jo Li", "J. Li", "Jo Li")]
    entries = [entry(aiko, season, name) for name in ("J. Li", "Jo Li")]
    ok(aiko.post(f"{season}/merges", {"entries": entries, "name": "J. Li"}))

    ok(aiko.delete(season + events[taken_off].path))
    assert wins() == {("J. Li", None, 3)}
    ok(aiko.delete(season + events[1 - taken_off].path))
    assert wins() == {("J. Li", None, 2)}
    assert "These are one person: J. Li in “Club cup”" in aiko.page(f"{season}/audit").text


def test_the_admin_chooses_the_merged_name_from_theirs(aiko, ben, season, won_by, wins):
    won_by("B. Ito"), won_by(ben)
    entries = [entry(aiko, season, name) for name in ("B. Ito", "Ben")]

    def merge(name):
        return aiko.post(f"{season}/merges", {"entries": entries, "name": name})

    for name in ("Second", "Anything"):
        assert refusal(merge(name)) == (400, "invalid_request")
    ok(merge("B. Ito")), ok(merge("B. Ito"))
    assert wins() == {("B. Ito", ben.id, 2)}
    *_, counted, merged = ok(aiko.get(f"{season}/audit"))["audit"]
    assert counted["type"] == "tournament_counted"
    assert merged["text"].endswith("They are shown as B. Ito.")

    ok(merge("Ben"))
    assert wins() == {("Ben", ben.id, 2)}
    ok(ben.delete("/me"))
    assert totals(aiko, season)[0] == (1, "Former player", 10)
    assert "Ben" not in aiko.get(f"{season}/audit").text


def test_a_private_event_that_is_taken_off_takes_its_names_along(aiko, season, won_by, wins):
    private, _ = won_by("Secret", visibility="private"), won_by("Jo")
    entries = [entry(aiko, season, name) for name in ("Secret", "Jo")]
    ok(aiko.post(f"{season}/merges", {"entries": entries, "name": "Secret"}))

    ok(aiko.delete(season + private.path))

    assert wins() == {("Jo", None, 1)}
    assert "Secret" not in aiko.get(f"{season}/audit").text
