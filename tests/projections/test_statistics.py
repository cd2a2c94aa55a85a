import pytest

from domain.kit.workshop import OwnBoard
from domain.table.seating import agree_terms
from projections import timeline
from projections.simulation import BotGame, experiment
from projections.statistics import A_WIN, Tally, report
from tests.support.boards import ring


def test_the_interval_is_wilsons():
    # Newcombe (1998), Statistics in Medicine 17: 81 of 263, and 0 of 20.
    seats = report(Tally(263, 0, {"0": 263, "1": 20}, {"0": 81 * A_WIN, "1": 0})).seats
    assert [(each.low, each.high) for each in seats] == [(0.2553, 0.3662), (0, 0.1611)]


@pytest.mark.parametrize(
    ("lengths", "median"), [({}, None), ({9: 1, 3: 2}, 3), ({3: 2, 4: 1, 9: 1}, 3.5)]
)
def test_the_median_is_of_games(lengths, median):
    assert report(Tally(lengths=lengths)).turns.median == median


@pytest.mark.parametrize("game", ["spokes", "kanno"])
def test_a_game_that_is_put_down_and_taken_up_goes_on_alike(game):
    trial = experiment(agree_terms(game, {}, None), "easy", 7)
    half = BotGame(trial, 3)
    for _ in range(15):
        half.step()
    rest = BotGame(trial, 3, half.moves)
    while not rest.over:
        rest.step()
    assert rest.tally() == trial.play([3]) != trial.play([4])
    assert rest.tally().lengths == {len(timeline.fold(None, rest.uow.entries).turns) - 1: 1}


def test_partners_both_win_and_every_ride_is_on_the_heat_map():
    tally = experiment(agree_terms("spokes", {"mode": "teams"}, 4), "easy", 0).play(range(5))
    rates = [each.win_rate for each in report(tally).seats]
    assert rates[:2] == rates[2:]
    assert sum(rates[:2]) == 1
    moves = sum(length * games for length, games in tally.lengths.items())
    assert sum(tally.spots.values()) == moves - 5 * 4  # lining up is no ride


def test_a_race_that_is_called_never_ended():
    endless = OwnBoard("b", 1, ring(1, 400), private=False)
    found = report(experiment(agree_terms("spokes", {}, 2, board=endless), "easy", 0).play([0]), 2)
    assert (found.games, found.unfinished, found.turns.median) == (1, 1, None)
    assert [(each.low, each.high) for each in found.seats] == [(0, 1), (0, 1)]
