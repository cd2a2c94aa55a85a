"""The command line's entry point."""

from typing import Any

import click

from service.logs import start_logging
from service.settings import CannotStart
from service.storage.connection import STORAGE_ERRORS
from workers.cli import backups, demo, people, records, running, status, upkeep


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except CannotStart as error:
            raise click.ClickException(str(error)) from None
        except STORAGE_ERRORS as error:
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
        *backups.COMMANDS,
        *status.COMMANDS,
        demo.demo,
    ],
)
@click.version_option(package_name="velodrome")
def main() -> None:
    """Velodrome: board games by web."""
    start_logging()
