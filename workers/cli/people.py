"""Commands with which the host looks after the players."""

import click

from domain.words import Refusal
from projections.language import speak
from projections.timestamps import written
from service.accounts import bans
from service.accounts.players import Player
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
    try:
        player, token = velodrome.players.sign_up(name)
    except Refusal as refusal:
        raise click.ClickException(speak(refusal.reason, "en")) from None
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
    bans.unban(velodrome, player.id)
    click.echo(f"Unbanned {player.name}.")
    if not velodrome.sign_ins.has_password(player.id):
        click.echo("They have no password. `velodrome reset-password` gives them a way back in.")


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
        click.echo(printable(f"{number}  {written(message.at)}  {writer}: {message.text}"))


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


def _called(velodrome: Velodrome, name: str) -> Player:
    if player := velodrome.players.find(name):
        return player
    raise click.ClickException(f"No player is called {name!r}.")


def _require_game(velodrome: Velodrome, game: str) -> None:
    if not velodrome.games.find(game):
        raise click.ClickException(f"There is no game {game!r}. Its id ends its page's address.")


def _print_link(velodrome: Velodrome, player: Player, public_url: str | None) -> None:
    click.echo((public_url or "http://127.0.0.1:8000") + velodrome.sign_ins.reset_path(player.id))
    if not public_url:
        click.echo("If players reach the server at another address, give --public-url.", err=True)


COMMANDS: list[click.Command] = [add_player, reset_password, ban, unban, messages, remove_message]
