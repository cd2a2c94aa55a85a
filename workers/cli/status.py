"""`velodrome status` says how the service is doing, and whether it needs its host."""

import sys
from dataclasses import replace

import click

from service.features.status.queries import StatusQueries, StatusView
from service.storage.health import Health
from service.storage.host import HostNotes
from service.velodrome import Velodrome
from workers.cli import options


@options.store_command
@click.option("--retry", is_flag=True, help="Try the set-aside jobs again.")
@click.option("--acknowledge", is_flag=True, help="Stop telling of a cut file or a wrong date.")
@options.queue_url
def status(velodrome: Velodrome, retry: bool, acknowledge: bool, queue_url: str | None) -> None:
    """Show the store, the server and the work. Exits 1 if something needs attention."""
    if retry:
        retried = velodrome.outbox.retry_dead_letters(velodrome.now())
        click.echo(f"Set-aside jobs to be tried again: {retried}")
    if acknowledge:
        velodrome[HostNotes].note(truncated_at=0, jumped_at=0, skewed_at=0)
    health = Health(replace(velodrome.settings, queue_url=queue_url or ""))
    found = velodrome[StatusQueries].status(health, "en")
    _print_store(found)
    _print_work(found)
    click.echo("\n" + "\n".join(found.troubles or ["All is well."]))
    sys.exit(1 if found.troubles else 0)


def _print_store(found: StatusView) -> None:
    _fact("Format", found.format)
    _fact("Streams", found.streams)
    for node in found.memory:
        most = f" of {node.most / 2**20:.1f}" if node.most else ""
        _fact("Memory", f"{node.used / 2**20:.1f} MiB{most}")
    if found.disk_free is not None:
        _fact("Disk", f"{found.disk_free / 2**20:,.0f} MiB free")
    _fact("Durability", found.durability)
    _fact("Last backup", found.last_backup or "none by `serve`")
    silence = found.heartbeat_seconds
    _fact("Last pulse", "never" if silence is None else f"{silence:.1f} s ago")


def _print_work(found: StatusView) -> None:
    if found.queues:
        click.echo(f"\n{'Lane':<14}{'Workers':>8}{'Queued':>8}{'Due':>8}{'Lag (s)':>9}")
    for q in found.queues:
        click.echo(f"{q.name:<14}{q.workers:>8}{q.queued:>8}{q.due:>8}{q.lag_seconds:>9.1f}")
    click.echo()
    _fact("Set aside", len(found.dead_letters))
    for job in found.dead_letters:
        click.echo(f"  {job.queue} {job.stream}: {job.error!r}")


def _fact(name: str, value: object) -> None:
    click.echo(f"{name:<14}{value}")
