"""What a player was called before, and finding players by a flag."""

import pytest

from service.features.accounts.commands import AccountCommands
from service.features.accounts.former_names import MOST_FORMER_NAMES
from service.features.accounts.queries import PlayerQueries
from service.features.accounts.store import NAMES
from service.features.backup.rebuilder import Rebuilder
from service.storage import keys
from tests.support.client import ok, refusal

FLAGS = keys.key(keys.tag_of(NAMES), "index:flags")


def name_at(velodrome, player, moment):
    return velodrome[PlayerQueries].name_histories([player.id])[player.id].until(moment + 1)


def take_away(velodrome, old, new):
    velodrome[AccountCommands].rename(velodrome[PlayerQueries].find(old).id, new, by_moderator=True)


def test_a_player_has_the_name_that_they_had_at_each_moment(aiko, ben, velodrome, clock):
    start = clock()
    for name in ("Aya", "Aya", "Emi"):
        clock.advance(seconds=1)
        ok(aiko.patch("/me", {"name": name}))
    then = [name_at(velodrome, aiko, start + n) for n in (0, 999, 1000, 2999, 3000)]
    assert then == ["Aiko", "Aiko", "Aya", "Aya", "Emi"]
    assert name_at(velodrome, ben, start) == "Ben"


def test_a_refused_rename_adds_no_former_name(aiko, ben, velodrome):
    assert refusal(aiko.patch("/me", {"name": "Ben"})) == (409, "name_taken")
    assert velodrome[PlayerQueries].former_names(aiko.id) == []


def test_a_full_list_forgets_the_briefest_name_and_keeps_a_removed_one(aiko, velodrome, clock):
    start = clock()
    clock.advance(days=1)
    ok(aiko.patch("/me", {"name": "Rude"}))
    take_away(velodrome, "Rude", "Rider")
    for number in range(MOST_FORMER_NAMES):
        clock.advance(seconds=1 + number)
        ok(aiko.patch("/me", {"name": f"Name {number}"}))
    kept = [each.name for each in velodrome[PlayerQueries].former_names(aiko.id)]
    assert (len(kept), kept[:3]) == (MOST_FORMER_NAMES, ["Aiko", "Rude", "Name 1"])
    assert name_at(velodrome, aiko, start) == "Aiko"
    assert name_at(velodrome, aiko, start + 86_400_000) is None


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
    assert velodrome[PlayerQueries].former_names(aiko.id) == []
    assert not any(b"aiko" in member for member in redis.zrange(FLAGS, 0, -1))


@pytest.mark.parametrize("index", ["kept", "missing", "rebuilt"])
def test_the_banned_and_the_moderators_are_listed(aiko, ben, sign_up, velodrome, redis, index):
    chie, accounts = sign_up("Chie"), velodrome[AccountCommands]
    for each in (aiko, ben, chie):
        accounts.appoint_moderator(each.id)
    accounts.ban(ben.id)
    accounts.ban(chie.id)
    accounts.unban(chie.id)
    accounts.dismiss_moderator(chie.id)
    if index == "missing":
        velodrome[PlayerQueries].search(
            "A"
        )  # An older store has a whole index of names, and no flags.
        redis.delete(FLAGS)
    if index == "rebuilt":
        velodrome[Rebuilder].rebuild(lambda _: None)
    assert velodrome[PlayerQueries].banned() == {ben.id}
    assert velodrome[PlayerQueries].moderators() == {aiko.id}


def sign_in(visitor, name, password):
    return visitor.post("/sign-ins", {"name": name, "password": password})


@pytest.mark.parametrize("index", ["kept", "rebuilt"])
def test_a_name_that_was_taken_away_still_signs_in_beside_its_new_owner(
    sign_up, visitor, velodrome, index
):
    first = sign_up("Aiko", password="correct horse")
    take_away(velodrome, "Aiko", "Rider 1")
    second = sign_up("Aiko", password="battery staple")
    if index == "rebuilt":
        velodrome[Rebuilder].rebuild(lambda _: None)
    back = ok(sign_in(visitor, "aiko", "correct horse"))
    assert (back["id"], back["name"]) == (first.id, "Rider 1")
    assert ok(sign_in(visitor, "Aiko", "battery staple"))["id"] == second.id
    assert refusal(sign_in(visitor, "Aiko", "a wrong guess")) == (401, "unauthenticated")


def test_a_name_that_a_player_gave_up_signs_nobody_in(sign_up, visitor):
    ok(sign_up("Aiko", password="correct horse").patch("/me", {"name": "Aya"}))
    assert refusal(sign_in(visitor, "Aiko", "correct horse")) == (401, "unauthenticated")


@pytest.mark.parametrize("answer", [{"renamed": False}, {"name": "Aya"}])
def test_every_page_tells_a_renamed_player_until_they_answer(aiko, ben, velodrome, answer):
    def told(player):
        on_pages = ("You are now called" in player.page(path).text for path in ("/", "/lobby"))
        return {ok(player.get("/me"))["renamed"], *on_pages}

    take_away(velodrome, "Aiko", "Rider 1")
    assert (told(aiko), told(ben)) == ({True}, {False})
    assert aiko.patch("/me", {"renamed": True}).json["field"] == "renamed"
    ok(aiko.patch("/me", answer))
    assert told(aiko) == {False}


def test_former_names_are_in_my_download(aiko):
    ok(aiko.patch("/me", {"name": "Aya"}))
    [former] = ok(aiko.get("/me/export"))["personal"]["former_names"]
    assert former == {"name": "Aiko", "until": "2030-01-01T12:00:00.000Z", "by_moderator": False}
