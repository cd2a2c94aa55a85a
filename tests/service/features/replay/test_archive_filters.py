import json
import re

import pytest

from service.eventstore import cursors
from tests.support.boards import make_board
from tests.support.client import ok, play, refusal


@pytest.fixture
def games(aiko, ben, clock, work):
    """These are the latest first."""
    made = {"board": make_board(aiko, visibility="public")["id"]}
    for name, loser, guests, terms in [
        ("aikos", ben, [ben], {}),
        ("bens", aiko, [ben], {"options": {"board": "wide"}}),
        ("own", ben, [ben], {"options": {"board": made["board"]}}),
        ("bots", aiko, [], {"seats": 2, "bots": ["easy"]}),
        ("private", ben, [ben], {"visibility": "private"}),
    ]:
        clock.advance(seconds=1)
        game = aiko.open_game(*guests, game="spokes", **terms)
        made[name] = loser.resign(play(game, aiko, ben, moves=3) if guests else game)["id"]
    work("views")
    return made


def found(who, games, **query):
    names = {id: name for name, id in games.items()}
    return [names[game["id"]] for game in ok(who.get("/archive", query_string=query))["games"]]


def test_it_filters_by_winner_board_and_people(games, aiko, ben, visitor):
    assert found(visitor, games, winner=aiko.id) == ["own", "aikos"]
    assert found(visitor, games, winner=ben.id, player=aiko.id) == ["bens"]
    assert found(visitor, games, board="classic") == ["bots", "aikos"]
    assert found(visitor, games, board=games["board"]) == ["own"]
    assert found(visitor, games, people_only="true") == ["own", "bens", "aikos"]
    assert found(visitor, games, people_only="true", board="classic", limit=1) == ["aikos"]
    assert refusal(visitor.get("/archive?people_only=perhaps")) == (400, "invalid_request")


def test_nobody_can_look_up_an_erased_players_wins(games, ben, visitor):
    ok(ben.delete("/me"))
    assert found(visitor, games, winner=ben.id) == []


def test_a_sifted_search_is_paged_to_its_end(games, visitor, monkeypatch):
    monkeypatch.setattr(cursors, "MOST_SIFTED", 1)
    seen, query = [], {"board": "classic"}
    while query.get("cursor", True):
        page = ok(visitor.get("/archive", query_string=query))
        seen, query["cursor"] = seen + [game["id"] for game in page["games"]], page["next"]
    assert seen == [games["bots"], games["aikos"]]


def test_the_matching_records_are_streamed_and_each_imports(games, aiko, visitor):
    first = visitor.get("/archive/records?people_only=true&limit=2")
    rest = visitor.get(re.match(r'</api/v1(.*)>; rel="next"', first.headers["Link"])[1])

    records = [json.loads(line) for each in (first, rest) for line in each.text.splitlines()]

    assert "Link" not in rest.headers
    assert records == [aiko.read({"id": games[n]}, "/export") for n in ("own", "bens", "aikos")]
    assert ok(aiko.post("/games/import", records[0]))["imported"] == "verified"
    assert refusal(visitor.get("/archive/records?limit=501")) == (400, "invalid_request")


def test_the_page_shows_results_and_lengths_and_offers_what_it_found(games, aiko, visitor):
    page = visitor.page("/archive?name=Aiko&won=true&board=classic").text
    assert page.count("Won by Aiko · 3 moves") == 1
    assert (
        f"/api/v1/archive/records?board=classic&amp;player={aiko.id}&amp;winner={aiko.id}" in page
    )
