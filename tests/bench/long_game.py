"""What a long game costs: its 400th turn against its 4th, and replaying it cold."""

import gc
import tempfile
import time
from statistics import median

from eventsourcing.application import Application
from eventsourcing.domain import Aggregate, event

from domain.spokes.routes import options, to_go
from domain.spokes.setup import unplaced
from domain.table.state import replay
from service.replayer import Replayer
from tests.bench import wire
from tests.bench.club import club, greedy
from tests.bench.figures import ratio, spread

SEATS = 6


def dawdle(table, random):
    """Stay about 20 spokes from the finish, so that the race lasts until it is called."""
    race = table.play
    if unplaced(race):
        return greedy(table, random)
    turns = options(race, race.turn)
    return min(turns, key=lambda turn: (to_go(race, turn) < 15, random.random())).command(race)


class Tally(Aggregate):
    """The least that the library can be asked to replay."""

    def __init__(self):
        self.space = None

    @event("Moved")
    def move(self, bike, route):
        self.space = route[-1]


def _library(folder, events):
    settings = {
        "PERSISTENCE_MODULE": "eventsourcing.sqlite",
        "SQLITE_DBNAME": f"{folder}/events.db",
    }
    application, tally = Application(env=settings), Tally()
    for _ in range(events - 1):
        tally.move(0, ["a1", "a2", "a3"])
    application.save(tally)
    return lambda: application.repository.get(tally.id)


def _rate(events, work):
    gc.collect()
    began = time.perf_counter()
    for _ in range(10):
        work()
    return 10 * events / (time.perf_counter() - began)


def report(options):
    early, late, ours, theirs = [], [], [], []
    with club(options.web_processes) as here, tempfile.TemporaryDirectory() as folder:
        wire.timed(here.port, here.race().requests)
        for _ in range(options.rounds):
            race = here.race(dawdle, SEATS)
            times = wire.timed(here.port, race.requests)[SEATS:]
            early.append(median(times[:7]))
            late.append(median(times[396:403]))
        here.catch_up()
        events, streams = race.versions[-1], here.velodrome.store.streams
        library = _library(folder, events)
        for _ in range(options.rounds):
            ours.append(_rate(events, lambda: Replayer(streams, replay).load(f"game:{race.id}")))
            theirs.append(_rate(events, library))
    yield f"a command around the 4th turn: {spread(early, 2)} ms; the 400th: {spread(late, 2)} ms"
    yield f"400th / 4th: {ratio(late, early)}"
    yield f"a cold replay of {events:,} events: {spread(ours)} events a second"
    yield f"the eventsourcing library on SQLite: {spread(theirs)} events a second"
    yield f"Velodrome / eventsourcing: {ratio(ours, theirs)}"
