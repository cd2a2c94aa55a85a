"""`velodrome status`: how the service is doing, and whether it needs its host."""

import sys
from collections.abc import Iterator
from dataclasses import replace

import click
from rq import Worker

from service.eventstore.outbox import Outbox
from service.eventstore.streams import Streams
from service.eventstore.views import ViewStore
from service.features.backup.packages import missing_packages
from service.features.clocks.store import HEARTBEAT
from service.runtime.clock import Now
from service.settings import Settings
from service.storage.connection import STORAGE_ERRORS
from service.storage.database import Database
from service.storage.hashes import SERVER, Hashes
from service.storage.health import Health
from workers.cli import options
from workers.jobs import QUEUES, rq_queues

LONGEST_SILENCE_SECONDS = 10
LONGEST_LAG_SECONDS = 60
FULLEST = 0.9


@options.store_command
@click.option("--retry", is_flag=True, help="Try the set-aside jobs again.")
@options.queue_url
def status(
    database: Database,
    hashes: Hashes,
    streams: Streams,
    views: ViewStore,
    outbox: Outbox,
    settings: Settings,
    now: Now,
    retry: bool,
    queue_url: str | None,
) -> None:
    """Show the store, the server and the work. Exits 1 if something needs attention."""
    if retry:
        click.echo(f"Set-aside jobs to be tried again: {outbox.retry_dead_letters(now())}")
    troubles = [
        *_store(database, hashes, streams, Health(settings)),
        *_heartbeat(hashes, now()),
        *_work(outbox, replace(settings, queue_url=queue_url or ""), now()),
        *_dead_letters(outbox),
        *missing_packages(hashes, views),
    ]
    click.echo("\n" + "\n".join(troubles or ["All is well."]))
    sys.exit(1 if troubles else 0)


# Each of these prints its facts, and yields whatever is wrong.


def _store(database: Database, hashes: Hashes, streams: Streams, health: Health) -> Iterator[str]:
    _fact("Format", hashes.get(SERVER, "format")[0])
    _fact("Streams", streams.count())
    for used, most in health.memory():
        _fact("Memory", f"{used / 2**20:.1f} MiB" + (f" of {most / 2**20:.1f}" if most else ""))
        if most and used > FULLEST * most:
            yield "Redis is nearly out of memory. Raise its maxmemory."
    risks, doubts = health.durability()
    _fact(
        "Durability", "in doubt" if risks else " ".join(doubts) or "every write is synced to disk"
    )
    yield from risks
    yield from health.denials()
    try:
        database.check_writable()
    except STORAGE_ERRORS as error:
        yield f"Redis takes no writes: {error}"


def _heartbeat(hashes: Hashes, now: int) -> Iterator[str]:
    [pulse] = hashes.get(HEARTBEAT, "at")
    silence = max(0, now - int(pulse or 0)) / 1000
    _fact("Last pulse", f"{silence:.1f} s ago" if pulse else "never")
    if silence > LONGEST_SILENCE_SECONDS:
        yield "No web server is running."


def _work(outbox: Outbox, settings: Settings, now: int) -> Iterator[str]:
    backlog = outbox.backlog(QUEUES, now)
    try:
        found = {
            name: (len(Worker.all(queue=queue, serializer=queue.serializer)), len(queue))
            for name, queue in rq_queues(settings).items()
        }
    except (*STORAGE_ERRORS, ValueError) as error:
        yield f"Can't read the queues. Check --queue-url. {error}"
        return
    click.echo(f"\n{'Lane':<14}{'Workers':>8}{'Queued':>8}{'Due':>8}{'Lag (s)':>9}")
    for queue, (workers, queued) in found.items():
        due, since = backlog[queue]
        lag = (now - (since or now)) / 1000
        click.echo(f"{queue:<14}{workers:>8}{queued:>8}{due:>8}{lag:>9.1f}")
        if lag > LONGEST_LAG_SECONDS:
            yield f"The {queue} lane is {lag:.0f} s behind."
    if unserved := [queue for queue, (workers, _) in found.items() if not workers]:
        yield f"No worker is running for: {', '.join(unserved)}."


def _dead_letters(outbox: Outbox) -> Iterator[str]:
    jobs = outbox.dead_letters()
    click.echo()
    _fact("Set aside", len(jobs))
    for queue, stream, error in jobs:
        click.echo(f"  {queue} {stream}: {error!r}")
    if jobs:
        yield "Jobs are set aside. Mend the cause, then run `velodrome status --retry`."


def _fact(name: str, value: object) -> None:
    click.echo(f"{name:<14}{value}")
