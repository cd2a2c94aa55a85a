"""Requests made from a version that another admin has since changed, and what admins alone see."""

import pytest

from tests.support.client import ok, refusal
from tests.support.tournaments import SWISS, Event

STALE = 409, "stale_version"
CLOCK = {"initial": 600, "increment": 60, "cap": 600, "on_timeout": "bot", "holidays": True}
SCORING = {"points": None, "points_by_size": None, "bye": None, "tiebreaks": ["wins"]}


def seen(event):
    return {"seen_version": event.read()["version"]}


@pytest.mark.parametrize(
    ("theirs", "mine", "both"),
    [
        (
            {"cap": 8, "entry": "invited"},
            {"name": "Plate", "cap": None, "entry": "open"},
            {"name": "Plate", "cap": 8, "entry": "invited"},
        ),
        (
            {"format": SWISS | {"rounds": 5}},
            {"format": SWISS | {"table_size": 3}},
            {
                "format": {
                    "type": "swiss",
                    "rounds": 5,
                    "table_size": 3,
                    "advance": None,
                    "cut": None,
                }
            },
        ),
        (
            {"format": {"type": "keirin"}},
            {"format": SWISS | {"type": "league"}},
            {
                "format": {
                    "type": "league",
                    "rounds": 3,
                    "table_size": 4,
                    "advance": None,
                    "cut": None,
                }
            },
        ),
        (
            {"scoring": SCORING | {"bye": 1, "points_by_size": {"2": [1]}}},
            {"scoring": SCORING | {"points_by_size": {"3": [2]}}},
            {"scoring": SCORING | {"bye": 1, "points_by_size": {"2": [1], "3": [2]}}},
        ),
        (
            {"clock": CLOCK | {"holidays": False}},
            {"clock": CLOCK | {"cap": 900}},
            {"clock": CLOCK | {"holidays": False, "cap": 900}},
        ),
        ({"clock": None}, {"clock": CLOCK}, {"clock": None}),
    ],
)
def test_a_save_applies_only_what_was_changed(aiko, theirs, mine, both):
    event = Event(aiko, play="online", clock=CLOCK, scoring=SCORING)
    opened = seen(event)
    ok(event.ask("PATCH", "", theirs | opened))

    saved = ok(event.ask("PATCH", "", mine | opened))

    assert {name: saved[name] for name in both} == both


def test_pairs_seeds_and_clubs_keep_what_the_other_admin_did(aiko):
    event = Event(aiko, entrants=4)
    a, b, c, d = sorted(event.ids)
    ok(event.ask("PUT", "/apart", {"pairs": [[a, b], [a, c]]}))
    opened = seen(event)
    ok(event.ask("PUT", "/apart", {"pairs": [[a, c], [a, d]]}))
    ok(event.ask("PATCH", f"/entrants/{a}", {"club": "North"}))

    pairs = ok(event.ask("PUT", "/apart", {"pairs": [[b, a], [c, d]]} | opened))["apart"]
    entrant = ok(event.ask("PATCH", f"/entrants/{a}", {"club": None, "seed": 2} | opened))

    assert pairs == [[a, d], [c, d]]
    assert (entrant["club"], entrant["seed"]) == ("North", 2)


def test_a_result_is_not_saved_over_one_that_its_sender_has_not_seen(aiko):
    event = Event(aiko, entrants=8)
    round_, opened = event.draw(1), seen(event)
    ok(event.report(round_, 1, [1, 2, 3, 4]))

    assert refusal(event.report(round_, 1, [4, 3, 2, 1], reason="Stuck", **opened)) == STALE
    ok(event.report(round_, 1, [1, 2, 3, 4], **opened))
    ok(event.report(round_, 2, [4, 3, 2, 1], **opened))


def test_a_draft_that_was_reseated_meanwhile_is_left_alone(aiko):
    event = Event(aiko, entrants=8)
    event.draw(1, publish=False)
    opened, seats = seen(event), {"tables": [event.ids[:3], event.ids[3:]]}
    ok(event.ask("PUT", "/rounds/1/seats", seats))

    for method, part, body in (
        ("POST", "/publish", {}),
        ("DELETE", "", {}),
        ("PUT", "/seats", seats),
    ):
        assert refusal(event.ask(method, f"/rounds/1{part}", body | opened)) == STALE

    opened = seen(event)
    ok(event.ask("PATCH", "", {"name": "Plate"}))
    for _ in ("first", "again"):
        assert ok(event.ask("POST", "/rounds/1/publish", opened))["status"] == "playing"


def test_a_round_that_was_drawn_again_is_not_taken_for_the_old_one(aiko, ben):
    event = Event(aiko, entrants=[aiko, ben], play="online", clock=CLOCK)
    round_, opened, why = event.draw(1), seen(event), {"reason": "Too early"}
    event.ask("DELETE", "/rounds/1", why)
    event.draw(1)

    assert refusal(event.ask("DELETE", "/rounds/1", why | opened)) == STALE
    assert refusal(event.ask("POST", "/clocks", {"paused": True} | opened)) == STALE
    assert refusal(event.report(round_, 1, [1, 2], **opened)) == STALE


def test_only_admins_learn_who_is_kept_apart(aiko, ben, visitor, work):
    event = Event(aiko, entrants=2)
    ok(event.ask("PUT", "/apart", {"pairs": [event.ids], "reason": "They fell out"}))
    event.draw(1)
    work()

    def learnt(who):
        audit = ok(event.ask("GET", "/audit", by=who))["audit"]
        [line] = [each for each in audit if each["type"] == "apart_set"]
        return [
            ok(event.ask("GET", by=who))["apart"],
            ok(who.get("/tournaments"))["tournaments"][0]["apart"],
            ok(event.ask("GET", "/rounds/1", by=who))["clashes"],
            line["data"]["pairs"],
            line["reason"],
        ]

    pairs = [sorted(event.ids)]
    assert learnt(aiko) == [pairs, pairs, 1, pairs, "They fell out"]
    assert learnt(ben) == learnt(visitor) == [[], [], 0, [], None]


def test_a_cancellation_sent_from_before_the_first_round_ends_nothing(aiko):
    event = Event(aiko, entrants=8)
    before = seen(event)
    event.play(1)

    assert refusal(event.ask("POST", "/finish", before)) == STALE
    assert ok(event.ask("POST", "/finish", seen(event)))["status"] == "finished"
