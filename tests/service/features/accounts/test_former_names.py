"""What a player was called before, and finding players by a flag."""

import pytest

from service.features.accounts.former_names import MOST_FORMER_NAMES
from service.features.accounts.store import NAMES
from service.storage import keys
from tests.support.client import ok, refusal

FLAGS = keys.key(keys.tag_of(NAMES), "index:flags")


def take_away(velodrome, old, new):
    velodrome.accounts.rename(velodrome.players.find(old), new, by_moderator=True)


def test_a_player_has_the_name_that_they_had_at_each_moment(aiko, ben, velodrome, clock):
    start = clock()
    for name in ("Aya", "Aya", "Emi"):
        clock.advance(seconds=1)
        ok(aiko.patch("/me", {"name": name}))
    then = [velodrome.players.names_at([aiko.id], start + n) for n in (0, 999, 1000, 2999, 3000)]
    assert [each[aiko.id] for each in then] == ["Aiko", "Aiko", "Aya", "Aya", "Emi"]
    assert velodrome.players.names_at([ben.id, None, "nobody"], start) == {ben.id: "Ben"}


def test_a_refused_rename_adds_no_former_name(aiko, ben, velodrome):
    assert refusal(aiko.patch("/me", {"name": "Ben"})) == (409, "name_taken")
    assert velodrome.players.former_names(aiko.id) == []


def test_a_full_list_forgets_the_briefest_name_and_keeps_a_removed_one(aiko, velodrome, clock):
    start = clock()
    clock.advance(days=1)
    ok(aiko.patch("/me", {"name": "Rude"}))
    take_away(velodrome, "Rude", "Rider")
    for number in range(MOST_FORMER_NAMES):
        clock.advance(seconds=1 + number)
        ok(aiko.patch("/me", {"name": f"Name {number}"}))
    kept = [each.name for each in velodrome.players.former_names(aiko.id)]
    assert (len(kept), kept[:3]) == (MOST_FORMER_NAMES, ["Aiko", "Rude", "Name 1"])
    assert velodrome.players.names_at([aiko.id], start) == {aiko.id: "Aiko"}
    assert velodrome.players.names_at([aiko.id], start + 86_400_000) == {}


@pytest.mark.parametrize("again", ["Rude Word", "rude word", "Rudе Word", "Rude_Word.", "RudeWord"])
def test_a_name_that_a_moderator_took_away_cannot_be_taken_back(sign_up, velodrome, again):
    rude = sign_up("Rude Word")
    take_away(velodrome, "Rude Word", "Rider 1")
    ok(rude.patch("/me", {"name": "Polite"}))
    assert refusal(rude.patch("/me", {"name": again})) == (422, "name_removed")


def test_a_moderator_can_give_a_name_back_or_leave_it_to_its_rightful_owner(
    aiko, ben, sign_up, velodrome
):
    take_away(velodrome, "Aiko", "Rider 1")
    assert sign_up("Aiko").id != aiko.id
    take_away(velodrome, "Ben", "Rider 2")
    take_away(velodrome, "Rider 2", "Ben")
    assert ok(ben.get("/me"))["name"] == "Ben"


def test_former_names_are_not_public_and_go_with_the_account(aiko, ben, velodrome, redis):
    take_away(velodrome, "Aiko", "Rider 1")
    assert "Aiko" not in ben.get(f"/players/{aiko.id}").text + ben.page(f"/players/{aiko.id}").text
    assert ok(ben.get("/players?name=Aiko"))["players"] == []
    ok(aiko.delete("/me"))
    assert velodrome.players.former_names(aiko.id) == []
    assert not any(b"aiko" in member for member in redis.zrange(FLAGS, 0, -1))


@pytest.mark.parametrize("index", ["kept", "missing", "rebuilt"])
def test_the_banned_and_the_moderators_are_listed(aiko, ben, sign_up, velodrome, redis, index):
    chie, accounts = sign_up("Chie"), velodrome.accounts
    for each in (aiko, ben, chie):
        accounts.appoint_moderator(each.id)
    accounts.ban(ben.id)
    accounts.ban(chie.id)
    accounts.unban(chie.id)
    accounts.dismiss_moderator(chie.id)
    if index == "missing":
        velodrome.players.search("A")  # An older store has a whole index of names, and no flags.
        redis.delete(FLAGS)
    if index == "rebuilt":
        velodrome.names.rebuild()
    assert velodrome.players.banned() == {ben.id}
    assert velodrome.players.moderators() == {aiko.id}
