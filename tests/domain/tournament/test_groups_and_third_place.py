from collections import Counter
from itertools import combinations
from random import Random

import pytest

from domain.messages import Refusal
from domain.tournament import entry, founding, rounds
from domain.tournament.standings import standings
from tests.domain.tournament.test_double_elimination import at_random, matches
from tests.domain.tournament.test_formats import after, founded, play, play_out, shape

THIRD = {"type": "knockout", "table_size": 2, "third_place": True}


def league(groups, top, rounds=3, size=2):
    cut = {"top": top}
    return {"type": "league", "table_size": size, "rounds": rounds, "groups": groups, "cut": cut}


def test_the_losers_of_the_semi_finals_play_for_third_place():
    t = play(play(founded(8, THIRD)))
    t = play(t, lambda seated: sorted(seated, reverse=True))
    assert (t.status, matches(t.round(3))) == ("finished", [(1, 2), (3, 4)])
    assert [(row.rank, row.entrant) for row in standings(t)[:4]] == [
        (1, "001"),
        (2, "000"),
        (3, "003"),
        (4, "002"),
    ]


@pytest.mark.parametrize("count", [2, 3])
def test_there_is_no_match_for_third_place_without_two_losers(count):
    assert shape(play_out(founded(count, THIRD)))[-1] == ("final", [2], 0)


def test_at_larger_tables_the_best_losers_play_a_second_final():
    t = play_out(founded(8, THIRD | {"table_size": 4}))
    assert matches(t.round(2)) == [(1, 2, 3, 4), (5, 6, 7, 8)]


def test_the_match_for_third_place_can_be_added_until_the_final_is_published():
    t = play(founded(4, THIRD | {"third_place": False}))
    t = after(t, founding.change_terms(t, {"format": THIRD}))
    t = after(t, rounds.draw(t, 2, Random(1), lambda *_: ""))
    assert matches(t.round(2)) == [(1, 2), (3, 4)]
    with pytest.raises(Refusal, match="already_started"):
        founding.change_terms(t, {"format": THIRD | {"third_place": False}})


def test_groups_are_dealt_by_seed_and_each_plays_its_own_round_robin():
    t = play_out(founded(16, league(4, 8)))
    assert [[int(each) + 1 for each in group] for group in t.groups] == [
        [1, 8, 9, 16],
        [2, 7, 10, 15],
        [3, 6, 11, 14],
        [4, 5, 12, 13],
    ]
    met = Counter(tuple(sorted(heat.entrants)) for round_ in t.scored for heat in round_.heats)
    assert met == Counter(pair for group in t.groups for pair in combinations(group, 2))
    in_groups = {row.entrant: (row.group, row.group_rank) for row in standings(t)}
    assert [in_groups[each] for each in t.groups[1]] == [(2, 1), (2, 2), (2, 3), (2, 4)]


@pytest.mark.parametrize(("groups", "count"), [(2, 8), (4, 16), (4, 18), (8, 32)])
def test_two_from_a_group_meet_again_only_in_the_final(groups, count):
    for seed in range(8):
        t = play_out(founded(count, league(groups, 2 * groups)), at_random(seed))
        group_of = {each: n for n, group in enumerate(t.groups) for each in group}
        assert Counter(map(group_of.get, t.knockout[0].field)) == dict.fromkeys(range(groups), 2)
        for heat in (heat for round_ in t.knockout[:-1] for heat in round_.heats):
            assert len({*map(group_of.get, heat.entrants)}) == 2


def test_a_groups_winner_first_meets_a_runner_up():
    for seed in range(8):
        t = play_out(founded(16, league(4, 8)), at_random(seed))
        ranks = {row.entrant: row.group_rank for row in standings(t)}
        assert all(min(map(ranks.get, heat.entrants)) == 1 for heat in t.knockout[0].heats)


def test_a_latecomer_joins_the_smallest_group_and_stays_in_it():
    t = play(founded(7, league(2, 2)))
    t = play(after(t, entry.enter(t, [entry.Newcomer("007", None, "7")])))
    assert [len(group) for group in t.groups] == [4, 4]
    joined = t.groups
    assert play(after(t, entry.drop(t, "001"))).groups == joined


def test_groups_need_enough_entrants_and_keep_to_themselves():
    with pytest.raises(Refusal, match="too_few_entrants"):
        play(founded(7, league(4, 4)))
    t = founded(4, league(2, 2))
    t = after(t, rounds.draw(t, 1, Random(1), None))
    with pytest.raises(Refusal, match="invalid_request"):
        rounds.reseat(t, 1, [["000", "001"], ["002", "003"]], [])
