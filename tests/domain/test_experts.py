from functools import partial
from itertools import repeat
from random import Random

import pytest

from domain.catalogue import BUILT_IN, GAMES
from domain.games.spokes import bots
from tests.bench.selfplay import play

SPOKES = GAMES["spokes"]


def hurried(game, looks):
    """The expert, which is out of time after it has looked at the clock so often."""
    return lambda state, random: game.expert(state, random, partial(next, repeat(1, looks), 0))


@pytest.mark.parametrize(("mode", "seats"), [(n, m.seats[0]) for n, m in SPOKES.modes.items()])
def test_the_expert_rides_legally_to_the_end_in_every_mode(mode, seats):
    match = play(SPOKES, ["expert", *["easy"] * (seats - 1)], 1, {"mode": mode})
    assert 0 in match.winners


@pytest.mark.parametrize("name", sorted(BUILT_IN))
@pytest.mark.parametrize("looks", [0, 3])
def test_an_expert_that_is_out_of_time_still_moves_legally(name, looks):
    game = GAMES[name]
    rivals = ["easy"] * max(1, game.seats[0] - 1)
    assert play(game, [hurried(game, looks), *rivals], 2).winners


def test_with_time_the_expert_sees_what_hard_does_not_and_without_it_rides_as_hard():
    states = play(SPOKES, ["hard", "hard"], 3).states
    racing = [each for each in states[8::9] if each.turn is not None]

    def moves(bot):
        return [bot(each, Random(0)) for each in racing]

    assert moves(hurried(SPOKES, 0)) == moves(bots.hard) != moves(hurried(SPOKES, 99))
