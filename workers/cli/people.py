"""The host looks after the players with these commands."""

import click

from domain.moderation import Action, Subject
from domain.table.compound import DeleteImport
from domain.timestamps import to_rfc3339
from domain.tournament.commands import AddAdmin
from service.eventstore.streams import Streams
from service.features.accounts.commands import AccountCommands
from service.features.accounts.queries import PlayerQueries
from service.features.accounts.sign_ins import SignInCommands
from service.features.chat.store import ChatStore
from service.features.games.commands import GameCommands
from service.features.games.store import Tables
from service.features.moderation.commands import ModerationCommands, Warrant
from service.features.tournaments.commands import TournamentCommands
from service.features.tournaments.store import Tournaments
from service.http.viewer import Player
from service.storage.host import HostNotes
from service.velodrome import Velodrome
from workers.cli import options
from workers.cli.records import printable

EVERY_MESSAGE = 1_000_000
_reason = click.option("--reason", default="", help="For the moderators' log.")


@options.store_command
@click.argument("name")
@options.public_url
def add_player(velodrome: Velodrome, name: str, public_url: str | None) -> None:
    """Make a player, even with sign-up closed, and print a link that sets their password."""
    player, token = velodrome[AccountCommands].sign_up(name)
    velodrome[SignInCommands].sign_out(player.id, token)
    _print_reset_link(velodrome, player, public_url)


@options.store_command
@click.argument("name")
@options.public_url
def reset_password(velodrome: Velodrome, name: str, public_url: str | None) -> None:
    """Print a link that sets a player's password. It works once, for an hour."""
    player = _called(velodrome, name)
    if velodrome[PlayerQueries].is_banned(player.id):
        raise click.ClickException(f"{player.name} is banned. Run `velodrome unban` first.")
    _print_reset_link(velodrome, player, public_url)


@options.store_command
@click.argument("name")
@_reason
def ban(velodrome: Velodrome, name: str, reason: str) -> None:
    """Shut a player out, and withdraw them from live games and tournaments."""
    player = _called(velodrome, name)
    _act(velodrome, "ban", Subject(player=player.id), reason)
    click.echo(f"Banned {player.name}.")


@options.store_command
@click.argument("name")
@_reason
def unban(velodrome: Velodrome, name: str, reason: str) -> None:
    """Let a banned player sign in again."""
    player = _called(velodrome, name)
    if not velodrome[PlayerQueries].is_banned(player.id):
        raise click.ClickException(f"{player.name} is not banned.")
    _act(velodrome, "unban", Subject(player=player.id), reason)
    click.echo(f"Unbanned {player.name}.")
    if not velodrome[PlayerQueries].has_password(player.id):
        click.echo("They have no password. `velodrome reset-password` gives them a way back in.")


@options.store_command
@click.argument("name")
@options.public_url
def add_moderator(velodrome: Velodrome, name: str, public_url: str | None) -> None:
    """Make a player a moderator."""
    player = _called(velodrome, name)
    _act(velodrome, "add_moderator", Subject(player=player.id))
    site = options.site(public_url, velodrome[HostNotes])
    click.echo(f"{player.name} is a moderator: {site}/moderation")


@options.store_command
@click.argument("name")
def remove_moderator(velodrome: Velodrome, name: str) -> None:
    """Make a moderator an ordinary player again, and end their invitations."""
    player = _called(velodrome, name)
    if not velodrome[PlayerQueries].is_moderator(player.id):
        raise click.ClickException(f"{player.name} is not a moderator.")
    _act(velodrome, "remove_moderator", Subject(player=player.id))
    click.echo(f"{player.name} is no longer a moderator.")


@options.store_command
@click.argument("tournament")
@click.argument("name")
def add_admin(velodrome: Velodrome, tournament: str, name: str) -> None:
    """Make a player an admin of a tournament, as when its only one has left."""
    player = _called(velodrome, name)
    _require(velodrome, Tournaments.kind, tournament)
    t = velodrome[TournamentCommands].handle(tournament, AddAdmin(player.id))
    click.echo(printable(f"{player.name} is an admin of {t.terms.name}."))


@options.store_command
@click.argument("game")
def messages(velodrome: Velodrome, game: str) -> None:
    """List a game's chat: id, time, writer and text."""
    _require(velodrome, Tables.kind, game)
    found, _ = velodrome[ChatStore].latest(game, EVERY_MESSAGE, None)
    names = velodrome[PlayerQueries].names(message.player for message in found.values())
    for number, message in found.items():
        writer = names.get(message.player, message.player)
        click.echo(printable(f"{number}  {to_rfc3339(message.at)}  {writer}: {message.text}"))


@options.store_command
@click.argument("game")
@click.argument("message", metavar="ID", type=int)
@_reason
def remove_message(velodrome: Velodrome, game: str, message: int, reason: str) -> None:
    """Remove a message from a game's chat. `velodrome messages GAME` lists the ids."""
    _require(velodrome, Tables.kind, game)
    if not velodrome[ChatStore].message(game, message):
        raise click.ClickException(f"That game has no message {message}.")
    _act(velodrome, "remove", Subject(game=game, message=message), reason)
    click.echo(f"Removed message {message}.")


@options.store_command
@click.argument("game")
def delete_import(velodrome: Velodrome, game: str) -> None:
    """Delete an imported game, and the names in it."""
    _require(velodrome, Tables.kind, game)
    velodrome[GameCommands].handle(game, DeleteImport())
    click.echo(f"Deleted {game}.")


def _called(velodrome: Velodrome, name: str) -> Player:
    if player := velodrome[PlayerQueries].find(name):
        return player
    raise click.ClickException(f"No player is called {name!r}.")


def _require(velodrome: Velodrome, kind: str, id: str) -> None:
    if not velodrome[Streams].exists(f"{kind}:{id}"):
        raise click.ClickException(f"There is no {kind} {id!r}. Its id ends its page's address.")


def _act(velodrome: Velodrome, action: Action, subject: Subject, reason: str = "") -> None:
    velodrome[ModerationCommands].act(Warrant(None, reason), action, subject)


def _print_reset_link(velodrome: Velodrome, player: Player, public_url: str | None) -> None:
    site = options.site(public_url, velodrome[HostNotes])
    click.echo(site + velodrome[SignInCommands].reset_path(player.id))
