"""Riders use all four lanes of the wide track, and a lane's letter says where it lies."""

from collections import Counter
from itertools import pairwise
from math import hypot

from domain.games.spokes.game import SPOKES
from domain.games.spokes.track import layouts, track_of
from domain.table.seating import agree_terms
from projections.simulation import experiment
from projections.statistics import report

LANES = "abcd"


def least_share_of_stops(track, games):
    trial = experiment(agree_terms("spokes", {"track": track}, 2), "hard", seed=0)
    found = report(trial.play(range(games)), 2)
    assert found.unfinished == 0
    stops = Counter(space[0] for space in Counter(found.heat).elements())
    return min(stops[lane] for lane in LANES) / stops.total()


def test_the_wide_track_passes_the_survey():
    assert not SPOKES.workshop.faults(layouts()["wide"])


def test_each_lane_of_the_wide_track_lies_outside_the_one_before():
    layout = layouts()["wide"]
    for space, links in track_of(layout).links.items():
        assert all(abs(LANES.index(space[0]) - LANES.index(to[0])) <= 1 for to in links)
    for number in range(1, 13):
        radii = [hypot(*layout["spaces"][f"{lane}{number}"]) for lane in LANES]
        assert all(inner < outer for inner, outer in pairwise(radii))


def test_hard_stops_often_in_every_lane_of_the_wide_track_but_not_of_the_classic():
    assert least_share_of_stops("wide", games=10) >= 0.15
    assert least_share_of_stops("classic", games=2) < 0.05
