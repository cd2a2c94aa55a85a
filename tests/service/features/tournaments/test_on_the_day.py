from concurrent.futures import ThreadPoolExecutor

import pytest

from projections import tournament as views
from service.app import create_app
from service.eventstore import projector
from service.features.backup.rebuilder import Rebuilder
from tests.support.client import ok, refusal
from tests.support.tournaments import Event, seated


def statuses(event):
    return [each["status"] for each in event.read("/entrants")["entrants"]]


def test_a_round_is_drawn_once_however_it_is_asked_for(aiko, ben, start):
    event = Event(aiko, entrants=12)
    ok(event.ask("POST", "/admins", {"name": "ben"}))
    admins = [admin.through(create_app(start())) for admin in (aiko, ben, aiko, ben)]
    with ThreadPoolExecutor(4) as pool:
        answers = list(pool.map(lambda by: event.ask("POST", "/rounds", {"number": 1}, by), admins))
    assert sorted(answer.status_code for answer in answers) == [200, 200, 200, 201]
    assert all(answer.json == event.read("/rounds/1") for answer in answers)


def test_invited_entry_with_a_cap_and_a_waiting_list(aiko, ben, sign_up):
    event = Event(aiko, entrants=2, entry="invited", cap=2)
    assert refusal(event.ask("POST", "/entrants", {}, ben)) == (403, "not_an_admin")
    assert "invite" not in ok(event.ask("GET", by=ben))
    invited = {"invite": event.created["invite"]}
    mine = ok(event.ask("POST", "/entrants", invited, ben))
    assert (mine["name"], mine["status"]) == ("Ben", "waiting")
    assert refusal(event.ask("POST", "/entrants", invited, ben)) == (422, "already_entered")

    event.do(event.ids[0], "drop")
    assert statuses(event) == ["dropped", "active", "active"]
    event.draw(1)
    assert refusal(event.ask("POST", "/entrants", invited, sign_up("Chie"))) == (
        422,
        "entry_closed",
    )


def test_a_doubled_name_is_refused_and_a_repeated_request_is_not(aiko, redis):
    event = Event(aiko)
    first, again = (event.ask("POST", "/entrants", {"name": "Zoë"}, key="k") for _ in range(2))
    assert (first.status_code, first.json) == (again.status_code, again.json)
    assert refusal(event.ask("POST", "/entrants", {"name": "ＺＯË "})) == (422, "already_entered")
    [log] = redis.scan_iter("*:log:tournament:*")
    assert "Zo" not in str(redis.xrange(log))


def test_a_draft_is_hidden_can_be_reseated_and_goes_stale(aiko, visitor):
    event = Event(aiko, entrants=8)
    event.draw(1, publish=False)
    assert refusal(event.ask("GET", "/rounds/1", by=visitor)) == (404, "not_found")
    assert "tables" not in event.read("/audit")["audit"][-1]["data"]
    tables = [event.ids[:3], event.ids[3:]]
    assert event.ask("PUT", "/rounds/1/seats", {"tables": tables[:1]}).json["field"] == "tables"
    ok(event.ask("PUT", "/rounds/1/seats", {"tables": tables}))

    event.do(event.ids[0], "drop")
    assert refusal(event.ask("POST", "/rounds/1/publish")) == (422, "draft_outdated")
    event.do(event.ids[0], "admit")
    ok(event.ask("POST", "/rounds/1/publish"))
    assert [
        t["entrants"] for t in ok(event.ask("GET", "/rounds/1", by=visitor))["tables"]
    ] == tables
    assert refusal(event.ask("DELETE", "/rounds/1")) == (422, "round_published")


def test_a_correction_needs_a_reason_moves_the_standings_and_says_what_stays(aiko):
    event = Event(aiko, entrants=8)
    first, second = event.play(1), event.draw(2)
    assert event.report(first, 1, [1, 1, 1, 1]).json["field"] == "reason"

    answer = ok(event.report(first, 1, [1, 1, 1, 1], reason="Dead heat"))

    assert answer["rounds_that_stay"] == [2]
    assert event.read("/rounds/2")["tables"] == second["tables"]
    assert {event.standings()[e]["points"] for e in first["tables"][0]["entrants"]} == {5}
    line = event.read("/audit")["audit"][-1]
    assert (line["by"]["name"], line["reason"], line["type"]) == (
        "Aiko",
        "Dead heat",
        "result_reported",
    )


def test_a_league_keeps_its_schedule_through_a_drop_and_seats_a_latecomer(aiko):
    event = Event(aiko, {"type": "league", "rounds": 4, "table_size": 3}, entrants=9)
    event.play(1)
    league = event.read()["league"]
    assert league["rematches"] == 0
    event.do(gone := event.ids[0], "drop")
    assert seated(event.play(2)) == [e for table in league["rounds"][1] for e in table if e != gone]
    late = event.enter(name="Late")["id"]
    assert late in seated(event.draw(3))


@pytest.mark.parametrize(
    ("terms", "field"),
    [
        ({"options": {"mode": "solo"}}, "options.mode"),
        (
            {"game": "kanno", "format": {"type": "swiss", "rounds": 3, "table_size": 4}},
            "format.table_size",
        ),
        ({"format": {"type": "swiss"}}, "format.rounds"),
        ({"format": {"type": "knockout", "table_size": 4, "advance": 4}}, "format.advance"),
        ({"scoring": {"tiebreaks": ["height"]}}, "scoring.tiebreaks.0"),
    ],
)
def test_terms_that_cannot_work_are_refused_by_field(aiko, terms, field):
    usual = {"name": "Cup", "game": "spokes", "format": {"type": "keirin"}}
    assert aiko.post("/tournaments", usual | terms).json["field"] == field


def test_the_views_are_stored_and_agree_with_the_events(aiko, velodrome, work):
    event = Event(aiko, {"type": "keirin"}, entrants=12)
    event.play(1)
    fresh = [event.read(part) for part in ("", "/rounds", "/standings", "/audit")]
    work()
    assert [event.read(part) for part in ("", "/rounds", "/standings", "/audit")] == fresh
    assert list(velodrome[Rebuilder].verify(lambda _: None)) == []
    assert [each["id"] for each in ok(aiko.get("/me/tournaments"))["tournaments"]] == [
        fresh[0]["id"]
    ]


def test_a_reader_ahead_of_the_views_works_out_only_what_it_asks_for_and_off_the_loop(
    aiko, monkeypatch
):
    event, steps, standings = Event(aiko, entrants=4), [], views.standings
    monkeypatch.setattr(projector, "run_in_thread", lambda work: steps.append("aside") or work())
    monkeypatch.setattr(views, "standings", lambda t: steps.append("standings") or standings(t))
    event.read()
    assert steps == ["aside"]
    for _ in range(2):
        event.standings()
    assert steps == ["aside"] * 4 + ["standings"]  # with the entrants and the rounds, and once


def test_tournaments_are_listed_a_page_at_a_time(aiko, clock, work):
    made = []
    for _ in range(3):
        clock.advance(minutes=1)
        made.append(Event(aiko).created["id"])
    work()
    first = ok(aiko.get("/tournaments", query_string={"limit": 2}))
    last = ok(aiko.get("/tournaments", query_string={"limit": 2, "cursor": first["next"]}))
    assert [each["id"] for each in first["tournaments"] + last["tournaments"]] == made[::-1]
    assert last["next"] is None


def test_the_audit_trail_does_not_put_earlier_deeds_on_a_substitute(aiko, ben):
    event = Event(aiko, entrants=1)
    [place] = event.ids
    event.do(place, "disqualify")
    event.do(place, "substitute", player=ben.id)
    event.do(place, "admit")
    event.do(place, "substitute", name="Stand-in")
    assert [line["text"] for line in event.read("/audit")["audit"][1:]] == [
        "Rider 1 was entered.",
        "Rider 1 was disqualified.",
        "Ben came in as a substitute for Rider 1.",
        "Ben was admitted.",
        "Stand-in came in as a substitute for Ben.",
    ]
