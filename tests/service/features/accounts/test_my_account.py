"""Renaming, bots' accounts, scopes, and links for another device."""

from dataclasses import replace

import pytest

from tests.support.client import ok, play, refusal
from tests.support.tournaments import SWISS, Event

NO_SCOPE, SPENT = (403, "insufficient_scope"), (422, "link_expired")


def test_a_new_name_shows_everywhere_and_frees_the_old_one(aiko, ben, sign_up, work):
    game = play(aiko.open_game(ben, game="spokes"), aiko, ben, moves=2)
    work()
    ok(aiko.patch("/me", {"name": " Aya "}))
    assert ben.read(game)["seats"][0]["player"]["name"] == "Aya"
    for path in ("/", f"/games/{game['id']}", f"/players/{aiko.id}"):
        assert "Aiko" not in ben.page(path).text
    assert [each["id"] for each in ok(ben.get("/players?name=Aya"))["players"]] == [aiko.id]
    assert sign_up("Aiko").id != aiko.id


@pytest.mark.parametrize("name", ["ben", "Вen", "", "x" * 41, "a\0b", "Easy bot"])
def test_a_rename_is_refused_just_as_a_new_name_is(aiko, ben, visitor, name):
    refused = refusal(aiko.patch("/me", {"name": name}))
    assert refused == refusal(visitor.post("/players", {"name": name}))
    assert refused[0] >= 400
    assert ok(aiko.get("/me"))["name"] == "Aiko"


def test_i_may_change_only_the_case_of_my_name_and_sign_in_by_it(aiko, visitor):
    ok(aiko.put("/me/password", {"password": "sesame 12"}))
    assert ok(aiko.patch("/me", {"name": "AIKO"}))["name"] == "AIKO"
    ok(visitor.post("/sign-ins", {"name": "aiko", "password": "sesame 12"}))


def test_a_bots_account_is_marked_wherever_its_name_is(aiko, sign_up, work):
    robo = sign_up("Robo", is_bot=True)
    game = robo.resign(play(aiko.open_game(robo, game="spokes"), aiko, robo, moves=8))
    cup = Event(aiko, SWISS | {"table_size": 2}, entrants=[aiko, robo], play="online")
    cup.draw(1)
    work()
    assert game["seats"][1]["player"]["is_bot"]
    table, event = f"/games/{game['id']}", f"/tournaments/{cup.created['id']}"
    for path in ("/", table, f"{table}/replay", f"/players/{robo.id}", "/archive", event):
        page = aiko.page(path).text.partition("<main")[2]
        assert "Robo [BOT]" in page, path
    assert aiko.patch("/me", {"is_bot": False}).json["field"] == "is_bot"


def test_the_leaderboard_is_seen_with_or_without_bots(aiko, sign_up, work):
    robo = sign_up("Robo")
    for _ in range(10):
        aiko.resign(play(aiko.open_game(robo, game="spokes"), aiko, robo, moves=8))
    work()
    ok(robo.patch("/me", {"is_bot": True}))

    def listed(query):
        rows = ok(aiko.get(f"/ratings/spokes{query}"))["ratings"]
        return [(each["rank"], each["player"]["name"]) for each in rows]

    assert listed("") == [(1, "Robo"), (2, "Aiko")]
    assert listed("?bots=false") == [(1, "Aiko")]


def test_a_bots_token_cannot_lock_its_owner_out_or_make_a_better_token(aiko):
    bot = aiko.scoped("read", "play", "organise")
    assert refusal(bot.put("/me/password", {"password": "sesame 12"})) == NO_SCOPE
    assert refusal(aiko.scoped("account").post("/me/tokens", {"name": "all"})) == NO_SCOPE
    as_bot = {"Authorization": f"Bearer {bot.token}"}
    assert bot.app.test_client().get("/settings", headers=as_bot).status_code == 403
    assert ok(bot.get("/me"))["scopes"] == ["read", "play", "organise"]


def test_an_admins_token_for_playing_rules_nothing(aiko, ben):
    cup = Event(aiko, entrants=[ben])
    drop = cup.ask("POST", f"/entrants/{cup.ids[0]}/drop", by=aiko.scoped("play"))
    assert refusal(drop) == NO_SCOPE


def carry_on(visitor, link):
    return visitor.post("/sign-ins/link", {"key": link["key"]})


def test_a_link_signs_a_guest_in_once_and_looking_at_it_does_not_spend_it(aiko, visitor):
    link = ok(aiko.post("/me/device-links"))
    assert "Carry on here as Aiko" in visitor.page(f"/carry-on/{link['key']}").text
    phone = replace(visitor, token=ok(carry_on(visitor, link))["token"])
    assert ok(phone.get("/me")) == ok(aiko.get("/me"))
    assert refusal(carry_on(visitor, link)) == SPENT


@pytest.mark.parametrize("end", ["time", "another link", "signing out", "erasure"])
def test_a_link_ends(aiko, visitor, clock, end):
    link = ok(aiko.post("/me/device-links"))
    {
        "time": lambda: clock.advance(minutes=5),
        "another link": lambda: ok(aiko.post("/me/device-links")),
        "signing out": lambda: ok(aiko.delete("/sign-ins/current")),
        "erasure": lambda: ok(aiko.delete("/me")),
    }[end]()
    assert refusal(carry_on(visitor, link)) == SPENT


def test_a_link_gives_no_scope_that_its_maker_lacks(aiko, visitor):
    link = ok(aiko.scoped("account").post("/me/device-links"))
    phone = replace(visitor, token=ok(carry_on(visitor, link))["token"])
    assert ok(phone.get("/me"))["scopes"] == ["account"]
