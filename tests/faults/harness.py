"""Faults, one after another, while people play."""

import shutil
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from threading import Event

from redis import RedisError

from projections.views import TO_PACK
from service.bootstrap import bootstrap
from service.eventstore.queues import CLOCKS, PACKING
from service.eventstore.streams import Streams, kind_of
from service.eventstore.views import ViewStore
from service.features.accounts.commands import AccountCommands
from service.features.accounts.store import DEPARTED
from service.runtime.signer import Signer
from service.settings import Settings
from service.storage import keys
from service.storage.connection import Client
from tests.faults.checks import Evidence
from tests.faults.leavers import Leavers
from tests.faults.line import Line
from tests.faults.players import Club
from tests.faults.victim import Victim, wait_for
from tests.support.remote import velodrome as command_line
from workers.jobs import rq_queues

# Those that take long to recover from are rarer.
WEIGHTS = {
    "connection": 6,
    "queue": 3,
    "worker": 5,
    "dispatcher": 2,
    "redis": 4,
    "web": 3,
    "backups": 1,
    "all": 1,
    "departure": 2,
}


def schedule(count, random):
    """Every kind once, then more by weight."""
    more = random.choices(list(WEIGHTS), list(WEIGHTS.values()), k=max(0, count - len(WEIGHTS)))
    faults = [*WEIGHTS, *more][:count]
    random.shuffle(faults)
    return faults


def run(folder, faults, random, tell=lambda *_: None):
    """Returns the evidence, and how many requests had to be sent again."""
    with Victim(folder) as victim, ThreadPoolExecutor(16) as threads:
        line = Line(victim)
        with line.http, closing(bootstrap(Settings(victim.redis_url))) as velodrome:
            try:
                club = Club(line, random)
                velodrome[AccountCommands].appoint_moderator(club.moderator["id"])
                playing = [threads.submit(pastime) for pastime in club.pastimes()]
                leavers = Leavers(victim, line, velodrome, club.moderator, threads)
                for number, fault in enumerate(faults, start=1):
                    _await_an_answer(line, playing)
                    time.sleep(random.uniform(0, 0.3))
                    _strike(fault, victim, line, leavers, random)
                    tell(number, fault)
                _await_an_answer(line, playing)
                club.closing.set()
                for pastime in playing:
                    pastime.result()
                return _evidence(victim, velodrome, line, club, leavers), line.retries
            finally:
                line.closed.set()


def _await_an_answer(line, playing):
    """So that each fault lands in live play, though other parts may still be starting."""
    before = len(line.answers)
    wait_for("a move", lambda: any(p.done() for p in playing) or len(line.answers) > before)
    for pastime in playing:
        if pastime.done():
            pastime.result()


def _strike(fault, victim, line, leavers, random):
    if fault == "connection":
        line.cuts.put(cut := Event())
        wait_for("a connection to drop", cut.is_set)
    elif fault == "queue":
        wait_for("the queue", lambda: lose_the_queue(victim.redis_url))
    elif fault == "departure":
        leavers.leave(random)
    elif fault == "all":
        victim.kill_everything()
    else:
        victim.kill(random.choice(victim.processes(fault)))


def lose_the_queue(url):
    """Delete all that RQ keeps: its queues, jobs and workers."""
    with suppress(RedisError), next(iter(rq_queues(Settings(url)).values())).connection as redis:
        if found := redis.keys("rq:*"):
            return redis.delete(*found)
    return 0


def _evidence(victim, velodrome, line, club, leavers):
    # A finished game keeps its outbox entry for the clocks until its last deadline.
    wait_for(
        "idle workers",
        lambda: all(
            kind_of(stream) == DEPARTED  # These are due a minute after a ban or an erasure.
            for queue in velodrome.jobs.keys() - {CLOCKS, PACKING}
            for stream in velodrome.outbox.pending(queue)
        ),
    )
    wait_for("packing", lambda: not velodrome[ViewStore].size(TO_PACK))
    verified = command_line("verify", "--data-dir", victim.folder)
    names = [name for batch in velodrome[Streams].batches() for name in batch]
    games = [name for name in names if name.startswith("game:")]
    cups = [name for name in names if name.startswith("tournament:")]
    return Evidence(
        answers={velodrome[Signer].sign("receipt", a.player, a.key): a for a in line.answers},
        streams={name: velodrome[Streams].read(name) for name in games + cups},
        exports={name: line.get(f"/games/{name.removeprefix('game:')}/export") for name in games},
        abandoned=club.abandoned,
        tables=club.tables,
        differences=verified.stdout + verified.stderr if verified.returncode else "",
        dead_letters=velodrome.outbox.dead_letters(),
        unpacked=[name for name in games if not velodrome[Client].exists(keys.pack(name))],
        hidings=club.hidings,
        trials=club.trials,
        restored=_restored(victim.folder),
        departures=leavers.left_behind(),
    )


def _restored(folder):
    """What went wrong in restoring the latest scheduled backup, or in verifying that."""
    backups, copy = folder / "backups", ("--data-dir", folder / "restored")
    latest = wait_for("a backup", lambda: max(backups.glob("*.backup"), default=None))
    shutil.copy(latest, folder / "latest")  # before it is rotated away
    steps = command_line("restore", folder / "latest", *copy), command_line("verify", *copy)
    return "".join(each.stdout + each.stderr for each in steps if each.returncode)
