"""What a server asks of Redis, and writes to disk, while nobody plays."""

import re
import socket
import time
from pathlib import Path

from domain.spans import DAY, SECOND
from tests.bench import wire
from tests.bench.club import DAYS, club

SECONDS = 60  # for each round; the workers' rarest chores come every ten minutes
GAMES, STREAMS = 200, 20


def _written(pids):
    """The bytes that these processes have sent to the disk, which takes them in whole pages."""
    counts = (Path(f"/proc/{pid}/io").read_text() for pid in pids)
    return sum(int(re.search(r"^write_bytes: (\d+)", each, re.MULTILINE)[1]) for each in counts)


def at_rest(here, seconds):
    redis, everything = here.processes("redis-server"), here.processes()

    def totals():
        commands = here.redis.info("stats")["total_commands_processed"]
        return commands, _written(redis), _written(everything)

    time.sleep(15)  # The first backup, and the last jobs, end meanwhile.
    before = totals()
    time.sleep(seconds)
    commands, *written = ((b - a) / seconds for a, b in zip(before, totals(), strict=True))
    by_redis, by_all = (each * DAY / SECOND / 1e6 for each in written)
    return f"{commands:.0f} commands a second; {by_all:,.0f} MB a day, {by_redis:,.0f} by Redis"


def report(options):
    with club(options.web_processes, rate_limits="on") as here:
        yield f"with no games: {at_rest(here, SECONDS * options.rounds)}"
        races = [here.race(clock=DAYS) for _ in range(GAMES)]
        wire.play(here.port, [race.requests[:8] for race in races])
        lines = []
        for race, token in zip(races[:STREAMS], here.tokens.values(), strict=False):
            for path in (f"/games/{race.id}/stream", "/me/stream"):
                lines.append(socket.create_connection(("127.0.0.1", here.port)))
                lines[-1].sendall(wire.request(f"/api/v1{path}?extras=true", token))
                assert lines[-1].recv(12) == b"HTTP/1.1 200"
        rest = at_rest(here, SECONDS * options.rounds)
        for line in lines:
            line.close()
        yield f"with {GAMES} clocks running, and {STREAMS} games' pages open: {rest}"
