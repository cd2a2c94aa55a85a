from random import Random

import pytest

from domain.tournament import entry
from domain.tournament.pairing.field import count_rematches
from tests.domain.tournament.test_formats import after, founded, play


def outcomes(seed):
    """Results by chance, by seed, and by seat."""
    random = Random(seed)
    return [lambda table: random.sample(table, len(table)), sorted, list][seed % 3]


def played(count, size, rounds, seed, game="spokes"):
    t = founded(count, {"type": "swiss", "rounds": rounds, "table_size": size}, game)
    places, random = outcomes(seed), Random(seed)
    for _ in range(rounds):
        t = play(t, places, random)
    return t


def rematches(t):
    return count_rematches([heat.entrants for heat in each.heats] for each in t.rounds)


@pytest.mark.parametrize(
    ("count", "size", "rounds"),
    [
        *[(16, 4, 4), (16, 4, 5), (9, 3, 4), (12, 3, 4), (15, 3, 7), (15, 4, 5), (20, 4, 5)],
        *[(25, 5, 6), (6, 2, 4), (7, 2, 7), (8, 2, 7)],
    ],
)
def test_a_tight_field_has_no_rematch_whatever_the_results(count, size, rounds):
    assert [rematches(played(count, size, rounds, seed)) for seed in range(3)] == [0] * 3


@pytest.mark.parametrize("count", [3, 6, 9, 10, 11, 12, 14, 18, 30, 90])
def test_nobody_plays_a_side_twice_in_three_rounds(count):
    for seed in range(3):
        t = played(count, 3, 3, seed, "kanno")
        seats = [each for heat in t.published_heats for each in enumerate(heat.entrants)]
        assert len(set(seats)) == len(seats) == count // 3 * 9
        assert count < 9 or rematches(t) == 0


def test_the_winners_still_meet_where_that_forces_no_rematch():
    t = played(16, 4, 5, seed=1)
    winners = {min(heat.entrants) for heat in t.rounds[0].heats}
    assert set(t.rounds[1].heats[0].entrants) == winners


def test_a_plan_that_a_drop_has_spoilt_is_made_anew():
    t = play(founded(17, {"type": "swiss", "rounds": 3, "table_size": 4}))
    t = play(play(after(t, entry.drop(t, "003"))))
    assert rematches(t) == 0
    assert "003" not in t.rounds[1].field + t.rounds[2].field
