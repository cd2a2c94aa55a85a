from collections import Counter
from itertools import combinations, product
from random import Random

import pytest

from domain.messages import Refusal
from domain.tournament import entry, results, rounds
from domain.tournament.standings import is_decided, standings
from domain.tournament.verdicts import Outcome
from tests.domain.tournament.test_formats import after, founded, play, play_out

OF_TWO = {"type": "double_elimination", "table_size": 2}


def matches(round_):
    return sorted(tuple(sorted(int(each) + 1 for each in heat.entrants)) for heat in round_.heats)


def at_random(seed):
    random = Random(seed)
    return lambda seated: random.sample(seated, len(seated))


def failures(t):
    """How often each entrant finished below the places that go through, before any final."""
    return Counter(
        entrant
        for round_ in t.rounds
        for heat in round_.heats
        for entrant, place in heat.result.items()
        if round_.stage != "final" and place > min(round_.advance, len(heat.entrants) - 1)
    )


def to_the_final(count=4):
    t = founded(count, OF_TWO)
    while len(t.rounds) < 3:
        t = play(t)
    return t


def upset(seated):
    return sorted(seated, reverse=True)


def correct(t, number, order):
    places = {each: n for n, each in enumerate(order(t.heat(number, 1).entrants), 1)}
    return after(t, results.rule(t, number, 1, Outcome(places), "Misread"))


def test_eight_play_the_usual_bracket():
    t = play_out(founded(8, OF_TWO))
    assert [*map(matches, t.rounds)] == [
        [(1, 8), (2, 7), (3, 6), (4, 5)],
        [(1, 4), (2, 3), (5, 8), (6, 7)],
        [(3, 5), (4, 6)],
        [(1, 2), (3, 4)],
        [(2, 3)],
        [(1, 2)],
    ]
    assert [int(row.entrant) + 1 for row in standings(t)[:4]] == [1, 2, 3, 4]
    assert is_decided(t)


def test_the_best_seeds_have_the_byes_and_the_bracket_is_not_seeded_again():
    t = play(founded(6, OF_TWO), upset)
    assert (matches(t.round(1)), t.round(1).byes) == ([(3, 6), (4, 5)], ("000", "001"))
    assert matches(play(t).round(2)) == [(1, 5), (2, 6)]


@pytest.mark.parametrize("count", [*range(2, 20), 31, 33, 64])
def test_at_tables_of_two_everybody_but_the_winner_loses_twice(count):
    for seed in range(4):
        t = play_out(founded(count, OF_TWO), at_random(seed))
        lost = Counter(max(heat.result, key=heat.result.get) for heat in t.published_heats)
        winner, *others = (row.entrant for row in standings(t))
        assert lost[winner] < 2
        assert {lost[each] for each in others} == {2}
        assert len(t.rounds) <= 2 * (count - 1).bit_length() + 1


@pytest.mark.parametrize("count", [5, 8, 11, 16, 24, 32])
def test_the_losers_meet_again_only_when_no_other_draw_is_possible(count):
    def can_avoid(people, met, may_meet):
        if not people:
            return True
        first, *others = people
        return any(
            can_avoid([each for each in others if each != other], met, may_meet)
            for other in others
            if frozenset((first, other)) not in met and may_meet(first, other)
        )

    for seed in range(12):
        t, met, earlier = play_out(founded(count, OF_TWO), at_random(seed)), set(), set()
        for round_ in t.rounds:
            tables = [frozenset(heat.entrants) for heat in round_.heats]
            lower = [each for each in tables if each <= {*round_.beaten}]
            fallen = {*round_.beaten} - earlier
            crossing = fallen and fallen != {*round_.beaten}

            def may_meet(one, other, fallen=fallen, crossing=crossing):
                return not crossing or (one in fallen) != (other in fallen)

            if met.intersection(lower):
                assert not can_avoid(sorted(set().union(*lower)), met, may_meet)
            met, earlier = met | {*tables}, {*round_.beaten}


def test_the_final_is_played_again_if_the_unbeaten_player_loses_it():
    t = play(to_the_final(), upset)
    assert t.status == "active"
    assert not is_decided(after(t, rounds.finish(t)))
    t = play(t, upset)
    assert (t.status, [each.stage for each in t.rounds[-2:]]) == ("finished", ["final", "final"])
    assert [row.entrant for row in standings(t)[:2]] == ["001", "000"]


def test_a_drawn_final_is_won_by_the_unbeaten_player():
    t = play(to_the_final(), lambda seated: dict.fromkeys(seated, 1))
    assert t.status == "finished"
    assert [(row.rank, row.entrant) for row in standings(t)[:2]] == [(1, "000"), (2, "001")]


def test_a_correction_of_the_final_opens_or_ends_the_tournament():
    t = correct(play(to_the_final()), 4, upset)
    assert (t.status, t.finished_at, is_decided(t)) == ("active", None, False)
    assert correct(t, 4, sorted).status == "finished"


def test_a_needless_second_final_ends_the_tournament_when_it_is_withdrawn():
    t = play(to_the_final(), upset)
    t = correct(after(t, rounds.draw(t, 5, Random(1), lambda *_: "")), 4, sorted)
    assert t.status == "active"
    t = after(t, rounds.discard(t, 5, "The final was misread"))
    assert (t.status, standings(t)[0].entrant, is_decided(t)) == ("finished", "000", True)


def test_a_correction_does_not_reopen_a_tournament_that_was_ended_early():
    t = play(to_the_final(), upset)
    t = correct(after(t, rounds.finish(t)), 1, upset)
    assert t.status == "finished"


@pytest.mark.parametrize("published", [False, True])
@pytest.mark.parametrize("leave", [entry.drop, entry.disqualify])
@pytest.mark.parametrize(("gone", "winner"), [("000", "001"), ("001", "000")])
def test_whoever_leaves_before_the_second_final_has_lost_it(gone, winner, leave, published):
    t = play(to_the_final(), upset)
    if published:
        t = after(t, rounds.draw(t, 5, Random(1), lambda *_: ""))
    t = after(t, leave(t, gone))
    t = after(t, rounds.finish(t))
    assert is_decided(t)
    assert [row.entrant for row in standings(t) if row.rank == 1] == [winner]


def test_the_opponent_of_somebody_who_has_left_gets_a_bye():
    t = play(founded(8, OF_TWO))
    t = play(after(t, entry.drop(t, "001")))
    assert (1, 4) in matches(t.round(2))
    assert t.round(2).byes == ("002",)


def test_missing_one_match_is_one_loss():
    t = founded(4, OF_TWO)
    t = after(t, rounds.draw(t, 1, Random(1), lambda *_: ""))
    t = after(t, results.rule(t, 1, 1, Outcome({"003": 1}, ["000"]), None))
    t = play(after(t, results.rule(t, 1, 2, Outcome({"001": 1, "002": 2}), None)))
    assert matches(t.round(2)) == [(1, 3), (2, 4)]


def test_a_draft_takes_swaps_only_within_a_bracket():
    t = play(founded(8, OF_TWO))
    t = after(t, rounds.draw(t, 2, Random(1), None))
    within = [["000", "001"], ["002", "003"], ["004", "005"], ["006", "007"]]
    t = after(t, rounds.reseat(t, 2, within, []))
    with pytest.raises(Refusal, match="invalid_request"):
        rounds.reseat(t, 2, [["000", "004"], ["002", "003"], ["001", "005"], ["006", "007"]], [])


SHAPES = [("spokes", size, n) for size, n in product(range(3, 7), (1, 2, 4)) if n < size]


@pytest.mark.parametrize(("game", "size", "advance"), [*SHAPES, ("kanno", 3, 1), ("kanno", 3, 2)])
def test_at_larger_tables_nobody_is_out_before_failing_twice(game, size, advance):
    form = {"type": "double_elimination", "table_size": size, "advance": advance}
    for count in [*range(3, 14), 19, 30]:
        t = founded(count, form, game)
        while t.status != "finished":
            assert len(t.rounds) < 60, "the tournament never ends"
            t = play(t, at_random(count + len(t.rounds)))
        *earlier, last = t.rounds
        [final], failed = last.heats, failures(t)
        assert "final" not in {each.stage for each in earlier}
        assert {failed[each] for each in t.entrants if each not in final.entrants} <= {2}
        assert all(failed[each] < 2 for each in final.entrants)
        rank = {row.entrant: row.rank for row in standings(t)}
        for one, other in combinations(sorted(final.entrants, key=final.result.get), 2):
            assert rank[one] < rank[other] <= len(final.entrants)
