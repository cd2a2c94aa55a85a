"""Every mode of every installed game passes the conformance suite."""

from functools import cache

import pytest

from domain.catalogue import GAMES
from projections.conformance.checks import CHECKS, Subject

MODES = [(game.name, mode) for game in GAMES.values() for mode in game.modes]
subject = cache(Subject)


@pytest.mark.parametrize("check", CHECKS)
@pytest.mark.parametrize(("game", "mode"), MODES)
def test_it_conforms(game, mode, check):
    check(subject(game, mode))
