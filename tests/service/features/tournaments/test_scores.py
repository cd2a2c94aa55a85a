import pytest

from tests.support.client import ok, play_to_the_end, refusal
from tests.support.tournaments import SWISS, Event, other_game

BY_SCORE = {"points": [0], "bye": 0, "tiebreaks": ["score", "score_share"]}


def first_table(answer):
    [table, *_] = ok(answer)["tables"]
    return [[(table[key] or {}).get(e) for e in table["entrants"]] for key in ("places", "scores")]


@pytest.mark.parametrize(("low_wins", "places"), [(False, [2, 1, 2, 4]), (True, [2, 4, 2, 1])])
def test_places_follow_from_the_scores(aiko, low_wins, places):
    night = other_game(aiko, scoring={"low_wins": low_wins})
    scores = [7, 10.5, 7, -2]
    assert first_table(night.score(night.draw(1), 1, scores)) == [places, scores]
    assert "(10.5)" in night.read("/audit")["audit"][-1]["text"]


def test_a_tie_is_broken_by_hand_at_once_or_later_and_the_scores_stay(aiko):
    night = other_game(aiko)
    round_, scores = night.draw(1), [7, 10, 7, 2]
    by_hand = dict(zip(round_["tables"][0]["entrants"], [3, 1, 2, 4], strict=True))

    assert first_table(night.score(round_, 1, scores, places=by_hand)) == [[3, 1, 2, 4], scores]
    assert first_table(night.report(round_, 1, [2, 1, 3, 4], reason="Roads"))[1] == scores
    assert first_table(night.report(round_, 1, [1, 2, 3, 4], reason="Wrong"))[1] == [None] * 4


def test_changing_only_a_score_is_a_correction(aiko):
    night = other_game(aiko)
    round_ = night.draw(1)
    ok(night.score(round_, 1, [4, 3, 2, 1]))

    assert night.score(round_, 1, [9, 3, 2, 1]).json["field"] == "reason"
    ok(night.score(round_, 1, [9, 3, 2, 1], reason="Misread"))

    text = night.read("/audit")["audit"][-1]["text"]
    assert "(9)" in text.partition("It was")[0]
    assert "(4)" in text.partition("It was")[2]


def test_everybody_who_played_needs_a_score(aiko):
    night = other_game(aiko)
    round_ = night.draw(1)
    away = round_["tables"][0]["entrants"][3:]

    assert night.score(round_, 1, [4, 3, 2]).json["field"] == "scores"
    assert night.score(round_, 1, []).json["field"] == "places"
    assert night.score(round_, 1, [4, 3, 2, True]).status_code == 400
    assert first_table(night.score(round_, 1, [-4, -3, -2], absent=away)) == [
        [3, 2, 1, 4],
        [-4, -3, -2, None],
    ]


def test_totals_and_shares_are_exact(aiko):
    night = other_game(aiko, SWISS | {"table_size": 2}, entrants=2, scoring=BY_SCORE)
    one, other = night.ids
    for number, scores in enumerate([(0.1, 0.3), (0.2, 0)], start=1):
        night.draw(number)
        body = {"scores": dict(zip(night.ids, scores, strict=True))}
        ok(night.ask("PUT", f"/rounds/{number}/tables/1/result", body))

    rows = night.standings()

    assert rows[one]["tiebreaks"] == {"score": 0.3, "score_share": 1.25}
    assert rows[other]["tiebreaks"] == {"score": 0.3, "score_share": 0.75}
    ok(night.ask("PATCH", "", {"scoring": BY_SCORE | {"tiebreaks": ["score"]}}))
    assert [row["rank"] for row in night.standings().values()] == [1, 1]


@pytest.mark.parametrize(("scores", "shares"), [([0, 0], [0.5, 0.5]), ([5, -5], [1, 0])])
def test_a_table_whose_scores_add_up_to_nothing_still_has_shares(aiko, scores, shares):
    night = other_game(aiko, entrants=2, scoring=BY_SCORE)
    ok(night.score(night.draw(1), 1, scores))
    assert [row["tiebreaks"]["score_share"] for row in night.standings().values()] == shares


def test_where_low_wins_the_lower_total_is_better_and_a_bye_gains_nothing(aiko):
    scoring = BY_SCORE | {"low_wins": True}
    night = other_game(aiko, SWISS | {"table_size": 2}, entrants=3, scoring=scoring)
    round_ = night.draw(1)
    ok(night.score(round_, 1, [80, 72]))
    worse, better = round_["tables"][0]["entrants"]

    rows = night.standings()

    assert (rows[better]["rank"], rows[better]["tiebreaks"]["score"]) == (1, 72)
    assert rows[round_["byes"][0]]["rank"] == rows[worse]["rank"] == 2


def test_which_way_scores_run_cannot_change_under_a_result(aiko):
    night = other_game(aiko)
    round_, turned = night.draw(1), {"scoring": {"low_wins": True}}
    ok(night.score(round_, 1, [4, 3, 2, 1]))

    assert refusal(night.ask("PATCH", "", turned)) == (422, "already_started")
    ok(night.report(round_, 1, [1, 2, 3, 4], scores={}, reason="Low wins"))
    assert ok(night.ask("PATCH", "", turned))["scoring"]["low_wins"]


class Slips:
    def __init__(self, admin, visitor):
        self.night, self.visitor = other_game(admin, entrants=3, reporting="players"), visitor
        self.seated = self.night.draw(1)["tables"][0]["entrants"]
        self.codes = [
            each["code"] for each in self.night.read("/rounds/1/slips")["slips"][0]["seats"]
        ]

    def report(self, seat, **said):
        body = {key: dict(zip(self.seated, each, strict=True)) for key, each in said.items()}
        route = "/rounds/1/tables/1/reports"
        table = ok(self.night.ask("POST", route, body | {"code": self.codes[seat]}, self.visitor))
        return table["report"], table["scores"] and [*table["scores"].values()]


def test_two_slips_must_agree_on_the_scores(aiko, visitor):
    slips = Slips(aiko, visitor)
    assert slips.report(0, scores=[9, 5, 1]) == ("waiting", None)
    assert slips.report(1, scores=[9, 6, 1]) == ("disputed", None)
    assert slips.report(1, scores=[9, 5, 1]) == ("agreed", [9, 5, 1])


def test_a_slip_with_only_places_confirms_the_places_but_not_the_scores(aiko, visitor):
    slips = Slips(aiko, visitor)
    slips.report(0, scores=[90, 5, 1])
    assert slips.report(1, places=[1, 2, 3]) == ("agreed", None)
    assert slips.report(2, scores=[90, 5, 1]) == ("agreed", [90, 5, 1])


@pytest.mark.parametrize(("game", "has_scores"), [("liars_dice", True), ("spokes", False)])
def test_an_online_game_gives_its_scores_if_they_add_up(aiko, ben, work, game, has_scores):
    options = {"dice": 1} if has_scores else {}
    terms = {"game": game, "options": options, "play": "online", "entrants": [aiko, ben]}
    cup = Event(aiko, SWISS | {"table_size": 2}, **terms)
    table = aiko.read({"id": cup.draw(1)["tables"][0]["game"]})
    over = play_to_the_end(table, aiko, ben) if has_scores else aiko.resign(table)
    work()

    scores = cup.read("/rounds/1")["tables"][0]["scores"]

    assert (scores and [*scores.values()]) == (over["position"]["scores"] if has_scores else None)
