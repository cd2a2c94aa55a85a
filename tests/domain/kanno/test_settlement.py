"""Control, muster, order and victory."""

import pytest

from domain.games.kanno import events as e
from domain.games.kanno.realm import standard_realm
from domain.result import Result
from projections.conformance.playing import resign, send
from tests.domain.kanno.campaign import (
    PASS,
    SOUTH,
    TADAYOSHI,
    TAKAUJI,
    apart,
    bands,
    end_phase,
    general,
    only,
    shown,
    war,
)

LAST = {"turn": 6, "phase": 2}


def test_a_side_alone_takes_an_area_and_an_empty_or_shared_one_stays_as_it_was():
    units = bands(TAKAUJI, "ise") + bands(SOUTH, "kyo") + bands(TAKAUJI, "kyo")
    control = {"ise": SOUTH, "kyo": TADAYOSHI, "dewa": TADAYOSHI, "saikai": SOUTH}

    uow, events = end_phase(units, [1], [1], control=control, **LAST)

    assert only(e.ControlChanged, events) == [e.ControlChanged("ise", TAKAUJI)]
    assert shown(uow)["control"] == control | {"ise": TAKAUJI}


@pytest.mark.parametrize(("areas", "due"), [(1, 2), (8, 2), (9, 3), (12, 4)])
def test_a_side_musters_a_band_for_three_areas_and_two_at_least(areas, due):
    held = ["saikai", *standard_realm()["areas"]][:areas]
    units = general("kikuchi", SOUTH, "saikai")

    _, events = end_phase(units, control=dict.fromkeys(held, SOUTH), **LAST)

    (muster,) = only(e.BandsMustered, events)
    assert [(band.side, band.area) for band in muster.bands] == [(SOUTH, "saikai")] * due


def test_new_bands_join_the_most_skilled_generals_under_ids_of_their_own():
    units = general("south-6-1", SOUTH, "ise") + general("b", SOUTH, "kyo", 2)
    uow, events = end_phase(units + general("c", SOUTH, "dewa", 3), **LAST)
    assert [band.area for band in only(e.BandsMustered, events)[0].bands] == ["dewa", "kyo"]
    assert len({unit["id"] for unit in shown(uow)["units"]}) == 6


def test_nothing_is_mustered_without_a_general_or_after_the_first_phase():
    assert not only(e.BandsMustered, end_phase(bands(TAKAUJI, "kyo"), **LAST)[1])
    assert not only(e.BandsMustered, end_phase(general("kikuchi", SOUTH, "saikai"))[1])


def test_the_side_with_the_most_points_goes_first():
    _, events = end_phase([], phase=2, control={"kyo": TADAYOSHI, "sobu": TAKAUJI})
    assert only(e.TurnBegan, events) == [e.TurnBegan(2, (TADAYOSHI, TAKAUJI, SOUTH), ())]


def test_dice_are_rolled_until_a_tie_is_broken_and_move_no_other_side():
    rolls = ((3, 3, 1), (2, 6, 1))
    _, events = end_phase([], *rolls, phase=2, control={"kyo": TADAYOSHI, "ise": TAKAUJI})
    assert only(e.TurnBegan, events) == [e.TurnBegan(2, (TADAYOSHI, TAKAUJI, SOUTH), rolls)]


@pytest.mark.parametrize(
    ("control", "places", "winners"),
    [
        ({"sobu": TAKAUJI, "nanki": TAKAUJI, "kyo": TADAYOSHI}, (3, 1, 2), (1,)),
        ({"nanki": SOUTH, "kyo": TADAYOSHI}, (2, 3, 1), (2,)),
        ({"ise": TAKAUJI}, (1, 1, 3), (0, 1)),
    ],
    ids=["most points", "Kyo breaks a tie", "a tie without Kyo is shared"],
)
def test_the_war_is_decided_on_points_after_six_turns(control, places, winners):
    uow, _ = end_phase([], control=control, **LAST)
    assert uow.table.result == Result(places, winners, "points")
    assert shown(uow)["to_move"] is None


def test_a_resigned_side_stays_on_the_map_under_a_bot_and_is_placed_last():
    uow = war(apart(), **LAST)
    before = shown(uow)

    resign(uow, 1)

    assert (shown(uow), uow.table.bot_at(1)) == (before, "easy")
    for _ in range(3):
        send(uow, PASS)
    assert shown(uow)["points"] == {SOUTH: 1, TAKAUJI: 3, TADAYOSHI: 1}
    assert uow.table.result.places == (1, 3, 1)


def test_when_two_sides_resign_the_third_wins():
    uow = war(apart())
    resign(uow, 2)
    resign(uow, 0)
    assert uow.table.result == Result((2, 1, 3), (1,), "last_left")
    assert shown(uow)["to_move"] is None
