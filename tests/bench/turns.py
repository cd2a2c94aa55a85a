"""Answered turns a second, beside the floor and boardgame.io."""

import time
from collections import defaultdict

from service.eventstore import queues
from tests.bench import boardgame_io, wire
from tests.bench.club import club, cpu_ms, family
from tests.bench.figures import ratio, spread
from tests.bench.floor import floor

WARM_UP_RACES = 64
_BODY = {"expected_version": 12, "command": {"type": "take_turn", "route": ["a1"] * 5}}


def turns_a_second(here, races):
    """The clock runs until every view has caught up."""
    here.catch_up()
    began = time.perf_counter()
    answered = wire.play(here.port, [race.requests for race in races])
    here.catch_up(queues.VIEWS)
    return answered / (time.perf_counter() - began)


def _appends_a_second(port, races):
    scripts = [[wire.request(f"/{race.id}", "token", _BODY)] * len(race.requests) for race in races]
    began = time.perf_counter()
    return wire.play(port, scripts) / (time.perf_counter() - began)


def _costed(measure, target, races, parts):
    """The rate, and the milliseconds of processor time that each part spent on a request."""

    def spent():
        return {name: cpu_ms(pids) for name, pids in parts.items()} | {
            "the client": 1000 * time.process_time()
        }

    before, rate = spent(), measure(target, races)
    requests = sum(len(race.requests) for race in races)
    return rate, {name: (after - before[name]) / requests for name, after in spent().items()}


def report(options):
    if no_peer := boardgame_io.missing():
        yield f"Skipping boardgame.io: {no_peer}."
    rates, costs = defaultdict(list), defaultdict(list)
    with (
        club(options.web_processes, rate_limits="on") as here,
        floor(here.redis_url, options.web_processes) as (floor_port, floor_pid),
    ):
        races = [here.race() for _ in range(WARM_UP_RACES)]
        turns_a_second(here, races)
        _appends_a_second(floor_port, races)
        web, redis = here.processes("web"), here.processes("redis-server")
        workers = set(here.processes()) - {*web, *redis}
        contenders = {
            "Velodrome": (turns_a_second, here, {"web": web, "workers": workers}),
            "the floor": (_appends_a_second, floor_port, {"web": family(floor_pid)}),
        }
        for _ in range(options.rounds):
            races = [here.race() for _ in range(options.races)]
            if not no_peer:
                rates["boardgame.io"].append(boardgame_io.moves_a_second(options.races))
            for name, (measure, target, parts) in contenders.items():
                here.catch_up()
                rate, spent = _costed(measure, target, races, parts | {"Redis": redis})
                rates[name].append(rate)
                for part, each in spent.items():
                    costs[name, part].append(each)
    for name, values in rates.items():
        yield f"{name}: {spread(values)} a second"
    for name in sorted(set(rates) - {"Velodrome"}):
        yield f"Velodrome / {name}: {ratio(rates['Velodrome'], rates[name])}"
    for (name, part), values in costs.items():
        yield f"CPU per request to {name}, in {part}: {spread(values, 2)} ms"
