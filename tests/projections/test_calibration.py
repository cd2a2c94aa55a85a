from random import Random

import pytest

from domain.catalogue import GAMES
from domain.kit.forecaster import shares
from projections import calibration
from projections.plots import draw_calibration


def test_a_fit_finds_the_weights_that_made_the_outcomes():
    random, samples = Random(1), []
    for _ in range(2000):
        rows = [[random.gauss(0, 1), random.gauss(0, 1)] for _ in range(3)]
        [winner] = random.choices(range(3), shares(rows, [1.5, -0.5]))
        samples.append((rows, [seat == winner for seat in range(3)]))
    assert calibration.fit(samples) == pytest.approx([1.5, -0.5], abs=0.12)


def test_a_check_counts_each_seat_in_the_band_that_it_was_given():
    level, ahead = [[0.0], [0.0]], [[2.2], [0.0]]  # A lead of 2.2 is given 90%.
    games = [(level, 0), (level, 1), (ahead, 0), (ahead, 0), (ahead, 0), (ahead, 1)]
    samples = [calibration.Sample(rows, level, [n == 0, n == 1], [[0], [1]]) for rows, n in games]

    found = calibration.check(samples, [1])

    assert found.bands == [(10, 4, 25), (50, 4, 50), (90, 4, 75)]
    assert (found.brier, found.brier_by_score) == pytest.approx((0.2234, 0.25), abs=0.001)


def test_the_plot_has_a_point_for_each_band():
    assert draw_calibration([(10, 12.5), (90, 88)], "spokes").count("<circle") == 2


@pytest.mark.parametrize("name", [name for name, game in GAMES.items() if game.coach.forecaster])
def test_a_forecaster_has_a_weight_for_each_measure(name):
    rows = [row for each in calibration.samples_of(name, 1, 0) for row in each.rows if row]
    assert {len(row) for row in rows} == {len(GAMES[name].coach.forecaster.weights)}
