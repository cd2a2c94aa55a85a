"""Nobody can move in a game whose package is missing, so its clocks stand still."""

import pytest

from domain.catalogue import BUILT_IN, GAMES
from service.features.backup.packages import Packages
from service.features.clocks.commands import Timekeeper
from service.features.clocks.store import HEARTBEAT
from service.storage.hashes import Hashes
from tests.service.features.clocks.test_wrong_dates import CLOCK, run_for
from tests.support.work import work_until_idle

# Kannō plays the part of a package here, since the API's schemas know only what was installed.
PACKAGED = GAMES["kanno"]


@pytest.fixture(autouse=True)
def installed(monkeypatch):
    monkeypatch.setitem(GAMES, "kanno", PACKAGED)
    BUILT_IN.remove("kanno")
    yield
    BUILT_IN.add("kanno")


def restart(start):
    """Do what a server does as it starts."""
    server = start()
    server[Packages].stop_clocks()
    server[Packages].resume()
    server[Timekeeper].beat()
    return server


@pytest.mark.parametrize(("had_a_heartbeat", "left"), [(True, 45), (False, 55)])
def test_nobody_forfeits_meanwhile(aiko, ben, sign_up, start, clock, had_a_heartbeat, left):
    server = restart(start)
    game = aiko.open_game(ben, sign_up("Chie"), game="kanno", clock=CLOCK)
    [seat] = game["waiting_for"]
    race = aiko.open_game(ben, game="spokes", clock=CLOCK)
    run_for(10, clock, server)
    if not had_a_heartbeat:  # That is how a store of format 2 has it.
        server[Hashes].drop(HEARTBEAT, "package:kanno")

    del GAMES["kanno"]
    server = restart(start)
    run_for(70, clock, server)
    work_until_idle(server, "clocks")
    assert aiko.read(race)["status"] == "finished"

    GAMES["kanno"] = PACKAGED
    work_until_idle(start(), "clocks")  # The workers are back before the web server.
    server = restart(start)
    run_for(5, clock, server)
    work_until_idle(server, "clocks")
    assert aiko.read(game)["clock"]["left"][seat] == left
    run_for(left, clock, server)
    work_until_idle(server, "clocks")
    assert aiko.read(game)["seats"][seat]["retired"]
