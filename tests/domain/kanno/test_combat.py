import pytest

from domain.games.kanno import events as e
from tests.domain.kanno.campaign import (
    SOUTH,
    TADAYOSHI,
    TAKAUJI,
    bands,
    end_phase,
    general,
    only,
    standing_in,
)


def test_a_side_rolls_a_die_for_each_band_and_each_point_of_skill_and_hits_on_5_or_6():
    units = general("kusunoki", SOUTH, "kyo", 3) + bands(SOUTH, "kyo", 3) + bands(TAKAUJI, "kyo", 6)

    _, events = end_phase(units, [1, 2, 3, 4, 5, 6], [4] * 6)

    (battle,) = only(e.BattleFought, events)
    assert battle.attacks[0] == e.Attack(SOUTH, TAKAUJI, (1, 2, 3, 4, 5, 6))
    assert [unit.side for unit in battle.fallen] == [TAKAUJI] * 2


@pytest.mark.parametrize(
    ("dice", "left"), [([6, 1, 1], ["able", "weak"]), ([6, 6, 1], ["able"]), ([6, 6, 6], [])]
)
def test_bands_fall_first_and_then_the_least_skilled_general(dice, left):
    south = general("able", SOUTH, "kyo", 2) + general("weak", SOUTH, "kyo") + bands(SOUTH, "kyo")
    uow, _ = end_phase(south + bands(TAKAUJI, "kyo", 3), [1] * 4, dice)
    assert [u.id for u in uow.table.play.state.units if u.side == SOUTH] == [
        *left,
        "south-saikai-1",
    ]


def test_the_sides_roll_at_once_so_both_can_be_wiped_out():
    uow, _ = end_phase(bands(SOUTH, "kyo") + bands(TAKAUJI, "kyo", 2), [5], [6, 6])
    assert standing_in(uow, "kyo") == ["takauji-kyo-2"]
    uow, _ = end_phase(bands(SOUTH, "kyo") + bands(TAKAUJI, "kyo"), [5], [6])
    assert standing_in(uow, "kyo") == []


def test_each_of_three_sides_attacks_its_largest_enemy_and_both_losers_retreat():
    units = bands(SOUTH, "kyo") + bands(TAKAUJI, "kyo", 2) + bands(TADAYOSHI, "kyo", 3)

    _, events = end_phase(units, [1], [1] * 2, [1] * 3)

    (battle,) = only(e.BattleFought, events)
    assert [attack.target for attack in battle.attacks] == [TADAYOSHI, TADAYOSHI, TAKAUJI]
    first, second = only(e.SideRetreated, events)
    assert (first.side, second.side) == (SOUTH, TAKAUJI)
    assert first.to != second.to


def test_the_largest_side_is_counted_after_the_losses():
    _, events = end_phase(bands(SOUTH, "kyo", 2) + bands(TAKAUJI, "kyo", 3), [5, 5], [1] * 3)
    assert [retreat.side for retreat in only(e.SideRetreated, events)] == [TAKAUJI]


def test_with_a_tie_for_the_largest_every_side_stays():
    units = bands(SOUTH, "kyo") + bands(TAKAUJI, "kyo", 2) + bands(TADAYOSHI, "kyo", 2)
    uow, _ = end_phase(units, [1], [1, 1], [1, 1])
    assert len(standing_in(uow, "kyo")) == 5


@pytest.mark.parametrize(
    ("control", "enemies", "refuge"),
    [
        ({"sobu": SOUTH}, [], "sobu"),
        ({"ryomo": SOUTH}, [], "ryomo"),
        ({"sobu": SOUTH}, ["sobu", "minami_mutsu"], "ryomo"),
        ({}, ["sobu", "minami_mutsu", "ryomo"], "joso"),
    ],
)
def test_a_beaten_side_retreats_clear_of_enemies_to_its_own_land_first(control, enemies, refuge):
    around = [band for area in enemies for band in bands(TADAYOSHI, area)]
    units = bands(SOUTH, "joso") + bands(TAKAUJI, "joso", 2) + around
    uow, _ = end_phase(units, [1], [1, 1], control=control)
    assert "south-joso-1" in standing_in(uow, refuge)


@pytest.mark.parametrize(
    ("beaten", "retreats"), [(bands(SOUTH, "shikoku"), 0), (general("kono", SOUTH, "shikoku"), 1)]
)
def test_a_retreat_crosses_water_only_with_a_general(beaten, retreats):
    _, events = end_phase(beaten + bands(TAKAUJI, "shikoku", 2), [1], [1, 1])
    assert len(only(e.SideRetreated, events)) == retreats
