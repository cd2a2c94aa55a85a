from dataclasses import replace

import pytest

from domain.games.kanno import events as e
from domain.messages import Refusal
from domain.table.commands import Join
from domain.table.seating import agree_terms
from domain.table.unit_of_work import UnitOfWork
from projections.conformance.playing import bot_move, play_out, send, sit_down
from tests.domain.kanno.campaign import (
    PASS,
    SIDES,
    SOUTH,
    TADAYOSHI,
    TAKAUJI,
    Dice,
    apart,
    bands,
    end_phase,
    only,
    shown,
    war,
)


def by_side(*numbers):
    return dict(zip(SIDES, numbers, strict=True))


def test_each_turn_adds_what_is_held_once_control_is_settled():
    given = {"control": {"sobu": TADAYOSHI, "kyo": SOUTH}, "score": {SOUTH: 10}, "phase": 2}

    uow, events = end_phase(bands(TAKAUJI, "kyo"), **given)

    assert only(e.PointsScored, events) == [e.PointsScored(by_side(1, 3, 2), by_side(11, 3, 2))]
    assert shown(uow)["score"] == by_side(11, 3, 2)
    assert shown(uow)["order"] == (TAKAUJI, TADAYOSHI, SOUTH)  # The order goes by what is held.


def test_a_first_phase_scores_nothing():
    uow, _ = end_phase([], control={"kyo": SOUTH})
    assert shown(uow)["score"] == by_side(0, 0, 0)


def test_what_a_turn_would_add_counts_lone_stacks_and_not_shared_areas():
    units = bands(SOUTH, "kyo") + bands(SOUTH, "sobu") + bands(TAKAUJI, "sobu")
    position = shown(war(units, control={"kyo": TAKAUJI, "sobu": TADAYOSHI}))
    assert (position["points"], position["would_add"]) == (by_side(0, 3, 2), by_side(3, 0, 2))


@pytest.mark.parametrize(
    ("scoring", "lead", "places"),
    [
        ("each_turn", 3, (1, 2, 3)),
        ("each_turn", 2, (2, 1, 3)),  # The scores are level, and Kyo breaks the tie.
        ("final", 50, (2, 1, 2)),
    ],
)
def test_the_highest_score_wins(scoring, lead, places):
    position = {"units": apart(), "turn": 6, "phase": 2, "score": {SOUTH: lead}}
    uow = sit_down("kanno", {"scoring": scoring}, position=position)
    for _ in SIDES:
        send(uow, PASS)
    assert uow.table.result.places == places
    assert shown(uow)["would_add"] == by_side(0, 0, 0)


def test_a_whole_wars_score_is_the_sum_of_six_turns():
    play_out(uow := sit_down("kanno", {}), bot_move)
    turns = only(e.PointsScored, [entry.event for entry in uow.entries])
    assert len(turns) == 6
    assert shown(uow)["score"] == {side: sum(t.points[side] for t in turns) for side in SIDES}


def test_stored_options_without_scoring_mean_final():
    terms = agree_terms("kanno", {}, 3, position={"units": apart(), "turn": 5, "phase": 2})
    uow = UnitOfWork(replace(terms, options={"mode": "standard"}), 0, Dice((1, 2, 3)))
    for player in "abc":
        uow.execute(Join(player))

    events = [event for _ in SIDES for event in send(uow, PASS)]

    assert not only(e.PointsScored, events)
    assert (shown(uow)["scoring"], shown(uow)["score"]) == ("final", by_side(0, 0, 0))


@pytest.mark.parametrize("score", [{SOUTH: -1}, {"north": 1}, {SOUTH: "1"}, {SOUTH: 10**9}, None])
def test_a_bad_given_score_is_refused(score):
    with pytest.raises(Refusal) as refused:
        war(apart(), score=score)
    assert refused.value.facts["field"].startswith("position.score")
