"""This is the command line's entry point."""

import os
from dataclasses import fields
from difflib import get_close_matches
from typing import Any

import click

from domain.messages import Refusal
from projections.language import localize
from service.runtime.logs import start_logging
from service.settings import PREFIX, CannotStart, Settings
from service.storage.connection import STORAGE_ERRORS
from workers.cli import calibrating, demo, designing, people, records, running, status, upkeep


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except CannotStart as error:
            raise click.ClickException(str(error)) from None
        except Refusal as refusal:
            raise click.ClickException(localize(refusal.reason, "en")) from None
        except STORAGE_ERRORS as error:
            raise click.ClickException(f"Redis failed: {error}") from None


@click.group(
    cls=_Commands,
    commands=[
        *(running.serve, running.web, running.worker, status.status, demo.demo, records.replay),
        *(upkeep.rebuild, upkeep.verify, upkeep.backup, upkeep.restore),
        *(people.add_player, people.reset_password, people.ban, people.unban, people.add_admin),
        *(people.messages, people.remove_message, people.delete_import),
        *(people.add_moderator, people.remove_moderator),
        *(designing.simulate, designing.check_game, calibrating.calibrate),
    ],
)
@click.version_option(package_name="velodrome")
def main() -> None:
    """Velodrome: board games by web."""
    start_logging()
    _warn_of_unknown_variables()


def _warn_of_unknown_variables() -> None:
    """Warn of each unknown variable, so that a misspelt one is not silently ignored."""
    known = {PREFIX + setting.name.upper() for setting in fields(Settings)}
    known |= {str(flag.envvar) for command in main.commands.values() for flag in command.params}
    for name in sorted(os.environ.keys() - known):
        if name.startswith(PREFIX):
            near = "".join(f" Did you mean {n}?" for n in get_close_matches(name, known, 1, 0.85))
            click.echo(f"Warning: there is no setting {name}.{near}", err=True)
