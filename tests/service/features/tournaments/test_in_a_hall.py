"""Claims, players' reports, a hall's ratings, and what the audit says."""

import pytest

from service.features.backup.rebuilder import Rebuilder
from tests.support.client import ok, refusal
from tests.support.tournaments import SWISS, Event

ONE_TABLE = SWISS | {"table_size": 3, "rounds": 2}
REPORTS = "/rounds/1/tables/1/reports"


def said(event, by=None, language="en"):
    return [
        line["text"] for line in ok(event.ask("GET", f"/audit?lang={language}", by=by))["audit"]
    ]


def places(event, *order):
    return {"places": dict(zip(event.ids, order, strict=True))}


@pytest.fixture(params=["spokes", "kanno"])
def hall(request, aiko):
    """An event at which players report, and its codes in order of entry."""
    event = Event(aiko, ONE_TABLE, entrants=3, reporting="players", game=request.param)
    event.draw(1)
    [slip] = event.read("/rounds/1/slips")["slips"]
    codes = {seat["entrant"]: seat["code"] for seat in slip["seats"]}
    return event, [{"code": codes[each]} for each in event.ids]


def test_two_reports_that_agree_are_the_result(hall, visitor):
    event, codes = hall

    def report(n, *order):
        return ok(event.ask("POST", REPORTS, codes[n] | places(event, *order), by=visitor))

    assert [report(0, 1, 2, 3)["report"] for _ in range(2)] == ["waiting"] * 2
    assert report(1, 2, 1, 3)["report"] == "disputed"
    assert (report(2, 1, 2, 3)["report"], event.read("/rounds/1")["status"]) == (
        "disputed",
        "playing",
    )
    settled = report(1, 1, 2, 3)

    assert (settled["report"], settled["places"]) == ("agreed", places(event, 1, 2, 3)["places"])
    assert said(event)[-2:] == [
        "Rider 2 reported for round 1, table 1: 1. Rider 1, 2. Rider 2, 3. Rider 3.",
        "Round 1, table 1: 1. Rider 1, 2. Rider 2, 3. Rider 3.",
    ]


def test_an_admins_word_is_final(hall, visitor):
    event, codes = hall
    ok(event.ask("POST", REPORTS, codes[0] | places(event, 1, 2, 3), by=visitor))
    [table] = ok(event.ask("PUT", "/rounds/1/tables/1/result", places(event, 3, 2, 1)))["tables"]

    late = event.ask("POST", REPORTS, codes[1] | places(event, 1, 2, 3), by=visitor)

    assert (table["report"], refusal(late)) == (None, (422, "result_final"))


def test_codes_are_secret_and_void_after_a_new_draw(hall, visitor):
    event, codes = hall
    pages = [visitor.page(event.path + each).text for each in ("", "/print", "/display", "/audit")]
    answers = [event.ask("GET", each).text for each in ("", "/rounds", "/audit", "/entrants")]
    assert not any(each["code"] in text for each in codes for text in pages + answers)
    assert visitor.page(f"{event.path}/slips").status_code == 403
    page = f"{event.path}/report/1/1?code={codes[0]['code']}"
    assert page in event.admin.page(f"{event.path}/slips").text
    assert "You report as Rider 1." in visitor.page(page).text

    ok(event.ask("DELETE", "/rounds/1", {"reason": "Too early"}))
    event.draw(1)

    old = event.ask("POST", REPORTS, codes[0] | places(event, 1, 2, 3), by=visitor)
    assert (refusal(old), visitor.page(page).status_code) == ((403, "not_a_player"), 403)
    new = event.read("/rounds/1/slips")["slips"][0]["seats"][0]["url"]
    event.play(1)
    assert visitor.page(new).status_code == 200
    event.draw(2)
    assert "Report something else" not in visitor.page(new).text
    late = {"code": new.partition("code=")[2]} | places(event, 3, 2, 1)
    assert event.ask("POST", REPORTS, late, by=visitor).status_code in (403, 422)


def test_partners_cannot_agree_on_a_result_by_themselves(aiko, sign_up):
    event = Event(aiko, options={"mode": "teams"}, pairs=True, reporting="players")
    a, b, c, d = map(sign_up, "ABCD")
    for pair in ((a, b), (c, d)):
        members = {"members": [{}, {"player": pair[1].id}]}
        event.ids.append(ok(event.ask("POST", "/entrants", members, by=pair[0]))["id"])
        ok(event.ask("POST", f"/entrants/{event.ids[-1]}/confirm", by=pair[1]))
    event.draw(1)

    states = [
        ok(event.ask("POST", REPORTS, places(event, 1, 2), by=p))["report"] for p in (a, b, d)
    ]

    assert states == ["waiting", "waiting", "agreed"]
    assert [row["name"] for row in event.standings().values()] == ["A & B", "C & D"]


def test_an_entry_is_claimed_by_a_link_or_by_approval(aiko, ben, sign_up):
    event, chie, dai = Event(aiko, entrants=3), sign_up("Chie"), sign_up("Dai")
    first, second, _ = (f"/entrants/{each}/claim" for each in event.ids)
    code = event.read("/claims")["links"][0]["code"]
    ok(event.ask("POST", "/entrants", by=chie))

    assert refusal(event.ask("POST", second, {"code": code}, by=ben)) == (422, "invalid_link")
    assert ok(event.ask("POST", first, {"code": code}, by=ben))["player"] == ben.id
    assert refusal(event.ask("POST", first, {"code": code}, by=dai)) == (422, "already_claimed")
    for player in (chie, dai):
        assert ok(event.ask("POST", second, by=player))["player"] is None
    assert [each["player"]["name"] for each in event.read("/claims")["claims"]] == ["Chie", "Dai"]
    ok(event.ask("POST", f"/claims/{chie.id}/approve"))

    assert event.read("/claims")["claims"] == []
    assert [row["player"] for row in event.standings().values()] == [ben.id, chie.id, None]
    assert "The entry of Rider 2 now belongs to the player Chie." in said(event)


def test_erasure_takes_the_name_on_the_roster_too(aiko, ben):
    event = Event(aiko, entrants=1)
    [link] = event.read("/claims")["links"]
    ok(event.ask("POST", f"/entrants/{event.ids[0]}/claim", {"code": link["code"]}, by=ben))

    ok(ben.delete("/me"))

    [entrant] = event.read("/entrants")["entrants"]
    assert (entrant["name"], entrant["status"]) == ("Former player", "dropped")
    assert not any("Rider" in line or "Ben" in line for line in said(event))


def test_a_halls_results_are_rated_for_those_who_confirmed(aiko, ben, sign_up, work, velodrome):
    chie, dai = sign_up("Chie"), sign_up("Dai")
    event, casual = Event(aiko, rated=True), Event(aiko)
    for each in (event, casual):
        each.ids = [ok(each.ask("POST", "/entrants", by=p))["id"] for p in (ben, chie)]
        each.ids += [each.enter(player=dai.id)["id"], each.enter(name="Guest")["id"]]
        each.play(1)

    def board():
        work()
        assert list(velodrome[Rebuilder].verify(lambda _: None)) == []
        rows = ok(aiko.get("/ratings/spokes"))["ratings"]
        return [(row["rank"], row["player"]["name"], row["games"]) for row in rows]

    assert board() == [(1, "Ben", 1), (2, "Chie", 1)]
    [result] = ok(aiko.get(f"/players/{ben.id}/ratings"))["ratings"][0]["history"]
    assert (result["game_id"], result["tournament"]) == (None, event.created["id"])

    event.do(event.ids[2], "check-in")  # by an admin, which confirms nothing
    assert len(board()) == 2
    ok(event.ask("POST", f"/entrants/{event.ids[2]}/confirm", by=dai))
    assert board() == [(1, "Ben", 1), (2, "Chie", 1), (3, "Dai", 1)]

    correction = places(event, 3, 1, 1, 4) | {"reason": "Upside down"}
    ok(event.ask("PUT", "/rounds/1/tables/1/result", correction))
    corrected = board()
    assert sorted(corrected) == [(1, "Chie", 1), (1, "Dai", 1), (3, "Ben", 1)]
    velodrome[Rebuilder].rebuild(lambda _: None)
    assert board() == corrected


def test_the_timer_is_paused_and_extended(aiko, clock):
    event = Event(aiko, entrants=4, round_minutes=50)
    assert event.draw(1)["timer"] == {"ends_at": "2030-01-01T12:50:00.000Z", "paused_at": None}

    ok(event.ask("POST", "/clocks", {"paused": True}))
    clock.advance(minutes=7)
    timer = ok(event.ask("POST", "/clocks", {"paused": False, "extend": 300}))["timer"]

    assert timer == {"ends_at": "2030-01-01T13:02:00.000Z", "paused_at": None}
    assert said(event)[-1] == "The timer of round 1: 5 minutes added, resumed."


def test_the_audit_says_what_changed_from_what_to_what(aiko, visitor):
    event = Event(aiko, ONE_TABLE, entrants=3)
    one, two, three = event.ids
    cut = {"format": ONE_TABLE | {"cut": {"top": 2}}, "scoring": {"points": [3, 0.5]}}
    ok(
        event.ask(
            "PATCH", "", {"name": "Plate", "cap": 8, "starts_at": "2030-02-01T09:00:00+09:00"} | cut
        )
    )
    ok(event.ask("PATCH", f"/entrants/{one}", {"seed": 2, "club": "public"}))
    ok(event.ask("PUT", "/apart", {"pairs": [[one, two]]}))
    [drawn] = event.draw(1, publish=False)["tables"]
    first, second, third = drawn["entrants"]
    ok(event.ask("PUT", "/rounds/1/seats", {"tables": [[second, first, third]]}))
    assert not any("Rider" in line for line in said(event, visitor)[-3:])
    ok(event.ask("POST", "/rounds/1/publish"))
    ok(event.ask("PUT", "/rounds/1/tables/1/result", places(event, 1, 2, 3)))
    ok(event.ask("PUT", "/rounds/1/tables/1/result", places(event, 2, 1, 3) | {"reason": "Slip"}))
    event.do(three, "substitute", name="Sam")

    terms, seeding, apart, _, moved, _, _, corrected, substitute = said(event)[4:]

    for part in (
        "Name: “Club cup” → “Plate”.",
        "Most entrants: none → 8.",
        "How many make the cut: none → 2.",
        "Points by place: none → 3, 0.5.",
        "Starts: none → 2030-02-01 00:00 UTC.",
    ):
        assert part in terms
    assert seeding.endswith("Rider 1 was changed. Seed: none → 2. Club: none → “public”.")
    assert "Rider 1" in apart
    assert f"Rider {event.ids.index(first) + 1}: Table 1, seat 1 → Table 1, seat 2." in moved
    assert moved in said(event, visitor)
    assert corrected == (
        "Round 1, table 1 was corrected to 1. Rider 2, 2. Rider 1, 3. Rider 3. "
        "It was 1. Rider 1, 2. Rider 2, 3. Rider 3."
    )
    assert substitute == "Sam came in as a substitute for Rider 3."
    assert said(event, language="ja")[-1] == "Rider 3に代わってSamが入りました。"
