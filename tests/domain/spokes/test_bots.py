"""The bots and the solver, judged by the rules themselves."""

from functools import reduce
from random import Random

import pytest

from domain.games.spokes.commands import TakeTurn
from domain.games.spokes.game import SPOKES
from domain.games.spokes.wheel import COLOURS
from projections.language import localize
from tests.bench.selfplay import play
from tests.domain.spokes.racing import dealt, given

LEVELS = ["medium", "hard"]


def after(race, command):
    return reduce(SPOKES.evolve, SPOKES.events_of(race, race.turn, command, None), race)


def choice(level, race, seed=0):
    return SPOKES.bots[level](race, Random(seed))


@pytest.mark.parametrize(("mode", "seats"), [("standard", 2), ("teams", 4), ("two_bikes", 2)])
def test_bots_race_to_the_finish_in_every_mode(mode, seats):
    match = play(SPOKES, LEVELS * (seats // 2), 1, {"mode": mode})
    assert SPOKES.result(match.states[-1]).reason == "finished"


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("rivals", [[], ["a3"]])
def test_a_bot_gets_ahead_on_a_board_of_one_colour(level, rivals):
    bike = {"space": "a1", "marker": None, "burst": True}
    mode = "standard" if rivals else "solo"
    race = given(bike, *rivals, mode=mode, spokes={"red": ["a4-a5"]}).table.play.state
    assert SPOKES.scores(after(race, choice(level, race)))[0] < SPOKES.scores(race)[0]


@pytest.mark.parametrize("level", LEVELS)
def test_a_bot_takes_a_win(level):
    race = given({"space": "a10", "crossings": 3}, "c5").table.play.state
    assert after(race, choice(level, race)).finisher == 0


@pytest.mark.parametrize("level", LEVELS)
def test_a_bot_has_no_move_when_no_spoke_can_be_swapped(level):
    race = given({"space": "a1", "wheel": ["sky"] * 6}, mode="solo").table.play.state
    assert choice(level, race) is None


def test_the_solvers_line_wins_and_so_does_hard_replanning_every_turn():
    deals = (dealt(1, "solo", seed=seed).table.play.state for seed in range(10))
    race = next(filter(SPOKES.coach.solve, deals))
    assert reduce(after, SPOKES.coach.solve(race), race).finisher == 0
    while not SPOKES.result(race):
        race = after(race, choice("hard", race))
    assert race.finisher == 0


def test_the_solver_finds_no_line_where_there_is_none():
    race = given({"space": "a1", "wheel": ["red"] + [None] * 5}, mode="solo").table.play.state
    assert SPOKES.coach.solve(race) is None


def test_two_turns_that_read_alike_are_told_apart_by_the_wheel():
    race = given({"space": "a2", "wheel": ["white", "red", "white", *COLOURS[3:]]}, "c5")
    one, other = (TakeTurn(slot, "a2-a3", ("a2", "a3")) for slot in (0, 2))
    said = SPOKES.coach.contrast(race.table.play.state, one, other)
    assert "in reach on the wheel" in localize(said, "en")
