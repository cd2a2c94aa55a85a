"""Ranks, winners and byes follow what happened at the tables."""

from random import Random

import pytest

from domain.messages import Refusal
from domain.tournament import entry, founding, results, rounds
from domain.tournament.standings import attended, is_decided, standings
from domain.tournament.verdicts import Outcome
from tests.domain.tournament.test_formats import after, founded, play

KNOCKOUT = {"type": "knockout", "table_size": 2}
SWISS = {"type": "swiss", "table_size": 2, "rounds": 3}


def drawn(t, publish=True):
    number = len(t.rounds) + 1
    return after(t, rounds.draw(t, number, Random(number), (lambda *_: "") if publish else None))


def ruled(t, table, absent=()):
    """Give a table of the latest round a result, in which the earlier entrant wins."""
    order = [each for each in sorted(t.rounds[-1].heats[table - 1].entrants) if each not in absent]
    places = {entrant: n for n, entrant in enumerate(order, start=1)}
    return after(t, results.rule(t, len(t.rounds), table, Outcome(places, absent), None))


def ranks(t):
    return {row.entrant: row.rank for row in standings(t)}


def points(t):
    return {row.entrant: row.points for row in standings(t)}


def test_the_loser_of_the_first_heat_is_below_those_who_have_yet_to_play():
    t = ruled(drawn(founded(4, KNOCKOUT)), 1)
    winner, loser = sorted(t.heat(1, 1).entrants)
    assert [ranks(t)[each] for each in (winner, *t.heat(1, 2).entrants, loser)] == [1, 2, 2, 4]


@pytest.mark.parametrize("count", [12, 13, 19])
@pytest.mark.parametrize(
    "format",
    [
        KNOCKOUT,
        {"type": "knockout", "table_size": 4, "advance": 2},
        {"type": "keirin"},
        SWISS | {"rounds": 1, "cut": {"top": 4}},
    ],
    ids=["duels", "fours", "keirin", "cut"],
)
def test_whoever_still_plays_ranks_above_whoever_never_will(format, count):
    t, moments = founded(count, format), []
    while t.status != "finished":
        t = drawn(t)
        for table in range(1, len(t.rounds[-1].heats) + 1):
            t = ruled(t, table)
            moments.append((len(t.rounds), table, ranks(t)))
    for number, table, then in moments:
        round_ = t.round(number)
        if round_.eliminates and round_.stage != "final":
            waiting = {each for heat in round_.heats[table:] for each in heat.entrants}
            still_in = {each for later in t.rounds[number:] for each in later.field}
            out = then.keys() - still_in - waiting
            assert max(then[each] for each in still_in | waiting) < min(
                (then[each] for each in out), default=99
            ), (number, table)


@pytest.mark.parametrize("format", [KNOCKOUT, SWISS | {"rounds": 1, "cut": {"top": 2}}])
def test_an_event_that_ends_before_its_final_has_no_winner(format):
    t = play(founded(4, format))
    assert not is_decided(after(t, rounds.finish(t)))
    in_the_final = drawn(t)
    assert not is_decided(after(in_the_final, rounds.finish(in_the_final)))
    assert is_decided(play(t))


@pytest.mark.parametrize("kind", ["swiss", "league"])
def test_a_drop_keeps_its_points_and_rank(kind):
    t = play(play(founded(4, SWISS | {"type": kind})))
    left = after(t, entry.drop(t, "000"))
    assert (ranks(left), points(left)) == (ranks(t), points(t))
    assert ranks(left)["000"] == 1


def test_a_qualifier_who_drops_out_of_a_knockout_is_below_those_still_in():
    t = play(founded(8, KNOCKOUT))
    left = ranks(after(t, entry.drop(t, "000")))
    assert left["000"] > max(left[each] for each in ("001", "002", "003"))


def test_a_finalist_who_drops_out_is_below_the_other():
    t = drawn(play(founded(4, KNOCKOUT)))
    left = ranks(after(t, entry.drop(t, "000")))
    assert (left["001"], left["000"]) == (1, 2)


def test_the_bye_goes_to_whoever_is_last_by_tie_breaks():
    t = founded(7, SWISS)
    for tables, bye in ((("16", "24", "35"), "7"), (("12", "34", "76"), "5")):
        t, ids = drawn(t, publish=False), {str(n + 1): f"{n:03}" for n in range(7)}
        seats, number = [[ids[n] for n in table] for table in tables], len(t.rounds)
        t = after(t, rounds.reseat(t, number, seats, [ids[bye]]))
        t = after(t, rounds.publish(t, number, lambda *_: ""))
        for table, (winner, loser) in enumerate(seats, start=1):
            t = after(t, results.rule(t, number, table, Outcome({winner: 1, loser: 2}), None))
    assert ranks(t)[ids["4"]] == 7
    for seed in range(10):
        assert after(t, rounds.draw(t, 3, Random(seed), None)).round(3).byes == (ids["4"],)


def test_an_absentee_scores_nothing_and_the_others_as_a_smaller_table():
    four = ruled(drawn(founded(4, SWISS | {"table_size": 4})), 1, absent=["001"])
    three = ruled(drawn(founded(3, SWISS | {"table_size": 3})), 1)
    assert [*points(four).values()] == [*points(three).values(), 0]
    assert (ranks(four)["001"], standings(four)[-1].no_show) == (4, True)
    assert attended(four) == ["000", "002", "003"]


def test_a_substitute_has_attended_only_once_they_have_played():
    t = play(founded(2, SWISS))
    t = after(t, entry.substitute(t, "000", entry.Newcomer("new", None, "new")))
    assert (attended(t), attended(play(t))) == (["001"], ["000", "001"])


def test_an_absentee_never_goes_through():
    t = drawn(founded(8, {"type": "knockout", "table_size": 4, "advance": 2}))
    absent = sorted(t.heat(1, 1).entrants)[:3]
    t = drawn(ruled(ruled(t, 1, absent), 2))
    assert not {*absent} & {*t.round(2).field}


@pytest.mark.parametrize("kind", ["swiss", "league"])
def test_an_event_that_runs_late_can_go_to_its_cut(kind):
    format = SWISS | {"type": kind, "cut": {"top": 2}}
    t = play(founded(6, format))
    t = drawn(after(t, founding.change_terms(t, {"format": format | {"rounds": 1}})))
    assert t.round(2).stage == "final"
    with pytest.raises(Refusal):
        founding.change_terms(t, {"format": format})
