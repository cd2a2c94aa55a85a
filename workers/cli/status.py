"""`velodrome status`: how the service is doing, and whether it needs its host."""

import sys
from collections.abc import Iterator
from dataclasses import replace

import click
from rq import Worker

from service.play.timekeeping import PULSE
from service.storage.connection import STORAGE_ERRORS
from service.storage.data import SERVER
from service.storage.vitals import Vitals
from service.wiring import Velodrome
from workers.cli import options
from workers.lanes import LANES
from workers.queues import queues

LONGEST_SILENCE_SECONDS = 10
LONGEST_LAG_SECONDS = 60
FULLEST = 0.9


@click.command()
@click.option("--retry", is_flag=True, help="Try the set-aside jobs again.")
@options.queue_url
@options.on_the_store
def status(velodrome: Velodrome, retry: bool, queue_url: str | None) -> None:
    """Show the store, the server and the work. Exits 1 if something needs attention."""
    if retry:
        retried = velodrome.store.marks.retry_set_aside(velodrome.now())
        click.echo(f"Set-aside jobs to be tried again: {retried}")
    troubles = [
        *_store(velodrome),
        *_pulse(velodrome),
        *_work(velodrome, queue_url or ""),
        *_set_aside(velodrome),
    ]
    click.echo("\n" + "\n".join(troubles or ["All is well."]))
    sys.exit(1 if troubles else 0)


# Each of these prints its facts, and yields whatever is wrong.


def _store(velodrome: Velodrome) -> Iterator[str]:
    store, vitals = velodrome.store, Vitals(velodrome.settings)
    _fact("Format", store.data.get(SERVER, "format")[0])
    _fact("Streams", store.streams.count())
    for used, most in vitals.memory():
        _fact("Memory", f"{used / 2**20:.1f} MiB" + (f" of {most / 2**20:.1f}" if most else ""))
        if most and used > FULLEST * most:
            yield "Redis is nearly out of memory. Raise its maxmemory."
    risks, doubts = vitals.durability()
    _fact(
        "Durability", "in doubt" if risks else " ".join(doubts) or "every write is synced to disk"
    )
    yield from risks
    yield from vitals.denials()
    try:
        store.check_writable()
    except STORAGE_ERRORS as error:
        yield f"Redis takes no writes: {error}"


def _pulse(velodrome: Velodrome) -> Iterator[str]:
    [pulse] = velodrome.store.data.get(PULSE, "at")
    silence = max(0, velodrome.now() - int(pulse or 0)) / 1000
    _fact("Last pulse", f"{silence:.1f} s ago" if pulse else "never")
    if silence > LONGEST_SILENCE_SECONDS:
        yield "No web server is running."


def _work(velodrome: Velodrome, queue_url: str) -> Iterator[str]:
    now = velodrome.now()
    backlog = velodrome.store.marks.backlog(LANES, now)
    try:
        found = {
            lane: (len(Worker.all(queue=queue, serializer=queue.serializer)), len(queue))
            for lane, queue in queues(replace(velodrome.settings, queue_url=queue_url)).items()
        }
    except (*STORAGE_ERRORS, ValueError) as error:
        yield f"Can't read the queues. Check --queue-url. {error}"
        return
    click.echo(f"\n{'Lane':<14}{'Workers':>8}{'Queued':>8}{'Due':>8}{'Lag (s)':>9}")
    for lane, (workers, queued) in found.items():
        due, since = backlog[lane]
        lag = (now - (since or now)) / 1000
        click.echo(f"{lane:<14}{workers:>8}{queued:>8}{due:>8}{lag:>9.1f}")
        if lag > LONGEST_LAG_SECONDS:
            yield f"The {lane} lane is {lag:.0f} s behind."
    if unserved := [lane for lane, (workers, _) in found.items() if not workers]:
        yield f"No worker is running for: {', '.join(unserved)}."


def _set_aside(velodrome: Velodrome) -> Iterator[str]:
    jobs = velodrome.store.marks.set_aside()
    click.echo()
    _fact("Set aside", len(jobs))
    for lane, stream, error in jobs:
        click.echo(f"  {lane} {stream}: {error!r}")
    if jobs:
        yield "Jobs are set aside. Mend the cause, then run `velodrome status --retry`."


def _fact(name: str, value: object) -> None:
    click.echo(f"{name:<14}{value}")


COMMANDS: list[click.Command] = [status]
