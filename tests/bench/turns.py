"""Answered turns a second, beside the floor and boardgame.io."""

import time
from collections import defaultdict
from contextlib import ExitStack

from service import lanes
from tests.bench import boardgame_io, wire
from tests.bench.club import club, cpu_ms
from tests.bench.figures import ratio, spread
from tests.bench.floor import floor

PARTS = {"web": "part web", "Redis": "redis-server", "everything": ""}


def turns_a_second(here, races):
    """The clock runs until every view has caught up."""
    here.catch_up()
    began = time.perf_counter()
    answered = wire.play(here.port, [race.requests for race in races])
    here.catch_up(lanes.VIEWS)
    return answered / (time.perf_counter() - began)


def report(options):
    rates, costs = defaultdict(list), defaultdict(list)
    with ExitStack() as stack:
        here = stack.enter_context(club(options.web_processes))
        floor_port = stack.enter_context(floor(here.redis_url, options.web_processes))
        if skipped := boardgame_io.missing():
            yield f"Skipping boardgame.io: {skipped}."
        peer = None if skipped else stack.enter_context(boardgame_io.peer())
        body = {"expected_version": 12, "command": {"type": "take_turn", "route": ["a1"] * 5}}
        for _ in range(1 + options.rounds):
            races = [here.race() for _ in range(options.races)]
            here.catch_up()
            before = {name: cpu_ms(here.processes(part)) for name, part in PARTS.items()}
            rates["Velodrome"].append(turns_a_second(here, races))
            for name, part in PARTS.items():
                spent = cpu_ms(here.processes(part)) - before[name]
                costs[name].append(spent / sum(len(race.requests) for race in races))
            appends = [
                [wire.request(f"/{race.id}", "token", body)] * len(race.requests) for race in races
            ]
            began = time.perf_counter()
            rates["the floor"].append(
                wire.play(floor_port, appends) / (time.perf_counter() - began)
            )
            if peer:
                rates["boardgame.io"].append(peer(options.races))
    rates = {name: values[1:] for name, values in rates.items()}  # the first round warms up
    for name, values in rates.items():
        yield f"{name}: {spread(values)} a second"
    for name in list(rates)[1:]:
        yield f"Velodrome / {name}: {ratio(rates['Velodrome'], rates[name])}"
    for name, values in costs.items():
        yield f"CPU per turn, {name}: {spread(values[1:], 2)} ms"
