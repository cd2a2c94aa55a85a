"""An admin runs a tournament from its first round to its last."""

import pytest

from domain.messages import Refusal
from domain.tournament import commands as c
from domain.tournament import events as e
from domain.tournament.entry import Newcomer
from domain.tournament.standings import standings
from domain.tournament.verdicts import Outcome
from tests.domain.stories import ADMIN, SWISS, a_tournament, played


def seated(cup, number):
    return sorted(cup.state.round(number).field, key=int)


def rows(cup):
    return {row.entrant: row for row in standings(cup.state)}


def test_rounds_come_in_order_and_end():
    cup = a_tournament(8, {"type": "swiss", "rounds": 2})
    assert cup.given(c.Draw(1)).refuses(c.Draw(2)) == "round_unfinished"
    cup = played(played(cup, 1), 2)
    assert cup.state.status == "finished"
    assert cup.refuses(c.Draw(3)) == "tournament_over"


def test_only_admins_run_it_and_one_always_remains():
    cup = a_tournament(4)
    assert cup.refuses(c.Draw(1), "ben") == "not_an_admin"
    assert cup.refuses(c.Enter([Newcomer("5", None, "x")]), "ben") == "not_an_admin"
    assert cup.refuses(c.RemoveAdmin(ADMIN)) == "last_admin"
    cup.when(c.Withdraw(ADMIN), None).then()
    cup.given(c.AddAdmin("ben")).when(c.Withdraw(ADMIN), None).then(e.AdminRemoved(ADMIN))


def test_only_those_who_checked_in_are_paired_and_latecomers_join_later():
    cup = played(a_tournament(5, check_in=True).given(*map(c.CheckIn, "1234")), 1)
    assert seated(cup, 1) == [*"1234"]
    cup = cup.given(c.Enter([Newcomer("6", None, "late")]), *map(c.CheckIn, "56"), c.Draw(2))
    assert seated(cup, 2) == [*"123456"]


def test_a_drop_keeps_results_a_disqualification_ranks_last_and_a_substitute_inherits():
    before = played(a_tournament(8), 1)
    substitute = c.Substitute("3", Newcomer("stand-in", None, "key"))

    cup = before.given(c.Disqualify("1", reason="Moved two spokes"), c.Drop("2"), substitute)

    assert cup.state.entrant("3").name_id == "stand-in"
    assert rows(cup)["1"].rank == 8
    assert all(row.points == rows(before)[entrant].points for entrant, row in rows(cup).items())
    assert seated(cup.when(c.Draw(2)), 2) == [*"345678"]


def test_two_people_or_a_club_are_kept_apart():
    cup = a_tournament(4, {"type": "swiss", "rounds": 1, "table_size": 2}, clubs_apart=True)
    cup = cup.given(*(c.ChangeEntrant(each, {"club": "North"}) for each in "12"))

    heats = cup.given(c.KeepApart([["1", "4"]])).when(c.Draw(1)).state.round(1).heats

    assert {frozenset(heat.entrants) for heat in heats} == {frozenset("13"), frozenset("24")}


def test_a_league_schedule_is_discarded_with_the_draft_of_its_first_round():
    cup = a_tournament(8, {"type": "league", "rounds": 2}).given(c.Draw(1, publish=False))
    cup = cup.when(c.Discard(1)).then(e.RoundDiscarded(1))
    assert cup.given(c.ChangeTerms({"format": SWISS})).when(c.Draw(1)).state.league is None


@pytest.mark.parametrize("format", [SWISS, SWISS | {"type": "league"}, {"type": "keirin"}])
def test_only_a_knockout_says_how_many_advance(format):
    with pytest.raises(Refusal) as caught:
        a_tournament(format=format | {"advance": 1})
    assert caught.value.facts["field"] == "format.advance"


def test_the_log_keeps_a_command_without_its_secrets_and_words():
    cup = a_tournament(2, reporting="players").given(c.Draw(1))
    places = dict(zip(cup.state.heat(1, 1).entrants, (1, 2), strict=True))
    code = f"seat-cup-1-1-0-{cup.state.heat(1, 1).entrants[0]}"

    cup = cup.when(c.ReportPlaces(1, 1, Outcome(places), code=code), None)

    kept = {"type": "report_places", "number": 1, "table": 1, "outcome": {"places": places}}
    assert cup.entries[-1].cause.command == kept
    assert cup.entries[0].cause.command == {"type": "create"}
