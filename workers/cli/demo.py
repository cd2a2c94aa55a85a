"""The command that gives a newcomer something to look at."""

import shlex
from contextlib import nullcontext
from pathlib import Path

import click

from service.bootstrap import Velodrome
from service.features.accounts.store import NAMES
from service.features.clocks.store import OUTAGES
from service.settings import Settings
from workers import demonstration
from workers.cli import options
from workers.supervisor.data_folder import DataFolder


@click.command()
@options.redis_url
@options.data_dir
@options.public_url
def demo(redis_url: str | None, data_dir: Path, public_url: str | None) -> None:
    """Fill an empty store with finished games and a tournament under way."""
    with nullcontext(redis_url) if redis_url else DataFolder(data_dir).visit() as url:
        velodrome = Velodrome(Settings.from_environment(redis_url=url))
        # A server may note an outage by merely starting, which doesn't count.
        if velodrome.streams.any_but(OUTAGES) or velodrome.hashes.read(NAMES):
            raise click.ClickException(
                "This store has players or games already. Give the demo a new --data-dir."
            )
        with options.progress("Playing the demo's games", demonstration.STEPS) as advance:
            staged = velodrome.inject(demonstration.stage)(advance)
    site = options.site(public_url)
    # A Redis URL may hold a password, so it isn't printed.
    store = "--redis-url URL" if redis_url else f"--data-dir {shlex.quote(str(data_dir))}"
    click.echo(
        f"The demo is ready. Start the server, unless it is running:\n\n"
        f"  velodrome serve {store}\n\n"
        f"Finished games  {site}/archive\n"
        f"Ratings         {site}/ratings\n"
        f"The tournament  {site}/tournaments/{staged.tournament}\n\n"
        f"To run the tournament, sign in at {site}/sign-in\n\n"
        f"  Name      {demonstration.ORGANISER}\n"
        f"  Password  {staged.password}"
    )
