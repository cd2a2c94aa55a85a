"""Whether anything slows down as stored games pile up."""

import json
import os
import subprocess
import time
from statistics import median

from projections.ratings import Outcome, RatedGame
from service.features.games.store import Tables
from service.features.ratings.commands import RatingCommands
from service.storage import keys
from tests.bench import wire
from tests.bench.club import club
from tests.bench.figures import ratio, spread
from tests.support.server import VELODROME, environment

SMALL, LARGE = 10_000, 100_000
READS = {
    "lobby": "/api/v1/games?status=active",
    "my games": "/api/v1/me/games?limit=20",
    "archive": "/api/v1/archive",
    "leaderboard": "/api/v1/ratings/spokes",
}


def stock(here, count):
    """Copy two played races, one in ten copies still running. Returns a token of their players'."""
    here.redis.config_set("auto-aof-rewrite-percentage", 0)  # a rewrite would be timed as well
    finished, running = here.race(), here.race()
    wire.play(here.port, [finished.requests, running.requests[:20]])
    here.catch_up()
    originals = [f"game:{race.id}" for race in (running, finished)]
    listings = [json.loads(here.redis.hget(keys.view(each), "listings")) for each in originals]
    pipe = here.redis.pipeline(transaction=False)
    for n in range(count):
        which, stream = bool(n % 10), f"game:copy{n}"
        tag = keys.tag_of(stream)
        for key in (keys.log, keys.view):
            pipe.copy(key(originals[which]), key(stream))
        pipe.zadd(keys.logs(tag), {stream: 0})
        for name, rank in listings[which].items():
            pipe.zadd(keys.listing(tag, name), {stream: rank - n})
        if n % 500 == 0:
            pipe.execute()
    pipe.execute()
    return here.tokens[here.velodrome[Tables].replayer.load(originals[1]).state.seats[0].player]


def _rate_players(here, count):
    """A leaderboard with a player for every five games."""
    ratings = here.velodrome[RatingCommands]
    for first in range(0, count // 10, 200):
        results = range(first, first + 200)
        ratings.enter(
            RatedGame(
                f"rated{n}", Outcome("spokes", 1, 2**41 + n, False, (f"a{n}", f"b{n}"), (1, 2))
            )
            for n in results
        )
        while ratings.advance("spokes"):
            pass


def report(options):
    with club(1) as small, club(1) as large:
        tokens = {}
        for here, count in ((small, SMALL), (large, LARGE)):
            tokens[here] = stock(here, count)
            _rate_players(here, count)
        for name in [*READS, "a command"]:
            times = {small: [], large: []}
            for _ in range(options.rounds):
                for here, token in tokens.items():
                    requests = (
                        [wire.request(READS[name], token)] * 40
                        if name in READS
                        else here.race().requests
                    )
                    times[here].append(median(wire.timed(here.port, requests)))
                    here.catch_up()
            yield (
                f"{name}: {spread(times[small], 2)} ms at {SMALL:,} games, "
                f"{spread(times[large], 2)} ms at {LARGE:,}; "
                f"ratio {ratio(times[large], times[small])}"
            )


def report_rebuild(options):
    for count in (1000, 2000, 4000):
        with club(1) as here:
            stock(here, count)
            began = time.perf_counter()
            command = [*VELODROME, "rebuild", "--redis-url", here.redis_url]
            quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
            with subprocess.Popen(command, env=environment(), **quiet) as rebuild:
                _, status, usage = os.wait4(rebuild.pid, 0)
            assert status == 0
            seconds = time.perf_counter() - began
        yield f"{count:,} games: {seconds:.1f} s, peak {usage.ru_maxrss // 1024} MB"
