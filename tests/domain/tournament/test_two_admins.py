"""Commands that are given from a version that another admin has since changed."""

import pytest

from domain.events import plain
from domain.tournament import commands as c
from domain.tournament import events as e
from tests.domain.stories import SWISS, a_tournament, played, result
from tests.support.client import as_far_as

STALE = "stale_version"
CLOCK = {"initial": 600, "increment": 60, "cap": 600, "on_timeout": "bot", "holidays": True}
SCORING = {"points": None, "points_by_size": None, "bye": None, "tiebreaks": ["wins"]}
WHOLE = SWISS | {"advance": None, "cut": None}


def seen(cup):
    return {"seen_version": cup.state.version}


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
            {"format": WHOLE | {"rounds": 5, "table_size": 3}},
        ),
        (
            {"format": {"type": "keirin"}},
            {"format": SWISS | {"type": "league"}},
            {"format": WHOLE | {"type": "league"}},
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
def test_a_save_applies_only_what_was_changed(theirs, mine, both):
    cup = a_tournament(play="online", clock=CLOCK, scoring=SCORING)

    saved = cup.given(c.ChangeTerms(theirs)).when(c.ChangeTerms(mine, **seen(cup)))

    assert as_far_as(both, plain(saved.state.terms)) == both


def test_a_result_is_not_saved_over_one_that_its_sender_has_not_seen():
    before = a_tournament(8).given(c.Draw(1))
    cup, opened = before.given(result(before, 1, 1, [1, 2, 3, 4])), seen(before)

    assert cup.refuses(result(cup, 1, 1, [4, 3, 2, 1], reason="Stuck", **opened)) == STALE
    cup.when(result(cup, 1, 1, [1, 2, 3, 4], **opened)).then()
    reported = e.ResultReported(1, 2, (4, 3, 2, 1), ruled=True)
    cup.when(result(cup, 1, 2, [4, 3, 2, 1], **opened)).then(reported)


def test_a_round_that_was_drawn_again_is_not_taken_for_the_old_one():
    before = a_tournament(2, play="online", clock=CLOCK).given(c.Draw(1))
    cup, opened = before.given(c.Discard(1, reason="Too early"), c.Draw(1)), seen(before)

    assert cup.refuses(c.Discard(1, reason="Too early", **opened)) == STALE
    assert cup.refuses(c.ChangeClocks(None, 0, True, **opened)) == STALE
    assert cup.refuses(result(before, 1, 1, [1, 2], **opened)) == STALE


def test_a_cancellation_sent_from_before_the_first_round_ends_nothing():
    cup = played(before := a_tournament(8), 1)

    assert cup.refuses(c.Finish(**seen(before))) == STALE
    cup.when(c.Finish(**seen(cup))).then(e.TournamentFinished())


def test_only_a_disqualification_that_was_seen_is_undone():
    before = a_tournament(4)
    cup = before.given(c.Disqualify("1"))

    assert cup.refuses(c.Admit("1", **seen(before))) == STALE
    cup.when(c.Admit("1", **seen(cup))).then(e.EntrantAdmitted("1"))
