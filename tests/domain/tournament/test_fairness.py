"""Who is ranked where, who goes on, and when a draft no longer holds."""

from random import Random

import pytest

from domain.messages import Refusal
from domain.tournament import drawing, entry, founding, results, rounds
from domain.tournament.standings import standings
from domain.tournament.verdicts import Outcome
from projections import tournament as views
from tests.domain.tournament.test_formats import after, founded, play

SWISS = {"type": "swiss", "rounds": 3, "table_size": 4}
LEAGUE = SWISS | {"type": "league"}
KNOCKOUT = {"type": "knockout", "table_size": 4, "advance": 2}


def drafted(t):
    return after(t, rounds.draw(t, len(t.rounds) + 1, Random(0), None))


def published(t):
    return after(t, rounds.publish(t, len(t.rounds), lambda *_: ""))


def finishing(t, written):
    """A round with these tables, each in its finishing order."""
    tables = [[f"{int(n):03}" for n in table.split()] for table in written.split("|")]
    t, number = drafted(t), len(t.rounds) + 1
    t = published(after(t, rounds.reseat(t, number, tables, [])))
    for table, order in enumerate(tables, start=1):
        t = after(
            t, results.rule(t, number, table, Outcome({e: n for n, e in enumerate(order, 1)}), None)
        )
    return t


def swapped(t, number, one, other):
    """Two places at the first table, corrected."""
    result = t.heat(number, 1).result
    places = {e: {one: other, other: one}.get(place, place) for e, place in result.items()}
    return after(t, results.rule(t, number, 1, Outcome(places), "Misread"))


def with_terms(t, **changes):
    return after(t, founding.change_terms(t, changes))


def through(t):
    return [set(each.through) for each in views.rounds(t)]


def test_those_level_on_paper_are_parted_by_the_next_tie_break():
    t = founded(20, SWISS)
    t = finishing(t, "17 8 7 15 | 6 1 19 5 | 12 2 0 18 | 11 16 13 10 | 4 9 3 14")
    t = finishing(t, "11 4 6 12 | 17 1 9 2 | 7 3 8 16 | 15 13 19 0 | 10 18 5 14")
    t = finishing(t, "11 7 4 17 | 9 1 6 3 | 10 12 8 15 | 13 2 16 18 | 19 0 14 5")

    rows = {row.entrant: row for row in standings(t)}

    assert (rows["017"].rank, rows["004"].rank) == (2, 3)
    assert rows["017"].tiebreaks["opponents"] == rows["004"].tiebreaks["opponents"] == 18.518519


@pytest.mark.parametrize(
    ("points", "ranks"), [([0.3, 0.2, 0.1, 0], [1, 1, 1, 1]), ([3e-8, 0, 0, 0], [1, 1, 3, 3])]
)
def test_an_organisers_points_count_as_they_were_written(points, ranks):
    t = with_terms(founded(4, SWISS), scoring={"points": points, "tiebreaks": []})

    t = finishing(finishing(t, "0 1 2 3"), "3 2 1 0")

    assert [row.rank for row in standings(t)] == ranks


def test_a_bye_earns_nothing_in_a_round_that_was_never_played():
    t = published(drafted(founded(5, SWISS | {"table_size": 2})))
    assert [len(heat.entrants) for heat in t.round(1).heats] == [2, 2]
    assert standings(t)[0].points == 5

    assert {row.points for row in standings(after(t, rounds.finish(t)))} == {0}


def test_swapping_third_and_fourth_in_a_semi_final_outdates_the_finals():
    t = drafted(play(play(play(play(founded(30, {"type": "keirin"}))))))

    with pytest.raises(Refusal) as refused:
        published(swapped(t, 4, 3, 4))

    assert refused.value.code == "draft_outdated"
    assert published(swapped(swapped(t, 4, 3, 4), 4, 3, 4)).round(5).published


def changed(entrant, **changes):
    return lambda t: after(t, entry.change(t, entrant, changes))


CHANGES = {
    "result": lambda t: swapped(t, 1, 1, 2),
    "points": lambda t: with_terms(t, scoring={"points": [0, 9]}),
    "seed": changed("007", seed=1),
    "drop": lambda t: after(t, entry.drop(t, "000")),
    "apart": lambda t: after(t, entry.keep_apart(t, [["000", "001"]])),
    "clubs": lambda t: with_terms(t, clubs_apart=True),
    "check-in": lambda t: with_terms(t, check_in=True),
    "club, not kept apart": changed("002", club="North"),
    "seed, in the same order": changed("000", seed=1),
    "name": lambda t: with_terms(t, name="Plate", cap=30),
    "tie-breaks": lambda t: with_terms(t, scoring={"tiebreaks": ["seed"]}),
    "admin": lambda t: after(t, founding.add_admin(t, "ben")),
}


@pytest.mark.parametrize(
    ("format", "also"),
    [(SWISS, {"result", "points", "seed"}), (LEAGUE, {"seed"}), (KNOCKOUT, {"result"})],
)
def test_a_draft_is_outdated_by_what_it_was_drawn_from_and_by_nothing_else(format, also):
    t = changed("000", club="North")(changed("001", club="north")(founded(8, format)))
    t = drafted(play(t))

    outdating = {name for name, change in CHANGES.items() if drawing.draft_outdated(change(t))}

    assert outdating == also | {"drop", "apart", "clubs", "check-in"}


def test_a_keirins_draft_is_outdated_when_too_few_are_left():
    t = drafted(founded(12, {"type": "keirin"}))

    assert [each.outdated for each in views.rounds(after(t, entry.drop(t, "000")))] == [True]


@pytest.mark.parametrize("game", ["spokes", "kanno"])
@pytest.mark.parametrize(("kind", "count"), [("knockout", 20), ("keirin", 13), ("keirin", 30)])
def test_arrows_stay_where_they_were_after_dead_heats(game, kind, count):
    t, random, seen = founded(count, {"type": kind}, game), Random(0), []
    while t.status != "finished":
        t = play(t, lambda table: {e: 1 if e == table[0] else random.randint(1, 2) for e in table})
        seen.append(through(t)[-1])

    assert through(t) == seen
    assert seen[-2] <= set(t.rounds[-1].heats[0].entrants)
    assert all(seen[:-1])


def test_arrows_show_who_rode_on_whatever_is_corrected_later():
    t = play(founded(8, KNOCKOUT))
    t = play(after(t, entry.drop(t, "000")))

    assert through(swapped(t, 1, 2, 4))[0] == set(t.round(2).field)
