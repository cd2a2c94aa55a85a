from random import Random

import pytest
from msgspec.structs import replace

from domain.catalogue import GAMES
from domain.log import Cause, numbered
from domain.tournament import entry, founding, results, rounds, scoring
from domain.tournament.evolving import replay
from domain.tournament.standings import standings
from domain.tournament.terms import Scoring
from domain.tournament.verdicts import Outcome

MODES = [
    (g.name, name) for g in GAMES.values() for name, mode in g.modes.items() if max(mode.seats) > 1
]


def after(t, events):
    return replay(t, numbered(Cause({}), events, t.version if t else 0, 0))


def founded(count, format, game="spokes", mode="standard"):
    t = after(
        None,
        [founding.found("admin", game, {"mode": mode}, "in_person", name="Cup", format=format)],
    )
    return after(t, entry.enter(t, [entry.Newcomer(f"{n:03}", None, str(n)) for n in range(count)]))


def play(t, places=sorted, random=None):
    """By default the better seed always wins."""
    number = len(t.rounds) + 1
    t = after(t, rounds.draw(t, number, random or Random(number), lambda *_: ""))
    for table, heat in enumerate(t.round(number).heats, start=1):
        order = places(heat.entrants)
        result = order if isinstance(order, dict) else {e: n for n, e in enumerate(order, start=1)}
        t = after(t, results.rule(t, number, table, Outcome(result), None))
    return t


def play_out(t, places=sorted):
    while t.status != "finished":
        assert len(t.rounds) < 20, "the tournament never ends"
        t = play(t, places)
    return t


def shape(t):
    return [(r.stage, [len(heat.entrants) for heat in r.heats], r.advance) for r in t.rounds]


def test_a_keirin_of_thirty_has_the_olympic_shape():
    t = play_out(founded(30, {"type": "keirin"}))
    assert shape(t) == [
        ("heats", [6] * 5, 2),
        ("repechage", [5] * 4, 2),
        ("quarter_finals", [6] * 3, 4),
        ("semi_finals", [6] * 2, 3),
        ("final", [6] * 2, 0),
    ]
    finals = [sorted(heat.entrants) for heat in t.rounds[-1].heats]
    assert [(row.rank, row.entrant) for row in standings(t)[:12]] == list(
        enumerate(finals[0] + finals[1], 1)
    )


@pytest.mark.parametrize(("game", "mode"), MODES)
@pytest.mark.parametrize("kind", ["knockout", "keirin"])
def test_any_field_comes_down_to_a_final_that_the_best_wins(game, mode, kind):
    sizes = GAMES[game].modes[mode].seats
    for count in [*range(12 if kind == "keirin" else min(sizes), 41), 61, 100]:
        t = play_out(founded(count, {"type": kind}, game, mode))
        assert standings(t)[0].entrant == "000"
        assert len(standings(t)) == count
        for round_ in t.rounds:
            assert len(set(round_.field)) == len(round_.field)
            assert all(len(heat.entrants) in sizes for heat in round_.heats)


@pytest.mark.parametrize(("game", "mode"), MODES)
@pytest.mark.parametrize("kind", ["swiss", "league"])
def test_everybody_has_a_seat_or_a_bye_in_every_round(game, mode, kind):
    t = play_out(founded(11, {"type": kind, "rounds": 3}, game, mode))
    assert [sorted(round_.field) for round_ in t.rounds] == [sorted(t.entrants)] * 3


@pytest.mark.parametrize(("size", "advance"), [(2, 1), (3, 2), (4, 3), (6, 1), (6, 5)])
def test_a_knockout_ends_however_many_go_on(size, advance):
    for count in range(2, 20):
        t = play_out(founded(count, {"type": "knockout", "table_size": size, "advance": advance}))
        assert standings(t)[0].entrant == "000"


def test_a_tie_for_the_last_place_that_goes_on_goes_to_the_better_seed():
    t = founded(8, {"type": "knockout", "table_size": 4, "advance": 2})
    t = play(t, lambda table: dict(zip(sorted(table, reverse=True), [1, 2, 2, 4], strict=True)))
    expected = {
        e for heat in t.rounds[0].heats for e in (max(heat.entrants), sorted(heat.entrants)[1])
    }
    assert set(play(t).rounds[1].field) == expected


def test_a_keirin_rider_who_leaves_is_replaced_by_the_next_best():
    t = play(play(founded(30, {"type": "keirin"})))
    t = play(after(t, entry.drop(t, "000")))
    assert shape(t)[-1] == ("quarter_finals", [6] * 3, 4)
    assert "000" not in t.rounds[-1].field


@pytest.mark.parametrize("places", [(1, 2), (1, 2, 3), (1, 1, 3, 3), (1, 2, 2, 2, 5), (1,) * 6])
def test_every_table_averages_the_same_and_ties_share(places):
    shares = scoring.shares(Scoring(), places)
    assert sum(shares) / len(places) == pytest.approx(5)
    assert len(set(shares)) == len(set(places))


def test_points_can_be_set_for_every_table_or_by_its_size():
    chosen = Scoring(points=(5, 3), points_by_size={"2": (4, 1)})
    assert scoring.shares(chosen, (2, 1, 2, 4)) == [1.5, 5, 1.5, 0]
    assert scoring.shares(chosen, (2, 1)) == [1, 4]


def test_tie_breaks_apply_in_the_order_given():
    t = founded(4, {"type": "swiss", "rounds": 2, "table_size": 2})
    for number, tables in enumerate(
        [[["003", "002"], ["000", "001"]], [["000", "003"], ["002", "001"]]], 1
    ):
        t = after(t, rounds.draw(t, number, Random(0), None))
        t = after(t, rounds.reseat(t, number, tables, []))
        t = after(t, rounds.publish(t, number, lambda *_: ""))
        for table, (winner, loser) in enumerate(tables, start=1):
            t = after(t, results.rule(t, number, table, Outcome({winner: 1, loser: 2}), None))

    def ranked(*tiebreaks):
        terms = replace(t.terms, scoring=Scoring(tiebreaks=tiebreaks))
        return [
            (row.rank, row.entrant, row.tiebreaks)
            for row in standings(replace(t, terms=terms))[1:3]
        ]

    assert ranked("wins") == [(2, "002", {"wins": 1}), (2, "003", {"wins": 1})]
    assert ranked("opponents") == [(2, "003", {"opponents": 15}), (3, "002", {"opponents": 5})]
    assert [row[1] for row in ranked("head_to_head", "seed")] == ["003", "002"]
    assert [row[1] for row in ranked("seed", "head_to_head")] == ["002", "003"]
