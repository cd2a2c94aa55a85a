"""A war that was stored with no `scoring` counts only its last turn, wherever it goes."""

import json
from dataclasses import replace
from pathlib import Path

import pytest

from domain.table.commands import Join
from domain.table.compound import Open
from domain.table.seating import agree_terms
from domain.tournament.commands import Create
from domain.tournament.founding import found
from service.eventstore.idempotency import Caller
from service.features.games.commands import GameCommands
from service.features.tournaments.commands import TournamentCommands
from tests.domain.kanno.campaign import apart
from tests.support.boards import make_board
from tests.support.client import ok, refusal, to_move

UNSAID = {"mode": "standard"}


@pytest.fixture
def three(aiko, ben, sign_up):
    return aiko, ben, sign_up("Chie")


@pytest.fixture
def old_war(three, velodrome):
    def store(options=UNSAID, **terms):
        terms = replace(agree_terms("kanno", {}, 3, host=three[0].id, **terms), options=options)
        velodrome[GameCommands].handle("old", Open(terms, [Join(each.id) for each in three]))
        return three[0].read({"id": "old"})

    return store


def passed_out(game, three):
    while game["status"] == "active":
        game = ok(to_move(game, *three).says(game, "pass"))
    return game


def released_japan():
    record = Path(__file__).parents[3] / "records" / "kanno-standard.json"
    return json.loads(record.read_bytes())["events"][0]["data"]["terrain"]


def scoring(game):
    return game["position"]["scoring"]


def test_its_fork_and_its_record_are_final_and_its_rematch_is_not(old_war, three, aiko):
    game = passed_out(old_war(position={"units": apart(), "turn": 5}), three)

    fork = ok(aiko.post("/games/old/fork", {"version": 10}))
    imported = ok(aiko.post("/games/import", aiko.read(game, "/export")))
    again = ok(aiko.post("/games/old/rematch"))

    assert game["position"]["score"] == game["position"]["points"]
    assert [*map(scoring, (game, fork, imported, again))] == [*["final"] * 3, "each_turn"]
    assert imported["imported"] == "verified"
    page = aiko.page("/games/old").text
    assert "Scoring: Only the last turn counts" in page
    assert "Scoring: Every turn counts" in page.partition('id="rematch-terms"')[2]


def test_its_rematch_on_a_players_board_counts_every_turn(old_war, aiko, ben):
    board = make_board(aiko, game="kanno", visibility="public")["id"]
    aiko.resign(ben.resign(old_war(UNSAID | {"board": board, "board_revision": 1})))
    assert ok(aiko.post("/games/old/rematch"))["options"]["scoring"] == "each_turn"


def test_a_rematch_keeps_a_scoring_that_was_chosen(three, aiko, ben):
    game = aiko.open_game(*three[1:], game="kanno", options={"scoring": "final"})
    aiko.resign(ben.resign(game))
    assert scoring(ok(aiko.post(f"/games/{game['id']}/rematch"))) == "final"


def test_a_stored_tournament_that_has_not_begun_is_final(three, aiko, velodrome, work):
    format_ = {"type": "swiss", "rounds": 1, "table_size": 3}
    created = found(aiko.id, "kanno", {}, "online", name="Cup", format=format_)
    stored = Create(replace(created, options=UNSAID))
    velodrome[TournamentCommands].handle("cup", stored, Caller(aiko.id))
    for each in three:
        ok(aiko.post("/tournaments/cup/entrants", {"player": each.id}))

    ok(aiko.post("/tournaments/cup/rounds", {"number": 1}))
    work()

    [table] = ok(aiko.get("/tournaments/cup/rounds/1"))["tables"]
    assert scoring(aiko.read({"id": table["game"]})) == "final"
    assert aiko.read({"id": table["game"]}, "/terrain")["terrain"] == released_japan()
    assert "Only the last turn counts" in aiko.page("/tournaments/cup").text


def test_statistics_keep_the_scorings_apart(old_war, three, aiko, ben, work):
    chosen = ({}, {"scoring": "final"})
    for game in (old_war(), *(aiko.open_game(*three[1:], game="kanno", options=o) for o in chosen)):
        aiko.resign(ben.resign(game))
    work("views")

    queries = "", "scoring=", "scoring=each_turn", "scoring=final"
    assert [ok(ben.get(f"/stats/kanno?{each}"))["games"] for each in queries] == [1, 1, 1, 2]
    assert refusal(ben.get("/stats/kanno?scoring=best")) == (400, "invalid_request")
    assert 'value="final" selected' in ben.page("/stats/kanno?scoring=final").text


def test_the_chart_has_the_score_and_what_the_turn_would_add(three, aiko):
    position = {"units": apart(), "turn": 6, "phase": 2, "score": {"south": 20}}
    game = passed_out(aiko.open_game(*three[1:], game="kanno", position=position), three)

    first, *_, last = aiko.read(game, "/timeline")["chart"]

    assert (first["scores"], first["gains"]) == ([20, 0, 0], [1, 3, 1])
    assert (last["scores"], last["gains"]) == ([21, 3, 1], [0, 0, 0])
    assert "what the turn would add" in aiko.get(f"/games/{game['id']}/chart.svg").text
