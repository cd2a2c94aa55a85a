"""These commands run the server, or a part of it."""

import logging
import socket
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path

import click

from domain.messages import sentences
from projections.language import localize
from service.features.backup.packages import Packages
from service.features.backup.schedule import Schedule, backups_in
from service.http.addresses import read_proxies
from service.settings import CannotStart, Settings
from service.storage.database import Database
from service.storage.health import Health
from service.storage.host import HostNotes
from service.velodrome import Velodrome
from workers.cli import options
from workers.jobs import CREWS
from workers.supervisor import processes
from workers.supervisor.children import stop_signal, supervise
from workers.supervisor.data_files import BACKUPS
from workers.supervisor.data_folder import DataFolder
from workers.supervisor.port import is_healthy, listen, local_address
from workers.supervisor.timekeeping import start_service
from workers.supervisor.watch import RedisWatch

log = logging.getLogger("velodrome")


@click.command()
@options.host
@options.port
@options.data_dir
@options.redis_url
@options.queue_url
@options.public_url
@options.processes
@options.pack_after
@options.backup_dir
@options.backup_every
@options.backup_keep
def serve(
    host: str,
    port: int,
    data_dir: Path,
    web_processes: int,
    backup_dir: Path | None,
    backup_every: int,
    backup_keep: int,
    **given: str | None,
) -> None:
    """Run everything: Redis, the web server and the workers."""
    stop = stop_signal()
    with ExitStack() as stack:
        listener = stack.enter_context(listen(host, port))
        folder = None if given["redis_url"] else DataFolder(data_dir)
        if folder and backup_dir:
            _require_no_lost_store(folder, backup_dir)
        watch = folder and RedisWatch(folder, stack.enter_context(folder.own()))
        if folder:
            given["redis_url"] = folder.url
            backup_dir = backup_dir or folder.path / BACKUPS
        velodrome, schedule = _checked(given), _schedule(backup_dir, backup_every, backup_keep)
        settings = velodrome.settings
        velodrome[HostNotes].note(
            public_url=_address(listener, settings),
            folder=str(folder.path) if folder else "",
            backup_every=schedule.every if schedule else 0,
            backups_since=velodrome.now(),
        )
        if folder:
            click.echo(f"Keeping data in {folder.path}", err=True)
        children = [processes.web(settings, listener, web_processes), *processes.workers(settings)]
        children += [processes.backups(settings, schedule)] if schedule else []
        supervise(children, stop, _announcer(listener, settings), watch.is_up if watch else None)


@click.command()
@options.host
@options.port
@options.given_redis_url
@options.public_url
@options.processes
def web(host: str, port: int, web_processes: int, **given: str | None) -> None:
    """Run the web server alone."""
    stop = stop_signal()
    with listen(host, port) as listener:
        velodrome = _checked(given)
        settings = velodrome.settings
        velodrome[HostNotes].note(public_url=_address(listener, settings))
        children = [processes.web(settings, listener, web_processes)]
        supervise(children, stop, tick=_announcer(listener, settings))


@click.command()
@options.given_redis_url
@options.queue_url
@options.public_url
@options.pack_after
@options.flag("--crew", "Run only these workers.", multiple=True, type=click.Choice(list(CREWS)))
def worker(crew: tuple[str, ...], **given: str | None) -> None:
    """Run a dispatcher and the RQ workers alone."""
    stop, settings, crews = stop_signal(), _checked(given).settings, crew or CREWS
    click.echo(f"Starting the workers: {', '.join(crews)}")
    supervise(processes.workers(settings, crews), stop)


def _require_no_lost_store(folder: DataFolder, backup_dir: Path) -> None:
    """Refuse a new data folder beside old backups, as when its disk is not mounted."""
    if folder.files.is_new() and (backups := backups_in(backup_dir.expanduser())):
        raise CannotStart(
            f"The data folder {folder.path} has no store, but {backup_dir} has backups of one. "
            f"Check --data-dir, or run `velodrome restore {backups[-1]}`. "
            "For a new store, choose another --backup-dir."
        )


def _schedule(folder: Path | None, every: int, keep: int) -> Schedule | None:
    if not every:
        return None
    if not folder:
        log.warning("No backups are made, since there is no data folder. Give --backup-dir.")
        return None
    try:
        folder = folder.expanduser().resolve()
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise CannotStart(f"Can't keep backups in {folder}: {error.strerror}.") from None
    return Schedule(folder, every, keep)


def _address(listener: socket.socket, settings: Settings) -> str:
    return settings.public_url or f"http://{local_address(listener)}"


def _checked(given: dict[str, str | None]) -> Velodrome:
    """Check the settings and the store, so as to fail here in one line and not in every child."""
    settings = Settings.from_environment(**given)  # type: ignore[arg-type]
    read_proxies(settings.proxies)
    health = Health(settings)
    denials = health.denials() + (health.queue_denials() if "queue_url" in given else [])
    if denials:
        raise CannotStart(localize(sentences(*denials), "en"))
    velodrome = start_service(settings, lasting=False)
    velodrome[Database].upgrade()
    velodrome[Packages].stop_clocks()
    missing = velodrome[Packages].missing()
    risks, doubts = health.durability()
    for warning in (*risks, *doubts, *missing):
        log.warning(localize(warning, "en"))
    return velodrome


def _announcer(listener: socket.socket, settings: Settings) -> Callable[[], None]:
    address, announced = local_address(listener), False

    def announce() -> None:
        nonlocal announced
        if not announced and is_healthy(address):
            announced = True
            public = f" ({settings.public_url})" if settings.public_url else ""
            click.echo(f"Velodrome is ready at http://{address}{public}")

    return announce
