"""Commands that run the server, or a part of it."""

import logging
import socket
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path

import click

from service.http.addresses import read_proxies
from service.settings import CannotStart, Settings
from service.storage.connection import connect, is_cluster
from service.storage.permissions import queue_denials
from service.storage.vitals import Vitals
from service.wiring import Velodrome
from workers.cli import options
from workers.hosting import parts
from workers.hosting.children import stop_signal, supervise
from workers.hosting.data_folder import DataFolder
from workers.lanes import CREWS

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
        listener = stack.enter_context(parts.listen(host, port))
        redis = []
        if not given["redis_url"]:
            folder = DataFolder(data_dir)
            redis.append(stack.enter_context(folder.own()))
            given["redis_url"] = folder.url
        settings = _checked(given)
        if redis:
            click.echo(f"Keeping data in {folder.path}", err=True)
        children = [parts.web(settings, listener, web_processes), *parts.workers(settings)]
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
    with parts.listen(host, port) as listener:
        settings = _checked(given)
        supervise(
            [parts.web(settings, listener, web_processes)], stop, (), _announcer(listener, settings)
        )


@click.command()
@options.given_redis_url
@options.queue_url
@options.public_url
@options.flag("--crew", "Run only these workers.", multiple=True, type=click.Choice(list(CREWS)))
def worker(crew: tuple[str, ...], **given: str | None) -> None:
    """Run a dispatcher and the RQ workers alone."""
    stop, settings, crews = stop_signal(), _checked(given), crew or CREWS
    click.echo(f"Starting the workers: {', '.join(crews)}")
    supervise(parts.workers(settings, crews), stop)


def _checked(given: dict[str, str | None]) -> Settings:
    """Fail here, in one line, rather than in every child."""
    settings = Settings.from_environment(**given)  # type: ignore[arg-type]
    read_proxies(settings.proxies)
    vitals = Vitals(settings)
    denials = vitals.denials()
    if "queue_url" in given:
        try:
            queue = connect(settings.queue_url or settings.redis_url)
        except CannotStart as error:
            raise CannotStart(f"Check --queue-url. {error}") from None
        if is_cluster(queue):
            raise CannotStart("RQ can't use a Redis Cluster. Give a single Redis as --queue-url.")
        denials += queue_denials(queue)
    if denials:
        raise CannotStart(" ".join(denials))
    Velodrome(settings)
    risks, doubts = vitals.durability()
    for warning in (*risks, *doubts):
        log.warning(warning)
    return settings


def _announcer(listener: socket.socket, settings: Settings) -> Callable[[], None]:
    address, announced = parts.local_address(listener), False

    def announce() -> None:
        nonlocal announced
        if not announced and parts.is_healthy(address):
            announced = True
            public = f" ({settings.public_url})" if settings.public_url else ""
            click.echo(f"Velodrome is ready at http://{address}{public}")

    return announce
