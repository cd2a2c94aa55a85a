"""A real server, and races on it whose every turn is worked out before the clock starts."""

import re
import secrets
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path
from random import Random
from typing import NamedTuple
from urllib.parse import quote, urlsplit

from domain.chance import NoChance
from domain.play.bots import choose
from domain.spans import DAY, SECOND
from domain.table.clock import ClockTerms
from domain.table.compound import Create, Sit
from domain.table.seating import agree_terms
from domain.table.unit_of_work import UnitOfWork
from service.bootstrap import bootstrap
from service.eventstore import queues
from service.eventstore.idempotency import Caller
from service.features.accounts.commands import AccountCommands
from service.features.games.commands import GameCommands
from service.settings import Settings
from service.storage.connection import connect
from tests.bench.wire import request
from tests.support.server import serving

DAYS = ClockTerms(initial=3 * DAY // SECOND, increment=DAY // SECOND, cap=7 * DAY // SECOND)


class Race(NamedTuple):
    id: str
    start: int  # its version before the first request
    requests: list[bytes]
    versions: list[int]  # after each


def greedy(table, random):
    return choose(table.play, table.waiting_for[0], "easy", random)


class Club:
    def __init__(self, server):
        self.server, self.port = server, urlsplit(server.url).port
        self.redis_url = f"unix://{quote(str((server.data_dir / 'redis.sock').resolve()))}"
        self.redis, self.velodrome = connect(self.redis_url), bootstrap(Settings(self.redis_url))
        assert self.redis.config_get("appendfsync") == {"appendfsync": "always"}
        joined = (
            self.velodrome[AccountCommands].sign_up(f"Rider {secrets.token_hex(6)}")
            for _ in range(128)
        )
        self.tokens, self._random = {player.id: token for player, token in joined}, Random(0)

    def race(self, choose=greedy, seats=4, **terms):
        host, *guests = self._random.sample(sorted(self.tokens), seats)
        games = self.velodrome[GameCommands]
        game, agreed = Caller(host).new_id(), agree_terms("spokes", {}, seats, host=host, **terms)
        table = games.handle(game, Create(agreed), Caller(host))
        for guest in guests:
            table = games.handle(game, Sit(), Caller(guest))
        race = Race(game, table.version, [], [])
        uow = UnitOfWork(table, table.updated_at, NoChance())
        while (table := uow.table).status == "active":
            [seat], command = table.waiting_for, choose(table, self._random)
            body = {"expected_version": table.version, "command": command.as_json()}
            token = self.tokens[table.seats[seat].player]
            race.requests.append(request(f"/api/v1/games/{game}/commands", token, body))
            uow.execute(command, seat=seat)
            race.versions.append(uow.table.version)
        return race

    def catch_up(self, *which):
        """Wait until the workers have nothing left to do in these queues."""
        outbox = self.velodrome.outbox
        while any(
            outbox.pending(queue)
            for queue in which or (queues.VIEWS, queues.NOTICES, queues.RATINGS)
        ):
            time.sleep(0.01)

    def processes(self, part=""):
        """The server's processes whose names hold `part`."""
        pids = family(self.server.process.pid)
        return [pid for pid in pids if part in Path(f"/proc/{pid}/comm").read_text()]


def family(parent):
    found = [parent]
    for pid in found:
        found += map(int, Path(f"/proc/{pid}/task/{pid}/children").read_text().split())
    return found


def peak_kb(pid):
    return int(re.search(r"VmHWM:\s+(\d+)", Path(f"/proc/{pid}/status").read_text())[1])


def cpu_ms(pids):
    stats = (Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split() for pid in pids)
    return sum(10 * (int(fields[11]) + int(fields[12])) for fields in stats)


@contextmanager
def club(web_processes, rate_limits="off"):
    with (
        tempfile.TemporaryDirectory() as folder,
        serving(
            folder,
            "--web-processes",
            web_processes,
            env={"VELODROME_RATE_LIMITS": rate_limits},
            quiet=True,
        ) as server,
    ):
        yield Club(server)
