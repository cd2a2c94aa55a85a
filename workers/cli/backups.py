"""Commands that put the store in a file, and bring it back."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import click

from domain.timestamps import to_rfc3339
from service.bootstrap import Storage
from service.features.backup.archive import Archive, looks_like_one
from service.features.backup.commands import STEPS_PER_STREAM, check
from service.runtime.clock import wall_clock
from service.settings import CannotStart
from workers.cli import options
from workers.supervisor.data_folder import DataFolder

_file = click.argument("file", type=click.Path(dir_okay=False, path_type=Path))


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
    with options.store_url(redis_url, data_dir) as url, closing(Storage(url)) as storage:
        taking = storage.backup()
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
        with _target(redis_url, data_dir) as url, closing(Storage(url)) as storage:
            restorer = storage.restorer()
            restorer.require_empty()
            with options.progress("Restoring", steps) as advance:
                restorer.restore(archive, advance)
    click.echo(f"Restored the backup of {to_rfc3339(archive.header.taken_at)}.")


@contextmanager
def _target(redis_url: str | None, data_dir: Path) -> Iterator[str]:
    if redis_url:
        yield redis_url
        return
    folder = DataFolder(data_dir)
    with folder.own():
        yield folder.url


@contextmanager
def _trying(verb: str, file: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise CannotStart(f"Can't {verb} {file}: {error.strerror or error}.") from None


COMMANDS: list[click.Command] = [backup, restore]
