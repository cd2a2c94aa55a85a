"""Requests made from a version that another admin has since changed, and what admins alone see."""

from tests.support.client import ok, refusal
from tests.support.tournaments import Event

STALE = 409, "stale_version"


def seen(event):
    return {"seen_version": event.read()["version"]}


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
