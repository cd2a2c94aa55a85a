"""Three events through the API, against standings that are worked out here in exact fractions."""

from collections import defaultdict
from fractions import Fraction
from random import Random

from tests.support.client import ok
from tests.support.tournaments import Event

NAMES = [f"Rider {letter}" for letter in "ABCDEFGHIJKLMNOPQRSTUV"]
POINTS = ["25", "18.1", "15.2", "12", "10", "8", "6.3", "4", "2", "0.1"]


def ranks(keys):
    """Lowest key first. Equal keys share a rank."""
    return {who: 1 + sum(other < key for other in keys.values()) for who, key in keys.items()}


class Night:
    """An event, and our own note of what happened at each table."""

    def __init__(self, admin, form, names, **terms):
        self.event = Event(admin, form, scoring={"tiebreaks": ["opponents", "wins"]}, **terms)
        self.name = {self.event.enter(name=name)["id"]: name for name in names}
        self.rounds, self.tables, self.byes, self.random = (
            form["rounds"],
            {},
            [],
            Random(len(names)),
        )

    def play(self, number, report=None):
        round_ = self.event.draw(number)
        self.byes += round_["byes"]
        for table in round_["tables"]:
            tied = number <= self.rounds and self.random.random() < 0.3
            luck = {each: self.random.randrange(3 if tied else 10**9) for each in table["entrants"]}
            (report or self.rule)(number, table["number"], ranks(luck))
        return round_

    def rule(self, number, table, places):
        body = {"places": places, "reason": "As on the slip"}
        ok(self.event.ask("PUT", f"/rounds/{number}/tables/{table}/result", body))
        self.tables[number, table] = places

    def points(self):
        points = defaultdict(Fraction)
        for each in self.byes:
            points[each] += 5
        for places in self.qualifying():
            size = len(places)
            for each, place in places.items():
                last = place + list(places.values()).count(place) - 1
                points[each] += 10 * (size - Fraction(place + last, 2)) / (size - 1)
        return points

    def qualifying(self):
        return [places for (number, _), places in self.tables.items() if number <= self.rounds]

    def ranks(self):
        points, keys = self.points(), {}
        for each in self.name:
            mine = [places for places in self.qualifying() if each in places]
            met = [points[other] for places in mine for other in places if other != each]
            knockout = [
                (-n, p[each]) for (n, _), p in self.tables.items() if n > self.rounds and each in p
            ]
            wins = sum(places[each] == 1 for places in mine)
            keys[each] = min(knockout, default=(0, 0)), -points[each], -sum(met) / len(met), -wins
        return ranks(keys)

    def check(self):
        rows, points = self.event.standings(), self.points()
        assert {each: row["rank"] for each, row in rows.items()} == self.ranks()
        assert all(abs(row["points"] - points[each]) < 1e-6 for each, row in rows.items())


def expected(nights):
    earned = defaultdict(list)
    for night in nights:
        for each, rank in night.ranks().items():
            name = night.name[each].upper().replace("Ｒ", "R")
            earned[name].append(Fraction(POINTS[rank - 1]) if rank <= len(POINTS) else 0)
    totals = {name: sum(sorted(each)[-2:]) for name, each in earned.items()}
    order = ranks({name: -total for name, total in totals.items()})
    return {name: (order[name], float(total)) for name, total in totals.items()}


def test_a_season_of_three_events(aiko, visitor, work):
    swiss = {"type": "swiss", "rounds": 4, "table_size": 4, "cut": {"top": 8, "advance": 2}}
    cup = Night(aiko, swiss, NAMES, reporting="players")

    def by_the_players(number, table, places):
        """At the first table somebody remembers it otherwise, so an admin has to rule."""
        slip = cup.event.read(f"/rounds/{number}/slips")["slips"][table - 1]
        other = (
            dict(zip(places, range(1, 9), strict=False))
            if len({*places.values()}) == 1
            else dict.fromkeys(places, 1)
        )
        for seat, told in zip(
            slip["seats"], [places, other if table == 1 else places], strict=False
        ):
            body = {"code": seat["code"], "places": told}
            state = ok(
                cup.event.ask("POST", f"/rounds/{number}/tables/{table}/reports", body, by=visitor)
            )
        assert state["report"] == ("disputed" if table == 1 else "agreed")
        cup.tables[number, table] = places
        if table == 1:
            cup.rule(number, table, places)

    cup.play(1, by_the_players)
    cup.event.do(early := next(iter(cup.name)), "drop")
    for number in (2, 3, 4):
        cup.play(number)
        cup.check()
    before_the_cut = sorted((each for each in cup.name if each != early), key=cup.ranks().get)
    cup.event.do(before_the_cut[2], "drop")
    heats = cup.play(5)
    assert {e for table in heats["tables"] for e in table["entrants"]} == {*before_the_cut[:9]} - {
        before_the_cut[2]
    }
    assert cup.play(6)["stage"] == "final"

    league = Night(
        aiko, {"type": "league", "rounds": 3, "table_size": 3}, [n.upper() for n in NAMES[:10]]
    )
    final = {"type": "swiss", "rounds": 2, "table_size": 5, "cut": {"top": 5}}
    plate = Night(aiko, final, [name.replace("R", "Ｒ") for name in NAMES[5:20]])
    for number in (1, 2, 3):
        league.play(number)
        plate.play(number)
    terms = {"name": "2030", "game": "spokes", "points": [*map(float, POINTS)], "best_of": 2}
    path, nights = f"/seasons/{ok(aiko.post('/seasons', terms))['id']}", [cup, league, plate]
    for night in nights:
        night.check()
        ok(aiko.put(path + night.event.path))

    def standings():
        rows = ok(visitor.get(f"{path}/standings"))["standings"]
        return {
            row["name"].upper().replace("Ｒ", "R"): (row["rank"], row["points"]) for row in rows
        }

    assert (before := standings()) == expected(nights)

    cup.rule(6, 1, {each: 5 - place for each, place in cup.tables[6, 1].items()})
    work()

    cup.check()
    assert before != standings() == expected(nights)
