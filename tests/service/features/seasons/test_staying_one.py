"""A correction, an erasure or an event that is taken off splits nobody in two."""

import pytest

from tests.support.client import ok
from tests.support.seasons import entry, finished, totals


@pytest.fixture
def season(aiko):
    terms = {"name": "2030", "game": "spokes", "points": [5, 3, 1]}
    return f"/seasons/{ok(aiko.post('/seasons', terms))['id']}"


@pytest.fixture
def won_by(aiko, season, clock):
    def won_by(winner):
        event = finished(aiko, winner, "X", "Y")
        ok(aiko.put(season + event.path))
        clock.advance(days=1)
        return event

    return won_by


def test_a_merge_survives_a_corrected_name(aiko, season, won_by):
    event, *_ = map(won_by, ("B. Ito", "Ben Ito", "B. Ito"))
    entries = [entry(aiko, season, name) for name in ("B. Ito", "Ben Ito")]
    ok(aiko.post(f"{season}/merges", {"entries": entries}))
    ok(event.ask("PATCH", f"/entrants/{event.ids[0]}", {"name": "Ben Ito"}))
    assert totals(aiko, season)[0][2] == 15


def test_an_erased_account_stays_one_person_with_no_name(aiko, ben, season, won_by):
    won_by("Ben")
    won_by(ben)
    ok(ben.delete("/me"))
    assert totals(aiko, season)[0] == (1, "Former player", 10)
    assert "Ben" not in aiko.get(f"{season}/standings").text + aiko.get(f"{season}/audit").text


def test_the_event_that_joined_two_names_can_be_taken_off(aiko, ben, season, won_by, clock):
    won_by("Ben")
    link = won_by(ben)
    ok(ben.patch("/me", {"name": "Benny"}))
    clock.advance(days=1)
    won_by("Benny")
    ok(aiko.delete(season + link.path))
    assert totals(aiko, season)[0][2] == 10
