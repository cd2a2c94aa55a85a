"""Pairs and built-in bots, online."""

import pytest

from tests.support.client import ok, refusal
from tests.support.games import FOR_THREE
from tests.support.tournaments import SWISS, Event

TEAMS = {"options": {"mode": "teams"}, "pairs": True, "play": "online"}


@pytest.mark.parametrize("game", FOR_THREE)
def test_bots_play_a_tournament_with_a_final_by_themselves(aiko, work, game):
    form = SWISS | {"rounds": 1, "table_size": 3, "cut": {"top": 3}}
    event = Event(aiko, form, game=game, play="online", auto_rounds=True)
    names = [event.enter(bot="easy")["name"] for _ in range(3)]

    event.draw(1)
    work("bots", "flow")

    assert names == ["Easy bot 1", "Easy bot 2", "Easy bot 3"]
    assert (event.read()["status"], event.read("/rounds/2")["stage"]) == ("finished", "final")


def test_only_an_admin_enters_a_bot_and_only_online(aiko, ben):
    online, hall = Event(aiko, play="online"), Event(aiko)

    assert refusal(online.ask("POST", "/entrants", {"bot": "hard"}, by=ben)) == (
        403,
        "not_an_admin",
    )
    assert hall.ask("POST", "/entrants", {"bot": "hard"}).json["field"] == "bot"


def test_partners_sit_score_and_are_ruled_on_together(aiko, sign_up, work):
    event, players = Event(aiko, SWISS | {"table_size": 6}, **TEAMS), [*map(sign_up, "ABCDEF")]
    for one, other in zip(players[::2], players[1::2], strict=True):
        members = [{"player": one.id}, {"name": other.name}]
        event.ids.append(event.enter(name=one.name + other.name, members=members)["id"])
    again = event.ask("POST", "/entrants", {"members": [{}, {"name": "A"}]})
    assert refusal(again) == (422, "already_entered")
    assert event.ask("POST", "/entrants", {"name": "A"}).json["field"] == "members"
    round_ = event.draw(1)
    [table] = round_["tables"]
    game = {"id": table["game"]}

    def seated():
        work()
        return [seat["player"]["name"] for seat in aiko.read(game)["seats"]]

    assert sorted(seated()[n] + seated()[n + 3] for n in range(3)) == ["AB", "CD", "EF"]
    sign_up("G")
    event.do(table["entrants"][0], "substitute", name="G", member=1)
    assert seated()[3] == "G"
    ok(event.report(round_, 1, [2, 1, 3], reason="Stuck"))
    work()

    assert aiko.read(game)["result"]["places"] == [3, 1, 5, 3, 1, 5]
    assert [event.standings()[each]["points"] for each in table["entrants"]] == [5, 10, 0]


def test_an_unrated_event_has_casual_games(aiko, ben, work):
    event = Event(aiko, SWISS | {"table_size": 2}, entrants=[aiko, ben], play="online", rated=False)
    game = ben.resign({"id": event.draw(1)["tables"][0]["game"]})
    work()

    assert (game["rated"], ok(ben.get("/ratings/spokes"))["ratings"]) == (False, [])
    assert ok(ben.post("/games/import", ben.read(game, "/export")))["imported"] == "verified"
