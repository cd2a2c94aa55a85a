"""What a long game costs: its 400th turn against its 4th, and replaying it cold."""

import tempfile
import time
from itertools import chain
from statistics import median

from eventsourcing.application import Application
from eventsourcing.domain import Aggregate, event

from domain.games.spokes.routes import options, to_go
from domain.games.spokes.setup import unplaced
from domain.table.state import replay
from service.eventstore.replayer import Replayer
from service.eventstore.streams import Streams
from tests.bench import wire
from tests.bench.club import club, greedy
from tests.bench.figures import SHORT_ROUNDS, ratio, spread
from workers.supervisor.children import collect_less_often

SEATS = 6


def dawdle(table, random):
    """Stay about 20 spokes from the finish, so that the race lasts until it is called."""
    race = table.play.state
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


def _rates(events, *ways):
    """Events a second for each way to replay, taken in turn so that all meet the same noise."""
    seconds = dict.fromkeys(ways, 0.0)
    for way in 10 * ways:
        began = time.perf_counter()
        way()
        seconds[way] += time.perf_counter() - began
    return [10 * events / taken for taken in seconds.values()]


def _early_and_late(here, new, old):
    """Turns 1 to 7 of one race alternate with turns 397 to 403 of another."""
    late = SEATS + 396
    before = [*old.requests[:late], *new.requests[:SEATS]]
    pairs = zip(new.requests[SEATS:], old.requests[late : late + 7], strict=False)
    times = wire.timed(here.port, [*before, *chain(*pairs), *old.requests[late + 7 :]])
    measured = times[len(before) :][:14]
    return median(measured[::2]), median(measured[1::2])


def report(options):
    commands, rounds = [], range(SHORT_ROUNDS * options.rounds)
    with club(options.web_processes) as here, tempfile.TemporaryDirectory() as folder:
        wire.timed(here.port, here.race().requests)
        for _ in rounds:
            race = here.race(dawdle, SEATS)
            commands.append(_early_and_late(here, here.race(seats=SEATS), race))
        here.catch_up()
        events, streams = race.versions[-1], here.velodrome[Streams]
        library = _library(folder, events)
        collect_less_often()  # as the server does; the library gains by it too
        replays = [
            _rates(events, lambda: Replayer(streams, replay).load(f"game:{race.id}"), library)
            for _ in rounds
        ]
    (early, late), (ours, theirs) = zip(*commands, strict=True), zip(*replays, strict=True)
    yield f"a command around the 4th turn: {spread(early, 2)} ms; the 400th: {spread(late, 2)} ms"
    yield f"400th / 4th: {ratio(late, early)}"
    yield f"a cold replay of {events:,} events: {spread(ours)} events a second"
    yield f"the eventsourcing library on SQLite: {spread(theirs)} events a second"
    yield f"Velodrome / eventsourcing: {ratio(ours, theirs)}"
