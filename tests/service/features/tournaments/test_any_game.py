"""Events and seasons of a game that has no rules here."""

import re

import pytest

from tests.support.client import ok, refusal
from tests.support.seasons import totals
from tests.support.tournaments import SWISS, other_game

CATAN = {"name": "Night", "game": "other", "game_name": "Catan", "format": SWISS}


def test_it_is_played_in_person_and_is_not_rated(aiko):
    made = ok(aiko.post("/tournaments", CATAN))
    assert (made["play"], made["rated"], made["game_name"]) == ("in_person", False, "Catan")
    assert ok(aiko.patch(f"/tournaments/{made['id']}", {"game_name": "Catan 2"}))["game_name"]


@pytest.mark.parametrize(
    ("change", "field"),
    [
        ({"game_name": None}, "game_name"),
        ({"game_name": " "}, "game_name"),
        ({"game": "spokes"}, "game_name"),
        ({"play": "online"}, "play"),
        ({"rated": True}, "rated"),
        ({"options": {"mode": "teams"}}, "options"),
        ({"format": SWISS | {"table_size": 13}}, "format.table_size"),
        ({"format": SWISS | {"groups": 2}}, "format.groups"),
        ({"format": SWISS | {"third_place": True}}, "format.third_place"),
    ],
)
def test_what_does_not_fit_is_refused_by_its_field(aiko, change, field):
    answer = aiko.post("/tournaments", CATAN | change)
    assert (answer.status_code, answer.json["field"]) == (400, field)


def test_it_cannot_be_opened_as_a_game(aiko):
    assert aiko.post("/games", {"game": "other"}).json["field"] == "game"


@pytest.mark.parametrize("kind", ["swiss", "league"])
@pytest.mark.parametrize(
    ("size", "count", "tables"), [(4, 5, [3, 2]), (6, 8, [4, 4]), (12, 25, [9, 8, 8]), (2, 3, [2])]
)
def test_no_table_is_larger_than_was_asked(aiko, kind, size, count, tables):
    night = other_game(aiko, {"type": kind, "rounds": 2, "table_size": size}, entrants=count)
    for number in (1, 2):
        sizes = [len(each["entrants"]) for each in night.play(number)["tables"]]
        assert sorted(sizes, reverse=True) == tables


def test_an_admin_can_seat_a_larger_table_by_hand(aiko):
    night = other_game(aiko, entrants=5)
    night.draw(1, publish=False)
    ok(night.ask("PUT", "/rounds/1/seats", {"tables": [night.ids]}))
    ok(night.ask("POST", "/rounds/1/publish"))
    assert [*night.read()["points"]] == ["2", "3", "4", "5"]


@pytest.mark.parametrize(
    "form",
    [
        SWISS,
        {"type": "double_elimination", "table_size": 2},
        {"type": "knockout", "table_size": 2, "third_place": True},
        {"type": "league", "table_size": 2, "rounds": 1, "groups": 2, "cut": {"top": 4}},
    ],
    ids=lambda form: form["type"],
)
def test_its_pages_name_the_game_and_never_speak_of_riders(aiko, form):
    night = other_game(aiko, form, entrants=8, reporting="players", game_name="<b>Azul</b>")
    night.play(1)
    night.draw(2)
    tabs = (f"/console?tab={each}" for each in ("rounds", "entrants", "settings"))
    parts = "", "/display", "/print", "/slips", "/audit", *tabs
    pages = [aiko.page(night.path + each) for each in parts] + [aiko.page(f"/embed{night.path}")]
    assert {page.status_code for page in pages} == {200}
    assert "&lt;b&gt;Azul" in pages[0].text
    for page in pages:
        assert not re.search(r"\brid(e|er|ers|es)\b|not installed|<b>Azul", page.text, re.I)


def test_a_season_counts_the_nights_of_its_own_game(aiko):
    terms = {"name": "Year", "game": "other", "game_name": "Catan", "points": [3, 1]}
    season = f"/seasons/{ok(aiko.post('/seasons', terms))['id']}"
    once = SWISS | {"rounds": 1}
    ours, theirs = (other_game(aiko, once, game_name=name) for name in ("CATAN ", "Azul"))
    ours.play(1)

    ok(aiko.put(season + ours.path))

    assert refusal(aiko.put(season + theirs.path)) == (422, "wrong_game")
    assert totals(aiko, season)[:2] == [(1, "Guest 1", 3), (2, "Guest 2", 1)]
    assert "Catan" in aiko.page(season).text
    assert aiko.post("/seasons", terms | {"game_name": None}).json["field"] == "game_name"
