"""What a club's own programs need: its ids, seeding, downloads, deleting and messages."""

import csv
import json

import pytest

from domain.tournament.messages import MESSAGES_A_DAY
from service.features.accounts.commands import AccountCommands
from service.features.tournaments.store import TEXTS
from tests.support.client import ok, refusal
from tests.support.seasons import finished
from tests.support.tournaments import SWISS, Event, other_game

IN_PAIRS = SWISS | {"table_size": 2}


def sheet(answer):
    return [*csv.DictReader(answer.data.decode("utf-8-sig").splitlines())]


def kept(velodrome, event):
    return [text for kind in TEXTS for text in velodrome[kind].of(event.created["id"]).values()]


def test_only_admins_see_the_clubs_ids(aiko, ben, visitor):
    night = other_game(aiko, entrants=1)
    entrant = night.enter(player=ben.id, external_id="M-77")
    ok(night.ask("PATCH", f"/entrants/{entrant['id']}", {"external_id": "M-78"}))
    night.ids.append(entrant["id"])
    night.play(1)

    [found] = night.read("/entrants?external_id=M-78")["entrants"]

    assert (entrant["external_id"], found["id"]) == ("M-77", entrant["id"])
    assert night.read("/entrants?external_id=M-77")["entrants"] == []
    assert any("id for Ben was changed" in each["text"] for each in night.read("/audit")["audit"])
    for part in ("/entrants.csv", "/results.csv", "/standings.csv"):
        assert "M-78" in [row["external_id"] for row in sheet(night.ask("GET", part))]
    for who in (ben, visitor, aiko.scoped("read")):
        assert night.ask("GET", "/entrants?external_id=M-78", by=who).status_code == 403
        for part in ("/entrants", "/entrants.csv", "/results.csv", "/standings.csv", "/audit"):
            assert "M-7" not in night.ask("GET", part, by=who).text
    assert "M-7" not in night.ask("POST", f"/entrants/{found['id']}/drop", by=ben).text
    assert "M-7" not in aiko.page(night.path).text


def test_an_id_is_one_entrants_and_only_an_admin_gives_it(aiko, ben):
    night = other_game(aiko, entrants=0)
    night.do(night.enter(name="Jo", external_id="1")["id"], "drop")

    again = night.ask("POST", "/entrants", {"name": "Al", "external_id": "1"})
    doubled = night.ask("POST", "/entrants/import", data="name,external_id\nAl,2\nBo,2\n")

    assert refusal(again) == refusal(doubled) == (422, "already_entered")
    assert night.ask("POST", "/entrants", {"external_id": "3"}, by=ben).status_code == 403
    assert night.read()["entrant_count"] == 0


def test_a_substitute_has_their_own_id_or_none(aiko):
    night = other_game(aiko, entrants=0, cap=2)
    one, two, _ = (night.enter(name=name, external_id=name * 2)["id"] for name in "ABC")

    assert night.do(one, "substitute", name="C")["external_id"] == "CC"
    assert night.do(two, "substitute", name="D")["external_id"] is None


def test_an_erased_players_id_and_messages_go(aiko, ben, velodrome, work):
    night = other_game(aiko, entrants=0)
    night.enter(player=ben.id, external_id="M-77")
    ok(night.ask("POST", "/admins", {"player": ben.id}))
    ok(night.ask("POST", "/messages", {"text": "Ring me"}, by=ben))
    ok(night.ask("DELETE", f"/admins/{ben.id}"))
    assert ok(ben.get("/me/export"))["personal"]["messages_to_entrants"] == {
        night.created["id"]: ["Ring me"]
    }

    ok(ben.delete("/me"))
    work()

    assert kept(velodrome, night) == []


def test_results_download_with_a_row_for_each_seat_and_no_draft(aiko):
    night = other_game(aiko, IN_PAIRS, entrants=1)
    night.enter(name="=1+1")
    round_ = night.draw(1)
    ok(night.score(round_, 1, [-3, 12.5]))
    night.draw(2, publish=False)

    rows = sheet(night.ask("GET", "/results.csv"))

    shown = [[row[key] for key in ("round", "table", "seat", "place", "score")] for row in rows]
    assert shown == [["1", "1", "1", "2", "-3"], ["1", "1", "2", "1", "12.5"]]
    assert {row["name"] for row in rows} == {"Guest 1", "'=1+1"}


def test_a_private_events_games_download_as_records(aiko, ben, visitor, work):
    cup = Event(aiko, IN_PAIRS, entrants=[aiko, ben], play="online", visibility="private")
    game = ben.read({"id": cup.draw(1)["tables"][0]["game"]})
    assert cup.ask("GET", "/records").text == ""
    ben.resign(game)
    work()

    [line] = cup.ask("GET", "/records", by=ben).text.splitlines()

    assert json.loads(line) == ben.read(game, "/export")
    assert cup.ask("GET", "/records", by=visitor).status_code == 404


def test_a_deleted_event_is_gone_with_all_that_was_typed(aiko, ben, velodrome, work):
    cup = Event(aiko, IN_PAIRS, entrants=[aiko, ben], play="online")
    ok(cup.ask("PATCH", f"/entrants/{cup.ids[1]}", {"external_id": "M-77"}))
    ok(cup.ask("POST", "/messages", {"text": "Hello"}))
    terms = {"name": "Year", "game": "spokes", "points": [1]}
    season = f"/seasons/{ok(aiko.post('/seasons', terms))['id']}"
    ok(aiko.put(season + cup.path))
    game = {"id": cup.draw(1)["tables"][0]["game"]}

    assert cup.ask("DELETE").status_code == 204
    work()

    for method, part in [("GET", ""), ("GET", "/audit"), ("DELETE", ""), ("POST", "/finish")]:
        assert cup.ask(method, part).status_code == 404
    assert {aiko.page(cup.path + part).status_code for part in ("", "/console")} == {404}
    for listed in ("/tournaments", "/me/tournaments?status=cancelled", season):
        assert ok(aiko.get(listed))["tournaments"] == []
    assert (ben.read(game)["status"], kept(velodrome, cup)) == ("cancelled", [])


def test_an_event_with_a_result_stays_even_if_its_game_has_only_just_ended(aiko, ben):
    cup = Event(aiko, IN_PAIRS, entrants=[aiko, ben], play="online")
    ben.resign({"id": cup.draw(1)["tables"][0]["game"]})
    assert refusal(cup.ask("DELETE")) == (422, "has_results")


def test_what_a_moderator_has_hidden_cannot_be_deleted_from_under_them(aiko, ben, velodrome):
    night = Event(aiko, entrants=[ben])
    ok(night.ask("POST", "/messages", {"text": "Rudeword"}))
    velodrome[AccountCommands].appoint_moderator(ben.id)
    ok(ben.put(f"/moderation/hidden{night.path}", {"reason": "Abuse"}))

    assert refusal(night.ask("DELETE")) == (422, "entry_closed")
    assert "Aiko: Rudeword" in ben.get("/moderation/hidden").text


def test_a_finished_event_can_be_renamed_and_made_private_and_no_more(aiko, ben, visitor, work):
    cup = Event(aiko, IN_PAIRS | {"rounds": 1}, entrants=[aiko, ben], play="online")
    game = ben.resign({"id": cup.draw(1)["tables"][0]["game"]})
    work()
    before = cup.read()

    after = ok(cup.ask("PATCH", "", {"name": "Last year", "visibility": "private"}))
    work()

    assert (after["status"], after["version"]) == ("finished", before["version"] + 1)
    assert (
        visitor.get(cup.path).status_code == visitor.get(f"/games/{game['id']}").status_code == 404
    )
    assert refusal(cup.ask("PATCH", "", {"scoring": {"bye": 1}})) == (422, "tournament_over")


def test_a_reopened_final_seats_nobody_who_has_since_erased_their_account(aiko, ben, work):
    form = {"type": "double_elimination", "table_size": 2}
    cup = Event(aiko, form, entrants=[aiko, ben], play="online", auto_rounds=True)
    cup.draw(1)
    for number in (1, 2):
        ben.resign({"id": cup.read(f"/rounds/{number}")["tables"][0]["game"]})
        work()
    ok(ben.delete("/me"))
    upset = {"places": dict(zip(cup.ids, [2, 1], strict=True)), "reason": "Misread"}

    ok(cup.ask("PUT", "/rounds/2/tables/1/result", upset))
    work()

    assert (cup.read()["status"], cup.read()["round"]) == ("active", 2)
    ok(cup.ask("POST", "/finish"))
    assert cup.read("/standings")["winners"] == cup.ids[:1]


def seeds(event, **how):
    entrants = ok(event.ask("POST", "/seeding", how))["entrants"]
    assert [each["seed"] for each in entrants] == [*range(1, len(entrants) + 1)]
    return [each["name"] for each in entrants]


def test_seeding_by_rating_puts_the_unrated_last(aiko, ben, sign_up, work):
    game = aiko.open_game(ben)
    for _ in range(12):
        game = next(who for who in (aiko, ben) if who.read(game)["your_turn"]).move(game)
    aiko.resign(game)
    work()
    cup = Event(aiko, entrants=[sign_up("Chie"), aiko, ben], play="online")

    assert seeds(cup, by="rating") == ["Ben", "Aiko", "Chie"]
    assert cup.read("/audit")["audit"][-1]["text"] == "The entrants were seeded by rating."
    assert other_game(aiko).ask("POST", "/seeding", {"by": "rating"}).json["field"] == "by"


def test_seeding_by_a_season_finds_people_by_account_or_by_name(aiko, ben):
    season = ok(aiko.post("/seasons", {"name": "Year", "game": "spokes", "points": [5, 3, 1]}))
    ok(aiko.put(f"/seasons/{season['id']}{finished(aiko, 'Jo', ben, 'Al').path}"))
    cup = Event(aiko)
    for who in ({"name": "New"}, {"name": "AL"}, {"player": ben.id}, {"name": "jo"}):
        cup.enter(**who)

    assert seeds(cup, by="season", season=season["id"]) == ["jo", "Ben", "AL", "New"]
    assert cup.ask("POST", "/seeding", {"by": "season"}).json["field"] == "season"
    assert cup.ask("POST", "/seeding", {"by": "season", "season": "none"}).status_code == 404


def test_seeding_by_lot_outdates_a_draft_and_ends_with_round_1(aiko):
    night = other_game(aiko, entrants=20)
    night.draw(1, publish=False)

    assert seeds(night, by="random") != seeds(night, by="random")
    assert night.read("/rounds/1")["outdated"]
    ok(night.ask("DELETE", "/rounds/1"))
    night.draw(1)
    assert refusal(night.ask("POST", "/seeding", {"by": "random"})) == (422, "already_started")


def test_messages_are_for_entrants_and_admins_alone(aiko, ben, sign_up, visitor):
    night, stranger = Event(aiko, entrants=[ben]), sign_up("Chie")

    ok(night.ask("POST", "/messages", {"text": "The door code is <4711>"}))

    [read] = ok(night.ask("GET", "/messages", by=ben))["messages"]
    assert (read["text"], read["by"]["id"]) == ("The door code is <4711>", aiko.id)
    assert "&lt;4711&gt;" in ben.page(night.path).text
    for who in (stranger, visitor):
        assert "4711" not in who.page(night.path).text + night.ask("GET", "/audit", by=who).text
    assert night.ask("POST", "/messages", {"text": " "}).json["field"] == "text"


@pytest.mark.parametrize("later", [False, True])
def test_a_tournament_sends_only_so_many_messages_a_day(aiko, clock, later):
    night = Event(aiko)
    for _ in range(MESSAGES_A_DAY):
        ok(night.ask("POST", "/messages", {"text": "Again"}))
    clock.advance(seconds=86_400 if later else 86_000)

    assert night.ask("POST", "/messages", {"text": "More"}).status_code == (201 if later else 429)
