"""Commands with which the host looks after the players."""

from functools import partial

import click

from domain.timestamps import to_rfc3339
from domain.tournament import founding
from service.accounts import bans
from service.accounts.players import Player
from service.stream_names import tournament_stream
from service.wiring import Velodrome
from workers.cli import options
from workers.cli.records import printable

EVERY_MESSAGE = 1_000_000


@click.command("add-player")
@click.argument("name")
@options.public_url
@options.on_the_store
def add_player(velodrome: Velodrome, name: str, public_url: str | None) -> None:
    """Make a player, even with sign-up closed, and print a link that sets their password."""
    player, token = velodrome.players.sign_up(name)
    velodrome.sign_ins.sign_out(player.id, token)
    _print_link(velodrome, player, public_url)


@click.command("reset-password")
@click.argument("name")
@options.public_url
@options.on_the_store
def reset_password(velodrome: Velodrome, name: str, public_url: str | None) -> None:
    """Print a link that sets a player's password. It works once, for an hour."""
    player = _called(velodrome, name)
    if velodrome.players.is_banned(player.id):
        raise click.ClickException(f"{player.name} is banned. Run `velodrome unban` first.")
    _print_link(velodrome, player, public_url)


@click.command()
@click.argument("name")
@options.on_the_store
def ban(velodrome: Velodrome, name: str) -> None:
    """Shut a player out, and withdraw them from live games and tournaments."""
    player = _called(velodrome, name)
    bans.ban(velodrome, player.id)
    click.echo(f"Banned {player.name}.")


@click.command()
@click.argument("name")
@options.on_the_store
def unban(velodrome: Velodrome, name: str) -> None:
    """Let a banned player sign in again."""
    player = _called(velodrome, name)
    if not velodrome.players.is_banned(player.id):
        raise click.ClickException(f"{player.name} is not banned.")
    velodrome.players.unban(player.id)
    click.echo(f"Unbanned {player.name}.")
    if not velodrome.sign_ins.has_password(player.id):
        click.echo("They have no password. `velodrome reset-password` gives them a way back in.")


@click.command("add-admin")
@click.argument("tournament")
@click.argument("name")
@options.on_the_store
def add_admin(velodrome: Velodrome, tournament: str, name: str) -> None:
    """Make a player an admin of a tournament, as when its only one has left."""
    player = _called(velodrome, name)
    if not velodrome.projector.read([tournament_stream(tournament)], "overview")[0]:
        raise click.ClickException(
            f"There is no tournament {tournament!r}. Its id ends its page's address."
        )
    appoint = partial(founding.add_admin, player=player.id)
    t = velodrome.desk.execute(tournament, None, "add_admin", appoint)
    click.echo(printable(f"{player.name} is an admin of {t.terms.name}."))


@click.command()
@click.argument("game")
@options.on_the_store
def messages(velodrome: Velodrome, game: str) -> None:
    """List a game's chat: id, time, writer and text."""
    _require_game(velodrome, game)
    found, _ = velodrome.chat.latest(game, EVERY_MESSAGE, None)
    names = velodrome.players.names(message.player for message in found.values())
    for number, message in found.items():
        writer = names.get(message.player, message.player)
        click.echo(printable(f"{number}  {to_rfc3339(message.at)}  {writer}: {message.text}"))


@click.command("remove-message")
@click.argument("game")
@click.argument("message", metavar="ID", type=int)
@options.on_the_store
def remove_message(velodrome: Velodrome, game: str, message: int) -> None:
    """Remove a message from a game's chat. `velodrome messages GAME` lists the ids."""
    _require_game(velodrome, game)
    if not velodrome.chat.remove(game, message):
        raise click.ClickException(f"That game has no message {message}.")
    click.echo(f"Removed message {message}.")


@click.command("delete-import")
@click.argument("game")
@options.on_the_store
def delete_import(velodrome: Velodrome, game: str) -> None:
    """Delete an imported game, and the names in it."""
    _require_game(velodrome, game)
    velodrome.records.delete(game, None)
    click.echo(f"Deleted {game}.")


def _called(velodrome: Velodrome, name: str) -> Player:
    if player := velodrome.players.find(name):
        return player
    raise click.ClickException(f"No player is called {name!r}.")


def _require_game(velodrome: Velodrome, game: str) -> None:
    if not velodrome.games.find(game):
        raise click.ClickException(f"There is no game {game!r}. Its id ends its page's address.")


def _print_link(velodrome: Velodrome, player: Player, public_url: str | None) -> None:
    click.echo(options.site(public_url) + velodrome.sign_ins.reset_path(player.id))


COMMANDS: list[click.Command] = [
    add_player,
    reset_password,
    ban,
    unban,
    add_admin,
    messages,
    remove_message,
    delete_import,
]
