"""Nobody is entered as a partner, or brought back, without an act of their own."""

import pytest

from service.features.accounts.commands import AccountCommands
from tests.support.client import ok, refusal
from tests.support.tournaments import SWISS, Event

DUELS = SWISS | {"table_size": 2}


@pytest.fixture
def pairs(aiko):
    return Event(aiko, options={"mode": "teams"}, play="online", pairs=True)


def ask(event, player, partner):
    return event.ask("POST", "/entrants", {"members": [{}, {"player": partner.id}]}, by=player)


def statuses(event):
    return [each["status"] for each in event.read("/entrants")["entrants"]]


def test_a_pair_is_pending_until_the_partner_accepts(pairs, ben, sign_up):
    chie = sign_up("Chie")
    pair = ok(ask(pairs, ben, chie))
    assert (pair["status"], pair["awaited"], pairs.read()["entrant_count"]) == (
        "pending",
        chie.id,
        0,
    )
    assert "Ben asks you to be their partner" in chie.page(pairs.path).text
    entry = f"/entrants/{pair['id']}"
    assert refusal(pairs.ask("POST", f"{entry}/admit")) == (422, "awaiting_partner")
    assert ok(pairs.ask("POST", f"{entry}/confirm", by=ben))["status"] == "pending"
    assert ok(pairs.ask("POST", f"{entry}/confirm", by=chie))["status"] == "active"


def test_being_asked_keeps_nobody_from_entering_with_another(pairs, ben, sign_up):
    chie, dai, emi = map(sign_up, ("Chie", "Dai", "Emi"))
    unwanted = ok(ask(pairs, ben, chie))
    ok(pairs.ask("POST", f"/entrants/{ok(ask(pairs, chie, dai))['id']}/confirm", by=dai))
    assert statuses(pairs) == ["dropped", "active"]
    assert (
        ok(pairs.ask("POST", f"/entrants/{unwanted['id']}/confirm", by=chie))["status"] == "dropped"
    )
    assert ok(ask(pairs, ben, emi))["status"] == "pending"


def test_a_partner_can_decline_or_block(pairs, ben, sign_up):
    chie, dai = sign_up("Chie"), sign_up("Dai")
    declined = ok(ask(pairs, ben, chie))["id"]
    ok(pairs.ask("POST", f"/entrants/{declined}/drop", by=chie))
    assert refusal(pairs.ask("POST", f"/entrants/{declined}/admit")) == (422, "awaiting_partner")
    ok(ask(pairs, ben, chie))
    ok(chie.put(f"/me/blocks/{ben.id}"))
    assert "asks you" not in chie.page(pairs.path).text
    assert refusal(ask(pairs, ben, chie)) == (422, "blocked")
    assert pairs.enter(members=[{"player": chie.id}, {"player": dai.id}])["status"] == "active"


def test_whoever_dropped_out_comes_back_by_their_own_act_and_as_a_newcomer(aiko, ben, sign_up):
    chie, dai, emi = map(sign_up, ("Chie", "Dai", "Emi"))
    event = Event(aiko, DUELS, entrants=[ben, chie, dai, emi], play="online", cap=2)
    mine = f"/entrants/{event.ids[0]}"
    ok(event.ask("POST", f"{mine}/drop", by=ben))
    assert refusal(event.ask("POST", f"{mine}/admit")) == (422, "dropped_themselves")
    again = {"player": ben.id}
    assert event.ask("POST", "/entrants", again).status_code == 422
    assert event.ask("POST", f"/entrants/{event.ids[1]}/substitute", again).status_code == 422

    assert ok(event.ask("POST", "/entrants", by=ben))["status"] == "waiting"
    event.do(event.ids[1], "drop")
    assert [each["name"] for each in event.read("/entrants")["entrants"][-2:]] == ["Emi", "Ben"]
    assert statuses(event) == ["dropped", "active", "active", "waiting"]


def test_once_play_has_begun_an_admin_lets_back_only_whoever_asks(aiko, ben):
    event = Event(aiko, DUELS, entrants=[aiko, ben])
    event.play(1)
    mine = f"/entrants/{event.ids[1]}"
    ok(event.ask("POST", f"{mine}/drop", by=ben))
    assert refusal(event.ask("POST", "/entrants", by=ben)) == (422, "entry_closed")
    assert "Let an admin bring me back" in ben.page(event.path).text
    assert ok(event.ask("POST", f"{mine}/confirm", by=ben))["status"] == "dropped"
    assert event.do(event.ids[1], "admit")["status"] == "active"


@pytest.mark.parametrize("play", ["online", "in_person"])
def test_a_banned_player_is_entered_in_no_way(play, aiko, ben, velodrome):
    last_year = Event(aiko, entrants=[aiko, ben], play=play)
    roster = last_year.ask("GET", "/entrants.csv").data
    velodrome[AccountCommands].ban(ben.id)
    event = Event(aiko, play=play)
    imported = event.ask("POST", "/entrants/import", data=roster, content_type="text/csv")
    assert (imported.json["row"], "Ben is banned" in imported.json["detail"]) == (3, True)
    for refused in (
        event.ask("POST", "/entrants", {"player": ben.id}),
        event.ask("POST", "/admins", {"name": "Ben"}),
        last_year.ask("POST", f"/entrants/{last_year.ids[1]}/admit"),
        last_year.ask("POST", f"/entrants/{last_year.ids[0]}/substitute", {"player": ben.id}),
    ):
        assert "Ben is banned" in refused.json["detail"]
    assert statuses(event) == []


def test_an_erased_players_row_enters_nobody_who_has_taken_the_name(aiko, ben, sign_up):
    roster = Event(aiko, entrants=[ben], play="online").ask("GET", "/entrants.csv").data
    ok(ben.delete("/me"))
    sign_up("Ben")
    event = Event(aiko, play="online")
    refused = event.ask("POST", "/entrants/import", data=roster, content_type="text/csv")
    assert (refused.json["row"], statuses(event)) == (2, [])


def test_whoever_an_admin_has_dropped_can_still_stay_out(aiko, ben):
    event = Event(aiko, entrants=[ben])
    event.do(event.ids[0], "drop")
    assert ok(event.ask("POST", f"/entrants/{event.ids[0]}/drop", by=ben))["left"]
    assert event.ask("POST", f"/entrants/{event.ids[0]}/admit").status_code == 422


def test_no_typed_name_passes_for_a_bots(aiko):
    event = Event(aiko, entrants=1)
    for method, part in (("POST", "/entrants"), ("PATCH", f"/entrants/{event.ids[0]}")):
        assert refusal(event.ask(method, part, {"name": "Deep [BOT]"})) == (409, "name_taken")


def test_in_a_hall_too_a_partner_with_an_account_is_asked(aiko, ben, sign_up, work):
    event, chie = Event(aiko, options={"mode": "teams"}, pairs=True), sign_up("Chie")
    pair = ok(event.ask("POST", "/entrants", {"members": [{}, {"name": "chie"}]}, by=ben))
    work()
    assert (pair["awaited"], "asked to be a partner" in chie.page("/").text) == (chie.id, True)
    alone = {"members": [{}, {"name": "Somebody new"}]}
    assert ok(event.ask("POST", "/entrants", alone, by=chie))["status"] == "active"
    assert "asked to be a partner" not in chie.page("/").text
