"""Several commands share these flags. Each is also an environment variable."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from math import inf
from pathlib import Path
from typing import Any, TypeVar

import click
from platformdirs import user_data_path
from rich.console import Console
from rich.progress import Progress

from service.settings import PREFIX, CannotStart, Settings
from service.storage.connection import STORAGE_ERRORS
from service.storage.host import HostNotes
from workers.supervisor.data_files import FILES
from workers.supervisor.data_folder import DataFolder
from workers.supervisor.processes import cores
from workers.supervisor.timekeeping import start_service

Flagged = TypeVar("Flagged", bound=Callable[..., Any] | click.Command)

_ORIGIN = re.compile(r"https?://([\w.-]+|\[[0-9a-fA-F:.]+\])(:\d{1,5})?/*")


def flag(name: str, help: str, **options: Any) -> Callable[[Flagged], Flagged]:
    variable = PREFIX + name.removeprefix("--").replace("-", "_").upper()
    return click.option(
        name, envvar=variable, show_envvar=True, show_default=True, help=help, **options
    )


class _Number(click.IntRange):
    name = "number"  # Otherwise "abc" is "not a valid integer range".


def site(public_url: str | None, notes: HostNotes) -> str:
    """Return where printed links lead: to `public_url`, or else to the server as it last ran."""
    if known := public_url or notes.read().public_url:
        return known
    click.echo("If players reach the server at another address, give --public-url.", err=True)
    return "http://127.0.0.1:8000"


def _web_address(_: click.Context, __: click.Parameter, url: str | None) -> str | None:
    if url and not _ORIGIN.fullmatch(url):
        raise click.BadParameter("give a scheme and a host, like https://games.example.org")
    return url and url.rstrip("/")


host = flag(
    "--host", "The address to listen on. 0.0.0.0 lets other machines in.", default="127.0.0.1"
)
port = flag(
    "--port", "The port to listen on. 0 picks a free one.", default=8000, type=_Number(0, 65535)
)
processes = flag(
    "--web-processes",
    "How many processes serve requests. One for each core, unless told.",
    default=cores(),
    type=_Number(1),
)
pack_after = flag(
    "--pack-after",
    "Pack games that have been finished for this many seconds. Seven days, unless told.",
    type=_Number(0),
)
backup_dir = flag(
    "--backup-dir",
    "Keep backups in this folder. `backups` in the data folder, unless told.",
    type=click.Path(file_okay=False, path_type=Path),
)
backup_every = flag(
    "--backup-every", "Seconds between backups. 0 makes none.", default=86_400, type=_Number(0)
)
backup_keep = flag("--backup-keep", "How many backups to keep.", default=14, type=_Number(1))
public_url = flag(
    "--public-url",
    "The address at which players reach the server, used in links, mail and previews.",
    callback=_web_address,
)
queue_url = flag("--queue-url", "The Redis for the job queues, if not the store's.")
redis_url = flag("--redis-url", "Use this Redis instead of running one on the data folder.")
given_redis_url = flag("--redis-url", "The Redis that holds the store.", required=True)
data_dir = flag(
    "--data-dir",
    "Where everything is kept.",
    default=user_data_path("velodrome"),
    type=click.Path(path_type=Path),
)


@contextmanager
def store_url(redis_url: str | None, data_dir: Path) -> Iterator[str]:
    if redis_url:
        yield redis_url
        return
    folder = DataFolder(data_dir)
    if not (folder.path / FILES).is_dir():
        absent = f"There is no Velodrome data in {folder.path}. Check --data-dir."
        raise CannotStart(folder.files.loss() or absent)
    try:
        with folder.visit() as url:
            yield url
    except (CannotStart, *STORAGE_ERRORS) as error:
        if (cause := folder.full_disk() or folder.damage()) and cause not in str(error):
            raise CannotStart(f"{cause} {error}") from None
        raise


def store_command(action: Callable[..., None]) -> click.Command:
    """Make a command that gets the services that it names, whether or not a server is running."""

    @wraps(action)
    def connected(redis_url: str | None, data_dir: Path, **arguments: object) -> None:
        with store_url(redis_url, data_dir) as url:
            settings = Settings.from_environment(redis_url=url)
            velodrome = start_service(settings, lasting=False)
            velodrome.follow_ups.seconds = inf  # There may be no worker to finish them.
            velodrome.inject(action)(**arguments)

    return data_dir(redis_url(click.command(connected)))


@contextmanager
def progress(title: str, total: int) -> Iterator[Callable[[int], None]]:
    with Progress(console=Console(stderr=True)) as bar:
        task = bar.add_task(title, total=total)
        yield lambda steps: bar.advance(task, steps)
