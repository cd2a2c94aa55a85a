"""Withdrawing a round, and ending early."""

import pytest

from domain.table.events import Fixture
from domain.tournament.commands import Discard, Draw, TakeResult
from domain.tournament.tables import opening
from service.features.games.commands import GameCommands
from service.features.games.store import Tables
from service.features.tournaments.commands import TournamentCommands
from service.features.tournaments.process_manager import ProcessManager
from service.features.tournaments.store import Tournaments
from service.runtime.signer import Signer
from service.settings import Settings
from tests.service.features.tournaments.test_online import CLOCK, ONE_TABLE
from tests.service.features.tournaments.test_rosters import sheet
from tests.support.client import ok, refusal
from tests.support.games import FOR_THREE
from tests.support.tournaments import Event, seated

WHY = {"reason": "Entered backwards"}


@pytest.fixture
def settings(redis, redis_url):
    return Settings(redis_url, rate_limits=False, private_webhooks=True)


@pytest.fixture
def riders(sign_up):
    return [sign_up(f"Rider {n}") for n in range(3)]


@pytest.fixture(params=FOR_THREE)
def online(request, aiko, riders):
    terms = {"game": request.param, "play": "online", "clock": CLOCK, "auto_rounds": True}
    return Event(aiko, ONE_TABLE, entrants=riders, **terms)


def game_of(round_):
    return {"id": round_["tables"][0]["game"]}


def page(who, path):
    answer = who.app.test_client().get(path)
    assert answer.status_code == 200
    return answer.text


def test_a_heat_entered_backwards_is_mended_by_withdrawing_the_final(aiko, ben):
    event = Event(aiko, {"type": "knockout", "table_size": 2}, entrants=4)
    ok(event.ask("POST", "/admins", {"player": ben.id}))
    heats, final = event.play(1), event.draw(2)
    for number, body in ((2, {}), (2, {"reason": " "}), (1, WHY)):
        assert refusal(event.ask("DELETE", f"/rounds/{number}", body)) == (422, "round_published")

    assert event.ask("DELETE", "/rounds/2", WHY, ben).status_code == 204

    line = event.read("/audit")["audit"][-1]
    assert (line["text"], line["reason"]) == ("Round 2 was withdrawn.", WHY["reason"])
    assert refusal(event.ask("DELETE", "/rounds/2", WHY)) == (404, "not_found")
    was = event.read("/rounds/1")["tables"][0]["places"]
    ok(event.report(heats, 1, [3 - place for place in was.values()], **WHY))
    assert set(seated(event.draw(2))) == set(seated(final)) ^ set(was)


def test_a_withdrawn_round_loses_its_games_and_waits_for_an_admin(online, aiko, work):
    online.play(1)
    work()
    old = game_of(online.read("/rounds/2"))

    assert online.ask("DELETE", "/rounds/2", WHY).status_code == 204
    assert aiko.read(old)["status"] == "cancelled"
    work()
    online.draw(2, publish=False)
    online.ask("DELETE", "/rounds/2")
    work()
    assert (online.read()["round"], online.read()["held"]) == (1, True)

    new = game_of(online.draw(2))
    work()
    assert (aiko.read(old)["status"], aiko.read(new)["status"]) == ("cancelled", "active")
    assert not online.read()["held"]
    assert ok(aiko.post("/games/import", aiko.read(old, "/export")))["imported"] == "verified"
    assert "was cancelled" in page(aiko, f"/games/{old['id']}")


def test_withdrawing_the_first_round_opens_entry_again(online, velodrome, ben, work):
    first = game_of(online.draw(1))
    assert first["id"] == velodrome[Signer].sign("table", online.created["id"], "1", "1")

    online.ask("DELETE", "/rounds/1", WHY)
    work()

    assert online.read()["status"] == "open"
    assert ok(online.ask("POST", "/entrants", {}, ben))["status"] == "active"
    assert game_of(online.draw(1)) != first


def test_a_game_that_has_just_ended_is_a_result(online, riders):
    game = game_of(online.draw(1))
    for each in riders[1:]:
        each.resign(game)

    assert refusal(online.ask("DELETE", "/rounds/1", WHY)) == (422, "round_published")
    ok(online.ask("POST", "/finish"))
    assert online.read("/standings")["winners"] == online.ids[:1]


def test_a_worker_that_is_behind_brings_nothing_of_a_withdrawn_round_back(
    online, velodrome, no_follow_ups, work
):
    cup, desk = online.created["id"], velodrome[TournamentCommands]
    with no_follow_ups():
        old = desk.handle(cup, Draw(1)).heat(1, 1).game
        behind = next(velodrome[ProcessManager].differences(cup))
        before = velodrome[Tournaments].load(cup)
        desk.handle(cup, Discard(1, reason="Early"))
    work()
    assert velodrome[Tables].find(old) is None
    online.draw(1)

    behind.mend()
    assert velodrome[Tables].find(old) is None
    velodrome[GameCommands].handle(old, opening(before, Fixture(cup, 1, 1), before.heat(1, 1)))
    work()
    assert velodrome[Tables].load(old).status == "cancelled"
    assert desk.judge(cup, TakeResult(1, 1, old, (1, 2, 3))) == []


def test_a_round_is_announced_as_it_was_published(aiko, hook, work):
    event = Event(aiko, entrants=4)
    ok(event.ask("PUT", "/webhook", {"url": hook.url}))
    first = event.draw(1)
    event.ask("DELETE", "/rounds/1", WHY)
    event.do(event.ids[0], "drop")
    second = event.draw(1)

    work()

    assert hook.kinds() == ["round_published", "round_withdrawn", "round_published"]
    told = [[e["id"] for e in each["tables"][0]["entrants"]] for each in hook.notices()[::2]]
    assert told == [seated(first), seated(second)]


def test_ending_before_any_result_has_no_winner_and_leaves_no_game_running(online, aiko, work):
    round_ = online.draw(1)

    ok(online.ask("POST", "/finish"))

    assert aiko.read(game_of(round_))["status"] == "cancelled"
    assert online.read("/standings")["winners"] == []
    shown = page(aiko, online.path)
    assert ["Won by" in shown, "Watch live" in shown, "Called off" in shown] == [False, False, True]
    ok(online.report(round_, 1, [1, 2, 3], reason="As they stood"))
    work()
    assert online.read("/standings")["winners"] == seated(round_)[:1]


def test_a_no_show_is_marked_and_ranks_below_those_who_played(aiko):
    event = Event(aiko, entrants=4, check_in=True, scoring={"points": [1, 0, -1]})
    for each in event.ids[1:]:
        event.do(each, "check-in")
    assert not any(row["no_show"] for row in event.standings().values())

    event.play(1)

    absent = event.standings()[event.ids[0]]
    assert (absent["rank"], absent["no_show"]) == (4, True)
    for name in ("standings", "entrants"):
        rows = sheet(event.ask("GET", f"/{name}.csv"))
        assert [row["name"] for row in rows if row["status"] == "no_show"] == ["Rider 1"]
    assert page(aiko, event.path).count("No-show") == 2


def test_a_disqualification_after_the_finish_is_undone_to_what_was_before(aiko):
    event = Event(aiko, entrants=4)
    event.play(1)
    event.do(event.ids[1], "drop")
    ok(event.ask("POST", "/finish"))
    before = event.read("/standings")
    for each in event.ids:
        event.do(each, "disqualify")
    assert event.read("/standings")["winners"] == []

    for each in event.ids:
        event.do(each, "admit", reason="Appeal upheld")

    assert event.read("/standings") == before
    assert refusal(event.ask("POST", f"/entrants/{event.ids[1]}/admit"))[1] == "tournament_over"


def test_a_game_that_was_called_off_leads_back_to_its_tournament(online, riders):
    game = game_of(online.draw(1))
    ok(online.ask("DELETE", "/rounds/1", WHY))

    assert f'href="{online.path}"' in page(riders[0], f"/games/{game['id']}")


def test_a_corrected_result_is_told_once_more(online, riders, hook, work):
    ok(riders[0].send("PATCH", "/me/notices", {"webhook_url": hook.url}))
    round_ = online.draw(1)
    for places in ((1, 2, 3), (3, 2, 1)):
        ok(online.report(round_, 1, places, **WHY))
        work()

    told = hook.notices()
    game = game_of(round_)["id"]
    texts = [each["text"] for each in told if (each["kind"], each["game"]) == ("game_over", game)]
    assert ["An admin corrected the result." in text for text in texts] == [False, True]
