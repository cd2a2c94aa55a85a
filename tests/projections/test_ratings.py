"""Among equals, a better place gives a higher rating, and the same place gives the same."""

from itertools import combinations, pairwise

import pytest

from projections.ratings import Outcome, RatedGame, Skill, fold


def orders(seats):
    """Yield every finishing order of so many seats, ties included."""
    for count in range(seats):
        for cuts in combinations(range(1, seats), count):
            levels = pairwise((0, *cuts, seats))
            yield tuple(first + 1 for first, end in levels for _ in range(first, end))


ORDERS = [order for seats in range(2, 7) for order in orders(seats)]


def ratings(places, skill=Skill()):  # noqa: B008 - a Skill is a tuple
    players = tuple("abcdef"[: len(places)])
    line = RatedGame("g", Outcome("spokes", 1, 1, False, players, places))
    [rated] = fold(dict.fromkeys(players, skill), [line])
    return [each.rating for each in rated.skills]


@pytest.mark.parametrize("skill", [Skill(), Skill(30_000_000, 2_500_000)], ids=["new", "settled"])
def test_every_order_is_rated_by_place(skill):
    assert len(ORDERS) == 62
    for places in ORDERS:
        seats = list(zip(places, ratings(places, skill), strict=True))
        for (place, rating), (next_place, next_rating) in pairwise(seats):
            assert rating == next_rating if place == next_place else rating > next_rating, places
        assert ratings(places[::-1], skill) == [rating for _, rating in reversed(seats)]


def test_no_table_moves_a_newcomer_further_than_a_duel_does():
    assert ratings((1, 2)) == [1138, 927]
    assert ratings((1, 1, 3, 4)) == [1102, 1102, 997, 927]
    assert all(927 <= rating <= 1138 for places in ORDERS for rating in ratings(places))
