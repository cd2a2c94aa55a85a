"""Notices that follow from what happens in a tournament."""

import pytest

from domain.table.commands import CallOff
from service.eventstore import queues
from service.features.games.commands import GameCommands
from tests.support.client import ok
from tests.support.tournaments import Event


@pytest.fixture
def cup(sign_up):
    return Event(sign_up("Admin"), options={"mode": "teams"}, pairs=True, play="online")


def ask(cup, asker, partner):
    members = [{"player": asker.id}, {"player": partner.id}]
    return ok(cup.ask("POST", "/entrants", {"members": members}, by=asker))["id"]


def test_a_player_is_told_once_of_each_who_asks_them_to_be_a_partner(
    cup, aiko, ben, sign_up, hook, save, work
):
    for player in (aiko, ben):
        save(player, webhook_url=hook.url)
    ask(cup, aiko, ben)
    work()
    ask(cup, sign_up("Dai"), sign_up("Emi"))
    work()
    ask(cup, sign_up("Chie"), ben)
    work()
    first, second = hook.notices()
    assert (first["kind"], first["player"]) == ("partner_request", ben.id)
    assert first["url"] == f"http://localhost{cup.path}"
    assert first["text"].startswith("Aiko asked you to be their partner in “Club cup”.")
    assert second["text"].startswith("Aiko, Chie asked you")


@pytest.mark.parametrize("answer", ["confirm", "drop"])
def test_a_request_that_has_been_answered_is_not_sent(cup, aiko, ben, hook, save, work, answer):
    save(ben, webhook_url=hook.url)
    pair = ask(cup, aiko, ben)
    work(queues.NOTICES)
    ok(cup.ask("POST", f"/entrants/{pair}/{answer}", {}, by=ben))
    work()
    assert hook.notices() == []


def test_players_who_were_told_a_result_are_told_when_it_is_called_off(
    aiko, ben, hook, save, work, velodrome
):
    swiss = {"type": "swiss", "rounds": 2, "table_size": 2}
    cup = Event(aiko, swiss, entrants=[aiko, ben], play="online")
    game = {"id": cup.draw(1)["tables"][0]["game"]}
    work()
    ben.resign(game)
    save(ben, webhook_url=hook.url)
    work(queues.NOTICES, queues.DELIVERIES)
    # This is what follows if the game ended just as its round was withdrawn.
    velodrome[GameCommands].handle(game["id"], CallOff())
    work(queues.NOTICES, queues.DELIVERIES)
    assert [each["text"].partition(".")[0] for each in hook.notices()] == [
        "Your game of Spokes is over",
        "Your game of Spokes was cancelled",
    ]
