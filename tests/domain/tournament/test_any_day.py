"""Every format, with drops, late entries, corrections, withdrawn rounds and early ends."""

from collections import Counter
from fractions import Fraction
from itertools import combinations
from random import Random

import pytest

from domain.messages import Refusal
from domain.tournament import entry, founding, results, rounds
from domain.tournament.double_elimination import last_finalist
from domain.tournament.events import Person
from domain.tournament.standings import is_decided, standings
from domain.tournament.verdicts import Outcome
from projections import tournament as views
from tests.domain.tournament.test_formats import after

FORMATS = {
    "swiss": {"type": "swiss", "rounds": 3},
    "league": {"type": "league", "rounds": 3},
    "swiss and a final": {"type": "swiss", "rounds": 2, "cut": {"top": 3}},
    "swiss and a knockout": {"type": "swiss", "rounds": 2, "cut": {"top": 9}},
    "league and a knockout": {"type": "league", "rounds": 2, "cut": {"top": 9}},
    "knockout": {"type": "knockout"},
    "keirin": {"type": "keirin"},
    "third place": {"type": "knockout", "third_place": True},
    "a cut with third place": {
        "type": "swiss",
        "rounds": 2,
        "cut": {"top": 9, "third_place": True},
    },
    "groups": {"type": "league", "rounds": 3, "groups": 3, "cut": {"top": 9}},
    "double elimination": {"type": "double_elimination"},
}
GAMES = {
    "spokes": ("spokes", "standard", False),
    "pairs": ("spokes", "teams", True),
    "kanno": ("kanno", "standard", False),
    "chess": ("other", 2, False),
    "a party game": ("other", 7, False),
}


class Day:
    def __init__(self, form, game, seed):
        name, mode, self.pairs = GAMES[game]
        self.random = Random(seed)
        terms = {"name": "Cup", "format": form, "pairs": self.pairs}
        options = {"mode": mode}
        if name == "other":
            options, terms = {}, terms | {"game_name": game, "format": form | {"table_size": mode}}
        self.t = after(None, [founding.found("admin", name, options, "in_person", **terms)])
        for _ in range(self.random.randint(16, 26)):
            self.enter()

    def do(self, rule, *arguments):
        self.t = after(self.t, rule(self.t, *arguments))

    def active(self):
        return {each.id for each in self.t.entrants.values() if each.status == "active"}

    def enter(self):
        name = f"{len(self.t.entrants):03}"
        members = tuple(Person(None, name + n, name + n) for n in "ab" if self.pairs)
        self.do(entry.enter, [entry.Newcomer(name, None, name, members=members)])

    def score(self, number, table):
        seated = self.t.heat(number, table).entrants
        scores = {each: self.random.randint(1, len(seated) + 2) for each in seated}
        self.do(results.rule, number, table, Outcome(scores=scores), "Recount")

    def correct(self):
        round_ = self.random.choice(self.t.rounds)
        self.score(round_.number, self.random.randint(1, len(round_.heats)))

    def interval(self):
        if self.random.random() < 0.6:
            self.do(entry.drop, self.random.choice(sorted(self.active())))
        if self.random.random() < 0.5 and not self.t.knockout:
            self.enter()
        if self.random.random() < 0.6:
            self.correct()

    def play_round(self, tables=None):
        number, before = len(self.t.rounds) + 1, self.t
        self.do(rounds.draw, number, self.random, lambda *_: "")
        if self.random.random() < 0.2:
            self.do(rounds.discard, number, "Drawn too soon")
            assert self.t.rounds == before.rounds
            self.do(rounds.draw, number, self.random, lambda *_: "")
        self.check_the_draw(before, self.t.round(number))
        for table in range(1, len(self.t.round(number).heats) + 1)[:tables]:
            self.score(number, table)

    def check_the_draw(self, before, round_):
        field, cut = [*round_.field, *round_.resting], self.t.terms.format.cut
        assert len(field) == len(set(field))
        assert set(field) <= self.active()
        assert all(len(heat.entrants) in self.t.table_sizes for heat in round_.heats)
        for heat in round_.heats if round_.groups else ():
            assert sum(set(group) >= set(heat.entrants) for group in round_.groups) == 1
        if not round_.eliminates or not (cut or before.rounds):
            assert set(field) == self.active()
        elif before.groups and not before.knockout:
            rank = {row.entrant: row.group_rank for row in standings(before)}
            for group in map(self.active().intersection, before.groups):
                made_it = [rank[each] for each in group.intersection(field)]
                assert len(made_it) >= min(len(group), cut.top // len(before.groups))
                assert all(rank[each] >= max(made_it) for each in group.difference(field))
        elif not before.knockout:
            order = [row.entrant for row in standings(before) if row.entrant in self.active()]
            assert set(field) == set(order[: cut.top])


def points(t):
    """From 10 down to 0 in even steps; those who tie share, and a bye is the average."""
    total = Counter()
    for round_ in t.rounds:
        if round_.eliminates and t.terms.format.cut:
            break
        total.update(dict.fromkeys(round_.byes, 5 * round_.has_result))
        for heat in round_.heats:
            for entrant, place in heat.result.items() if heat.places else ():
                beaten = sum(other > place for other in heat.places)
                level = Fraction(heat.places.count(place) - 1, 2)
                total[entrant] += 10 * (beaten + level) / (len(heat.places) - 1)
    return total


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("form", FORMATS)
def test_everybody_is_seated_once_and_ranks_follow_the_results(form, game):
    finished = 0
    for seed in range(4):
        day = Day(FORMATS[form], game, seed)
        try:
            day.play_round()
            while day.t.status == "active":
                assert len(day.t.rounds) < 30, "the tournament never ends"
                day.interval()
                day.play_round()
        except Refusal as refusal:  # drops can leave a final short of a table
            assert refusal.code == "too_few_entrants"  # noqa: PT017
            day.do(rounds.finish)
        else:
            finished += 1
        day.correct()
        check_the_ranks(day.t)
    assert finished >= 2


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("form", FORMATS)
def test_an_early_end_ranks_everybody_and_names_no_winner_of_an_unplayed_final(form, game):
    for seed in range(2):
        day = Day(FORMATS[form], game, seed)
        day.play_round()
        day.interval()
        day.play_round(tables=seed)
        if day.t.running:
            day.do(rounds.finish)
            assert is_decided(day.t) == (form in ("swiss", "league"))
        check_the_ranks(day.t)


def check_the_ranks(t):
    assert len([*views.rounds(t)]) == views.overview(t).round
    rows, earned = standings(t), points(t)
    reached = {each: r.number for r in t.knockout for each in (*r.field, *r.resting)}
    assert {row.entrant for row in rows} >= {each for r in t.rounds for each in r.field}
    for above, below in combinations(rows, 2):
        assert above.rank <= below.rank
        assert reached.get(above.entrant, 0) >= reached.get(below.entrant, 0)
        if above.entrant not in reached:
            assert earned[above.entrant] >= earned[below.entrant]
    if not t.terms.format.eliminates:
        assert [row.points for row in rows] == [pytest.approx(earned[r.entrant]) for r in rows]
    rank = {row.entrant: row.rank for row in rows}
    won_at_the_table = t.knockout and is_decided(t) and not last_finalist(t)
    for heat in t.knockout[-1].heats if won_at_the_table else ():
        for one, other in combinations(sorted(heat.entrants, key=heat.result.get), 2):
            assert heat.result[one] == heat.result[other] or rank[one] < rank[other]
