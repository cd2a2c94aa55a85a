"""A league's schedule when people leave or join."""

from collections import Counter
from random import Random

import pytest

from domain.events import plain
from domain.tournament import entry, rounds
from domain.tournament.pairing.field import count_rematches, pairs_at
from projections.tournament import overview
from tests.domain.tournament.test_fairness import drafted, published
from tests.domain.tournament.test_formats import after, founded, play, play_out


def league(count, size, number, game="spokes", mode="standard"):
    return founded(count, {"type": "league", "table_size": size, "rounds": number}, game, mode)


def without(t, *entrants):
    for each in entrants:
        t = after(t, entry.drop(t, each))
    return t


def joined(t, *names):
    return after(t, entry.enter(t, [entry.Newcomer(name, None, name) for name in names]))


def tables(t):
    return [[list(heat.entrants) for heat in round_.heats] for round_ in t.published]


def schedule(t):
    return plain(overview(t).league)


@pytest.mark.parametrize("gone", [["000"], ["000", "003"]])
@pytest.mark.parametrize("count", [6, 7])
def test_in_pairs_the_absentees_opponent_has_a_bye_and_all_else_stays(count, gone):
    t = play(league(count, 2, count - 1 + count % 2))
    first, *later = schedule(t)["rounds"]

    t = play_out(without(t, *gone))

    assert tables(t) == [first, *([p for p in pairs if not {*p} & {*gone}] for pairs in later)]
    assert schedule(t)["rematches"] == 0


def test_an_odd_league_of_pairs_is_an_all_play_all():
    t = play_out(league(5, 2, 5))

    assert sorted(pairs_at(*(h.entrants for h in t.published_heats))) == pairs_at(t.entrants)
    assert sorted(each for round_ in t.rounds for each in round_.byes) == sorted(t.entrants)


def test_a_drop_from_tables_of_three_touches_one_table_a_round():
    t = play(league(9, 3, 4, "kanno"))
    later = schedule(t)["rounds"][1:]

    t = play_out(without(t, "000"))

    assert tables(t)[1:] == [[table for table in each if "000" not in table] for each in later]


@pytest.mark.parametrize(("count", "size", "game"), [(6, 2, "spokes"), (9, 3, "kanno")])
def test_a_latecomer_takes_an_empty_seat(count, size, game):
    t = play(league(count, size, 4, game))
    later = schedule(t)["rounds"][1:]

    t = play_out(joined(without(t, "000"), "late"))

    expected = [{frozenset(e.replace("000", "late") for e in table) for table in r} for r in later]
    assert [set(map(frozenset, each)) for each in tables(t)[1:]] == expected


@pytest.mark.parametrize("late", [["x"], ["x", "y"]])
def test_latecomers_to_a_full_league_of_pairs_get_their_share_of_games(late):
    t = play_out(joined(play(league(10, 2, 5)), *late))

    games = Counter(each for heat in t.published_heats for each in heat.entrants)
    assert min(games[each] for each in t.entrants) >= 4
    assert schedule(t)["rematches"] == 0


@pytest.mark.parametrize(
    ("size", "game", "mode"),
    [
        (2, "spokes", "standard"),
        (4, "spokes", "standard"),
        (6, "spokes", "teams"),
        (4, "spokes", "teams"),
        (3, "spokes", "two_bikes"),
        (3, "kanno", "standard"),
    ],
)
@pytest.mark.parametrize("seed", range(4))
def test_what_is_shown_is_what_is_played(size, game, mode, seed):
    random = Random(seed)
    t = play(league(random.randint(8, 17), size, 5, game, mode))
    t = without(t, *random.sample(sorted(t.entrants), random.randint(0, 4)))
    t = joined(t, *"xyz"[: random.randint(0, 3)])
    shown = schedule(t)

    t = play_out(t)

    assert shown == schedule(t)
    assert (shown["rounds"], shown["rematches"]) == (tables(t), count_rematches(tables(t)))
    here = sorted(each.id for each in t.entrants.values() if each.status == "active")
    assert [sorted(round_.field) for round_ in t.rounds[1:]] == [here] * 4
    assert {len(h.entrants) for h in t.published_heats} <= ({2} if size == 2 else {*t.table_sizes})


def test_the_count_follows_a_reseated_round_until_it_is_withdrawn():
    t = drafted(play(league(6, 2, 5)))
    t = after(t, rounds.reseat(t, 2, tables(t)[0], []))
    assert schedule(t)["rematches"] == 0

    t = published(t)
    assert schedule(t)["rematches"] == 3

    assert schedule(after(t, rounds.discard(t, 2, "Wrong seats")))["rematches"] == 0
