"""What holds throughout any race."""

from collections import Counter
from functools import cache

import pytest

from domain.table.state import replay
from projections.conformance.playing import legal_moves, play_out
from tests.domain.spokes.racing import dealt

SET_UPS = [
    (2, "standard", "endurance"),
    (6, "standard", "classic"),
    (4, "teams", "classic"),
    (3, "two_bikes", "classic"),
    (6, "teams", "wide"),
    (2, "two_bikes", "wide"),
]


def wayward(table, random):
    """Mostly one of the better moves, so that bikes bunch and finish; sometimes any at all."""
    moves = legal_moves(table)
    return random.choice(moves if random.random() < 0.25 else moves[:5])


@cache
def raced(set_up, seed):
    race = dealt(*set_up, seed=seed)
    return race, [table.play.state for table in play_out(race, wayward, seed)]


def loose_spokes(state):
    in_wheels = [colour for bike in state.bikes for colour in bike.wheel]
    return Counter([*state.colours, *in_wheels, *state.supply])


each_set_up = pytest.mark.parametrize("set_up", SET_UPS, ids=lambda each: f"{each[1]}-{each[0]}")
pytestmark = pytest.mark.parametrize("seed", range(1, 4))


@each_set_up
def test_no_spoke_appears_or_vanishes(set_up, seed):
    _, states = raced(set_up, seed)
    assert all(loose_spokes(state) == loose_spokes(states[0]) for state in states)


@each_set_up
def test_no_two_bikes_share_a_space_before_the_finish(set_up, seed):
    _, states = raced(set_up, seed)
    for state in states[:-1]:
        spaces = [bike.space for bike in state.bikes if bike.space]
        assert len(set(spaces)) == len(spaces)


@each_set_up
def test_replay_equals_the_live_race(set_up, seed):
    race, _ = raced(set_up, seed)
    assert replay(None, race.entries) == race.table


def test_solo_loses_exactly_one_spoke_a_turn(seed):
    _, states = raced((1, "solo", "classic"), seed)
    for state in states:
        left = [colour for colour in (*state.bikes[0].wheel, *state.supply) if colour]
        assert len(left) == 12 - state.bikes[0].turns
