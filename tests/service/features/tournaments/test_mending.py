"""An organiser can mend a slip, and acts on whoever they saw."""

from datetime import UTC, datetime

import pytest

from domain.tournament.commands import Remove
from service.features.accounts.commands import AccountCommands
from service.features.tournaments.commands import TournamentCommands
from service.features.tournaments.store import TypedNames
from tests.support.client import ok, refusal
from tests.support.tournaments import SWISS, Event, seated

DUELS = SWISS | {"table_size": 2}
WHY = {"reason": "Abuse"}


def rename(event, entrant, name, **more):
    return event.ask("PATCH", f"/entrants/{entrant}", {"name": name} | more)


def test_a_correction_that_was_cut_short_is_finished_by_its_repeat(aiko, velodrome):
    event = Event(aiko, DUELS, entrants=2)
    velodrome[TypedNames].keep(event.created["id"], {event.ids[0]: "Mori"})
    ok(rename(event, event.ids[0], "Mori"))
    assert event.ask("POST", "/entrants", {"name": "Mori"}).status_code == 422


def test_the_reason_for_an_entry_is_in_the_audit(aiko):
    event = Event(aiko, DUELS, entrants=0)
    event.enter(name="Ann", reason=" Late bus ")
    event.enter(name="Bo", reason="")
    assert [each["reason"] for each in event.read("/audit")["audit"][-2:]] == ["Late bus", None]


def test_a_typed_name_is_corrected_even_after_the_end(aiko, ben, visitor):
    event = Event(aiko, DUELS | {"rounds": 1}, entrants=2)
    account = event.enter(player=ben.id)["id"]
    event.play(1)
    assert "Rider 1" in visitor.page(event.path).text

    for name in ("Mori Ogia", "Mori Ogai"):
        assert ok(rename(event, event.ids[0], name))["name"] == name
        assert event.standings()[event.ids[0]]["name"] == name
        assert name in visitor.page(event.path).text
    assert "Rider 1" not in event.ask("GET", "/audit").text
    assert refusal(rename(event, event.ids[1], "mori ogai")) == (422, "already_entered")
    assert rename(event, account, "Benjamin").json["field"] == "name"


def test_a_pair_and_each_partner_can_be_renamed(aiko):
    event = Event(aiko, options={"mode": "teams"}, pairs=True)
    pair = event.enter(members=[{"name": "Ann"}, {"name": "Bo"}])["id"]
    assert ok(rename(event, pair, "Bob", member=1))["name"] == "Ann & Bob"
    assert ok(rename(event, pair, "Spokesmen"))["name"] == "Spokesmen"
    assert ok(rename(event, pair, ""))["name"] == "Ann & Bob"


def test_a_reserve_comes_in_as_a_substitute(aiko):
    event = Event(aiko, DUELS, entrants=4, cap=2)
    event.draw(1)
    assert (
        "A substitute from the waiting list" in aiko.page(f"{event.path}/console?tab=entrants").text
    )
    assert event.do(event.ids[0], "substitute", name="Rider 4")["name"] == "Rider 4"
    found = [(each["name"], each["status"]) for each in event.read("/entrants")["entrants"]]
    assert [name for name, status in found if status == "waiting"] == ["Rider 3"]
    assert [name for name, status in found if status == "active"] == ["Rider 4", "Rider 2"]


@pytest.mark.parametrize(
    ("action", "body"), [("drop", {}), ("disqualify", {}), ("substitute", {"name": "Cy"})]
)
def test_an_admin_acts_only_on_whom_they_saw(aiko, action, body):
    event = Event(aiko, entrants=2)
    body = body | {"seen_version": event.read()["version"]}
    event.do(event.ids[0], "substitute", name="Bo")
    stale = event.ask("POST", f"/entrants/{event.ids[0]}/{action}", body)
    assert refusal(stale) == (409, "stale_version")
    event.do(event.ids[1], action, **body)


def starting_soon(aiko, clock, **terms):
    starts = datetime.fromtimestamp(clock() / 1000 + 60, UTC).isoformat()
    return Event(aiko, DUELS, check_in=True, starts_at=starts, **terms)


def test_a_delayed_start_waits_for_those_who_are_arriving(aiko, clock, work):
    event = starting_soon(aiko, clock, entrants=8)
    for entrant in event.ids:
        clock.advance(minutes=3)
        work()
        assert (event.read()["delayed"], event.read()["round"]) == (True, 0)
        event.do(entrant, "check-in")
    work()
    assert sorted(seated(event.read("/rounds/1"))) == sorted(event.ids)


def test_a_delayed_start_waits_for_those_who_are_entering_until_it_is_full(aiko, clock, work):
    event = starting_soon(aiko, clock, cap=4)
    for n in range(4):
        clock.advance(minutes=3)
        work()
        assert event.read()["round"] == 0
        event.do(event.enter(name=f"Late {n}")["id"], "check-in")
    work()
    assert len(seated(event.read("/rounds/1"))) == 4


def test_a_reserve_who_replaces_a_dropped_entrant_plays(aiko):
    event = Event(aiko, DUELS, entrants=5, cap=4)
    event.play(1)
    event.do(event.ids[0], "drop")
    event.do(event.ids[0], "substitute", name="Rider 5")
    assert event.ids[0] in seated(event.draw(2))


def test_reserves_who_checked_in_take_the_places_of_absentees(aiko, clock, work):
    event = starting_soon(aiko, clock, entrants=8, cap=4)
    for n in (0, 1, 5, 6, 7):
        event.do(event.ids[n], "check-in")
    clock.advance(minutes=2)
    work()
    assert {*seated(event.read("/rounds/1"))} == {event.ids[n] for n in (0, 1, 5, 6)}


def test_the_last_report_of_a_round_is_shown_as_stored(aiko, visitor, work):
    event = Event(aiko, DUELS, entrants=2, reporting="players", auto_rounds=True)
    event.draw(1)
    [slip] = event.read("/rounds/1/slips")["slips"]
    verdict = {"places": {event.ids[0]: 1}, "absent": [event.ids[1]]}

    def report(seat, body):
        return event.ask(
            "POST", "/rounds/1/tables/1/reports", body | {"code": seat["code"]}, visitor
        )

    for seat in slip["seats"]:
        ok(report(seat, verdict))
    work()
    assert event.read()["round"] == 2
    page = visitor.page(seat["url"]).text
    assert ("The result is in." in page, "Absent: Rider 2" in page) == (True, True)
    assert ok(report(seat, verdict))["absent"] == [event.ids[1]]
    other = {"places": dict.fromkeys(event.ids, 1)}
    assert refusal(report(seat, other)) == (403, "not_a_player")
    assert "Didn’t turn up: Rider 2." in event.read("/audit")["audit"][-3]["text"]


def test_the_projector_says_why_ranks_differ_from_points(aiko, visitor):
    event = Event(aiko, DUELS | {"rounds": 1, "cut": {"top": 2}}, entrants=4)
    event.play(1)
    event.play(2)
    assert "the knockout decides their ranks" in visitor.page(f"{event.path}/display").text
    assert [row["stage"] for row in event.standings().values()] == ["final", "final", None, None]


def test_its_games_follow_a_tournament_out_of_sight_and_back(aiko, ben, visitor, work):
    event = Event(aiko, DUELS, entrants=[aiko, ben], play="online")
    over = event.draw(1)["tables"][0]["game"]
    ben.resign({"id": over})
    work()
    running = event.draw(2)["tables"][0]["game"]
    work()
    parts = [
        f"/games/{game}{part}" for game in (over, running) for part in ("", "/chat", "/export")
    ]

    for visibility, status in (("private", 404), ("public", 200)):
        ok(event.ask("PATCH", "", {"visibility": visibility}))
        assert {visitor.get(each).status_code for each in parts} == {status}
        assert {ben.get(each).status_code for each in parts} == {200}
        work()
        listed = visitor.get("/archive").text + visitor.get("/games?status=active").text
        assert (over in listed, running in listed) == (status == 200,) * 2


def test_a_hidden_tournaments_games_are_closed_even_to_the_invited(
    aiko, ben, sign_up, velodrome, work
):
    event = Event(aiko, DUELS, entrants=[aiko, ben], play="online", visibility="private")
    [table], mod, guest = event.draw(1)["tables"], sign_up("Mod"), sign_up("Guest")
    velodrome[AccountCommands].appoint_moderator(mod.id)
    hidden, game = (
        f"/moderation/hidden{event.path}",
        f"/games/{table['game']}?invite={table['invite']}",
    )
    assert mod.get(event.path).status_code == 404

    ok(mod.put(hidden, WHY))
    work()
    assert [each.get(game).status_code for each in (guest, ben)] == [404, 200]
    assert mod.get(event.path).status_code == 200
    ok(mod.delete(hidden, WHY))
    work()
    assert guest.get(game).status_code == 200


def test_a_blanked_tournament_keeps_no_typed_word(aiko, velodrome):
    event = Event(aiko, DUELS, name="Rude cup", description="Rude words")
    entrant = event.enter(name="Rude name", club="Rude club")["id"]
    ok(event.ask("PATCH", "", {"name": "Rude trophy", "reason": "Rude reason"}))
    ok(event.ask("PATCH", f"/entrants/{entrant}", {"club": "Rude team"}))

    velodrome[TournamentCommands].handle(event.created["id"], Remove())
    event.do(entrant, "disqualify", reason="Rude afterthought")

    parts = ("", "/entrants", "/audit", "/standings", "/claims", "/entrants.csv")
    assert "Rude" not in "".join(event.ask("GET", each).text for each in parts)
    assert "Rude" not in aiko.page(f"{event.path}/audit").text
