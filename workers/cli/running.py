"""Commands that run the server, or a part of it."""

import logging
import socket
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path

import click

from service.bootstrap import Velodrome
from service.features.backup.packages import missing_packages
from service.http.addresses import read_proxies
from service.settings import CannotStart, Settings
from service.storage.health import Health
from workers.cli import options
from workers.jobs import WORKER_POOLS
from workers.supervisor import processes
from workers.supervisor.children import stop_signal, supervise
from workers.supervisor.data_folder import DataFolder

log = logging.getLogger("velodrome")


@click.command()
@options.host
@options.port
@options.data_dir
@options.redis_url
@options.queue_url
@options.public_url
@options.processes
def serve(host: str, port: int, data_dir: Path, web_processes: int, **given: str | None) -> None:
    """Run everything: Redis, the web server and the workers."""
    stop = stop_signal()
    with ExitStack() as stack:
        listener = stack.enter_context(processes.listen(host, port))
        redis = []
        if not given["redis_url"]:
            folder = DataFolder(data_dir)
            redis.append(stack.enter_context(folder.own()))
            given["redis_url"] = folder.url
        settings = _checked(given)
        if redis:
            click.echo(f"Keeping data in {folder.path}", err=True)
        children = [processes.web(settings, listener, web_processes), *processes.workers(settings)]
        supervise(children, stop, redis, _announcer(listener, settings))


@click.command()
@options.host
@options.port
@options.given_redis_url
@options.public_url
@options.processes
def web(host: str, port: int, web_processes: int, **given: str | None) -> None:
    """Run the web server alone."""
    stop = stop_signal()
    with processes.listen(host, port) as listener:
        settings = _checked(given)
        children = [processes.web(settings, listener, web_processes)]
        supervise(children, stop, tick=_announcer(listener, settings))


@click.command()
@options.given_redis_url
@options.queue_url
@options.public_url
@options.flag(
    "--crew", "Run only these workers.", multiple=True, type=click.Choice(list(WORKER_POOLS))
)
def worker(crew: tuple[str, ...], **given: str | None) -> None:
    """Run a dispatcher and the RQ workers alone."""
    stop, settings, pools = stop_signal(), _checked(given), crew or WORKER_POOLS
    click.echo(f"Starting the workers: {', '.join(pools)}")
    supervise(processes.workers(settings, pools), stop)


def _checked(given: dict[str, str | None]) -> Settings:
    """Fail here, in one line, rather than in every child."""
    settings = Settings.from_environment(**given)  # type: ignore[arg-type]
    read_proxies(settings.proxies)
    health = Health(settings)
    denials = health.denials() + (health.queue_denials() if "queue_url" in given else [])
    if denials:
        raise CannotStart(" ".join(denials))
    missing = Velodrome(settings).inject(missing_packages)()
    risks, doubts = health.durability()
    for warning in (*risks, *doubts, *missing):
        log.warning(warning)
    return settings


def _announcer(listener: socket.socket, settings: Settings) -> Callable[[], None]:
    address, announced = processes.local_address(listener), False

    def announce() -> None:
        nonlocal announced
        if not announced and processes.is_healthy(address):
            announced = True
            public = f" ({settings.public_url})" if settings.public_url else ""
            click.echo(f"Velodrome is ready at http://{address}{public}")

    return announce
