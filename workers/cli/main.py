"""The command line's entry point."""

from typing import Any

import click

from service.settings import CannotStart
from service.storage.connection import StorageError
from workers.cli import people, records, running, upkeep
from workers.hosting.part import start_logging


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except CannotStart as error:
            raise click.ClickException(str(error)) from None
        except StorageError as error:
            raise click.ClickException(f"Redis failed: {error}") from None


@click.group(
    cls=_Commands,
    commands=[
        running.serve,
        running.web,
        running.worker,
        upkeep.rebuild,
        upkeep.verify,
        records.replay,
        *people.COMMANDS,
    ],
)
@click.version_option(package_name="velodrome")
def main() -> None:
    """Velodrome: board games by web."""
    start_logging()
