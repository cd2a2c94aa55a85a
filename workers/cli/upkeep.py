"""Commands that look after the stored data, whether or not the server is running."""

import sys

import click

from domain.messages import plural
from projections.language import localize
from service.features.backup.commands import Rebuilder
from workers.cli.options import on_the_store, progress


@click.command()
@on_the_store
def rebuild(rebuilder: Rebuilder) -> None:
    """Rebuild every view from the events."""
    streams = rebuilder.streams.count()
    with progress("Rebuilding", streams) as advance:
        rebuilder.rebuild(advance)
    click.echo(f"Rebuilt the views of {_counted(streams)}.")


@click.command()
@on_the_store
def verify(rebuilder: Rebuilder) -> None:
    """Compare every view with a replay of its events."""
    streams = rebuilder.streams.count()
    with progress("Verifying", streams) as advance:
        differences = list(rebuilder.verify(advance))
    for difference in differences:
        click.echo(difference)
    if differences:
        sys.exit(f"Differences: {len(differences)}. `velodrome rebuild` puts the views right.")
    click.echo(f"The views of {_counted(streams)} agree with their events.")


def _counted(streams: int) -> str:
    return localize(plural("{count} stream", "{count} streams", streams), "en")
