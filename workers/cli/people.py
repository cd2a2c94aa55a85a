"""Commands with which the host helps a player."""

import click

from service.wiring import Velodrome
from workers.cli import options


@click.command("reset-password")
@click.argument("name")
@options.public_url
@options.on_the_store
def reset_password(velodrome: Velodrome, name: str, public_url: str | None) -> None:
    """Print a link that sets a player's password. It works once, for an hour."""
    player = velodrome.players.find(name)
    if not player:
        raise click.ClickException(f"No player is called {name!r}.")
    click.echo((public_url or "http://127.0.0.1:8000") + velodrome.sign_ins.reset_path(player.id))
    if not public_url:
        click.echo("If players reach the server at another address, give --public-url.", err=True)


COMMANDS: list[click.Command] = [reset_password]
