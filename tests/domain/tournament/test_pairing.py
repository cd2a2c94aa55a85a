from collections import Counter
from itertools import combinations
from random import Random

import pytest

from domain.tournament.pairing.field import count_rematches
from domain.tournament.pairing.heats import seeded_heats
from domain.tournament.pairing.league import league
from domain.tournament.pairing.sizes import table_sizes
from domain.tournament.pairing.swiss import swiss
from tests.bench.pairing import ANY, OTHERS, PROMISED, entrants, even_seats, played, swiss_event


def rematches(draws):
    return count_rematches(draw.tables for draw in draws)


def pairs(tables):
    return {frozenset(pair) for table in tables for pair in combinations(table, 2)}


def seeds(tables):
    return [sorted(int(name[1:]) for name in table) for table in tables]


def can_avoid_rematches(field, size):
    return not field or any(
        not any(b.id in a.met for a, b in combinations((field[0], *others), 2))
        and can_avoid_rematches([each for each in field[1:] if each not in others], size)
        for others in combinations(field[1:], size - 1)
    )


@pytest.mark.parametrize(
    ("count", "size", "allowed", "sizes"),
    [
        (13, 4, ANY, [4, 3, 3, 3]),
        (5, 4, ANY, [5]),
        (5, 2, ANY, [2, 2]),
        (3, 6, ANY, [3]),
        (7, 6, ANY, [6]),
        (10, 6, (4, 6), [6]),
        (5, 6, (4, 6), [4]),
        (7, 3, (2, 3), [3, 2, 2]),
        (8, 3, (3,), [3, 3]),
        (2, 3, (3,), []),
    ],
)
def test_an_uneven_field_gets_other_tables_before_byes(count, size, allowed, sizes):
    assert table_sizes(count, size, allowed) == sizes


@pytest.mark.parametrize(("size", "allowed"), [(2, (2,)), (3, (3,)), (4, (4, 6)), (5, ANY)])
@pytest.mark.parametrize("count", [1, 2, 5, 7, 11])
def test_everybody_plays_or_has_a_bye_and_byes_go_round(count, size, allowed):
    random, field, draws = Random(count), entrants(count), []
    for _ in range(2):
        draws.append(swiss(field, size, allowed, random))
        field = played(field, draws[-1], random)

    for event in (draws, league(entrants(count), size, allowed, 2, random)):
        byes = dict.fromkeys((each.id for each in field), 0)
        for draw in event:
            assert Counter(n for table in [*draw.tables, draw.byes] for n in table) == Counter(
                list(byes)
            )
            assert all(len(table) in allowed for table in draw.tables)
            byes |= {name: byes[name] + 1 for name in draw.byes}
            assert max(byes.values()) - min(byes.values()) <= 1


def test_the_bye_goes_to_the_lowest_placed_who_has_had_none():
    field = [each._replace(score=n, byes=int(n == 0)) for n, each in enumerate(entrants(7))]

    draw = swiss(field, 3, (3,), Random(0))

    assert draw.byes == ["p1"]
    assert seeds(draw.tables) == [[4, 5, 6], [0, 2, 3]]


def test_the_first_swiss_round_spreads_the_seeds():
    assert seeds(swiss(entrants(9), 3, ANY, Random(0)).tables) == [[0, 5, 6], [1, 4, 7], [2, 3, 8]]


@pytest.mark.parametrize(("count", "size"), [(8, 2), (9, 3), (12, 3), (16, 4)])
@pytest.mark.parametrize("seed", range(3))
def test_swiss_has_a_rematch_only_when_every_pairing_has_one(count, size, seed):
    random, field = Random(seed), entrants(count)
    for _ in range(4):
        draw = swiss(field, size, ANY, random)

        met = {frozenset((each.id, other)) for each in field for other in each.met}
        assert can_avoid_rematches(field, size) == (not met & pairs(draw.tables))
        field = played(field, draw, random)


def test_swiss_takes_a_rematch_before_a_pair_to_keep_apart_and_a_clubmate_before_a_rematch():
    a, b, c, d = entrants(4)
    field = [a._replace(apart={"p1", "p2"}, met={"p3": 1}), b, c, d._replace(met={"p0": 1})]
    assert [0, 3] in seeds(swiss(field, 2, ANY, Random(0)).tables)

    field = [field[0]._replace(apart={"p1"}, club="x"), b, c._replace(club="x"), field[3]]
    assert [0, 2] in seeds(swiss(field, 2, ANY, Random(0)).tables)


def test_nearly_everybody_has_each_of_three_sides_once():
    draws, _ = swiss_event(300, 3, 3, Random(0))

    assert even_seats(draws, 3) > 0.9


@pytest.mark.parametrize(("count", "size", "rounds"), PROMISED + OTHERS)
def test_no_two_meet_twice_in_a_league(count, size, rounds):
    for seed in range(3):
        draws = league(entrants(count), size, ANY, rounds, Random(seed))

        assert len(draws) == rounds
        assert rematches(draws) == 0
        assert count % size or even_seats(draws, size) == 1


def test_an_odd_round_robin_gives_everybody_one_bye():
    draws = league(entrants(7), 2, (2,), 7, Random(0))

    assert rematches(draws) == 0
    assert [draw.byes for draw in draws] == [[f"p{n}"] for n in range(6, -1, -1)]


def test_a_league_keeps_clubs_and_pairs_apart():
    field = entrants(24, clubs=8)
    field[0] = field[0]._replace(apart={"p1"})

    draws = league(field, 4, ANY, 3, Random(0))

    tables = [table for draw in draws for table in draw.tables]
    assert rematches(draws) == 0
    assert all(len({n % 8 for n in table}) == 4 for table in seeds(tables))
    assert {"p0", "p1"} not in pairs(tables)


def test_the_same_chance_gives_the_same_draw():
    assert swiss_event(12, 3, 3, Random(1))[0] == swiss_event(12, 3, 3, Random(1))[0]


def test_heats_are_snaked_and_the_nearest_seeds_swap_to_keep_a_pair_apart():
    field = entrants(9)
    assert seeds(seeded_heats(field, [3] * 3, Random(0))) == [[0, 5, 6], [1, 4, 7], [2, 3, 8]]

    field[0] = field[0]._replace(apart={"p5"})

    assert seeds(seeded_heats(field, [3] * 3, Random(0))) == [[0, 4, 6], [1, 5, 7], [2, 3, 8]]


def test_a_heat_gives_people_the_seats_they_have_not_had():
    field = [each._replace(seats=[(n, 3), ((n + 1) % 3, 3)]) for n, each in enumerate(entrants(3))]

    assert seeded_heats(field, [3], Random(0)) == [["p1", "p2", "p0"]]
