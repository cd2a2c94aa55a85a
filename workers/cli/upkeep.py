"""These commands look after the stored data: its views, and its backups."""

import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager, nullcontext
from pathlib import Path

import click

from domain.messages import plural
from domain.timestamps import to_rfc3339
from projections.language import localize
from service.bootstrap import bootstrap
from service.features.backup.archive import Archive, looks_like_one
from service.features.backup.commands import STEPS_PER_STREAM, Restorer, check
from service.features.backup.queries import Backup
from service.features.backup.rebuilder import Rebuilder
from service.runtime.clock import wall_clock
from service.settings import CannotStart, Settings
from service.velodrome import Velodrome
from workers.cli import options
from workers.supervisor.data_folder import DataFolder

_file = click.argument("file", type=click.Path(dir_okay=False, path_type=Path))


@options.store_command
def rebuild(rebuilder: Rebuilder) -> None:
    """Rebuild every view from the events."""
    streams = rebuilder.streams.count()
    with options.progress("Rebuilding", streams) as advance:
        rebuilder.rebuild(advance)
        rebuilder.finish_follow_ups()
    click.echo(f"Rebuilt the views of {_counted(streams)}.")


@options.store_command
def verify(rebuilder: Rebuilder) -> None:
    """Compare every view with a replay of its events."""
    streams = rebuilder.streams.count()
    with options.progress("Verifying", streams) as advance:
        differences = list(rebuilder.verify(advance))
    for difference in differences:
        click.echo(difference)
    if differences:
        sys.exit(f"Differences: {len(differences)}. `velodrome rebuild` puts them right.")
    click.echo(f"The views of {_counted(streams)} agree with their events.")


def _counted(streams: int) -> str:
    return localize(plural("{count} stream", "{count} streams", streams), "en")


@click.command()
@_file
@options.redis_url
@options.data_dir
def backup(file: Path, redis_url: str | None, data_dir: Path) -> None:
    """Write everything that can't be rebuilt to FILE, while play goes on.

    An earlier backup in FILE is replaced.
    """
    if file.exists() and not file.is_file():
        raise CannotStart(f"Can't write {file}: it is not an ordinary file.")
    with _trying("write", file):
        if file.exists() and file.stat().st_size and not looks_like_one(file):
            raise CannotStart(f"{file} holds something other than a backup. Choose another name.")
    with options.store_url(redis_url, data_dir) as url, _unopened(url) as velodrome:
        taking = velodrome.inject(Backup)()
        with _trying("write", file), options.progress("Backing up", taking.streams()) as advance:
            taking.write(file.resolve(), wall_clock(), advance)
    click.echo(f"Wrote {file} ({file.stat().st_size:,} bytes). It holds secrets: keep it private.")


@click.command()
@_file
@options.redis_url
@options.data_dir
def restore(file: Path, redis_url: str | None, data_dir: Path) -> None:
    """Fill a new data folder or an empty Redis from the backup in FILE."""
    with _trying("read", file), file.open("rb") as opened:
        archive = Archive(opened)
        click.echo(f"Checking {file}.", err=True)
        steps = check(archive) * STEPS_PER_STREAM
        folder = DataFolder(data_dir)
        owning = nullcontext() if redis_url else folder.own(to_restore=True)
        with owning, _unopened(redis_url or folder.url) as velodrome:
            restorer = velodrome[Restorer]
            restorer.require_empty()
            with options.progress("Restoring", steps) as advance:
                restorer.restore(archive, advance)
    click.echo(f"Restored the backup of {to_rfc3339(archive.header.taken_at)}.")


def _unopened(url: str) -> closing[Velodrome]:
    return closing(bootstrap(Settings(url), open_store=False))


@contextmanager
def _trying(verb: str, file: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise CannotStart(f"Can't {verb} {file}: {error.strerror or error}.") from None
