"""Commands with which the host looks after the players."""

import click

from domain.moderation import Subject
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
from workers.cli import options
from workers.cli.records import printable

EVERY_MESSAGE = 1_000_000
_reason = click.option("--reason", default="", help="For the moderators' log.")


@options.store_command
@click.argument("name")
@options.public_url
def add_player(
    accounts: AccountCommands,
    sign_ins: SignInCommands,
    notes: HostNotes,
    name: str,
    public_url: str | None,
) -> None:
    """Make a player, even with sign-up closed, and print a link that sets their password."""
    player, token = accounts.sign_up(name)
    sign_ins.sign_out(player.id, token)
    click.echo(options.site(public_url, notes) + sign_ins.reset_path(player.id))


@options.store_command
@click.argument("name")
@options.public_url
def reset_password(
    players: PlayerQueries,
    sign_ins: SignInCommands,
    notes: HostNotes,
    name: str,
    public_url: str | None,
) -> None:
    """Print a link that sets a player's password. It works once, for an hour."""
    player = _called(players, name)
    if players.is_banned(player.id):
        raise click.ClickException(f"{player.name} is banned. Run `velodrome unban` first.")
    click.echo(options.site(public_url, notes) + sign_ins.reset_path(player.id))


@options.store_command
@click.argument("name")
@_reason
def ban(players: PlayerQueries, moderation: ModerationCommands, name: str, reason: str) -> None:
    """Shut a player out, and withdraw them from live games and tournaments."""
    player = _called(players, name)
    moderation.act(Warrant(None, reason), "ban", Subject(player=player.id))
    click.echo(f"Banned {player.name}.")


@options.store_command
@click.argument("name")
@_reason
def unban(players: PlayerQueries, moderation: ModerationCommands, name: str, reason: str) -> None:
    """Let a banned player sign in again."""
    player = _called(players, name)
    if not players.is_banned(player.id):
        raise click.ClickException(f"{player.name} is not banned.")
    moderation.act(Warrant(None, reason), "unban", Subject(player=player.id))
    click.echo(f"Unbanned {player.name}.")
    if not players.has_password(player.id):
        click.echo("They have no password. `velodrome reset-password` gives them a way back in.")


@options.store_command
@click.argument("name")
@options.public_url
def add_moderator(
    players: PlayerQueries,
    moderation: ModerationCommands,
    notes: HostNotes,
    name: str,
    public_url: str | None,
) -> None:
    """Make a player a moderator."""
    player = _called(players, name)
    moderation.act(Warrant(None, ""), "add_moderator", Subject(player=player.id))
    click.echo(f"{player.name} is a moderator: {options.site(public_url, notes)}/moderation")


@options.store_command
@click.argument("name")
def remove_moderator(players: PlayerQueries, moderation: ModerationCommands, name: str) -> None:
    """Make a moderator an ordinary player again, and end their invitations."""
    player = _called(players, name)
    if not players.is_moderator(player.id):
        raise click.ClickException(f"{player.name} is not a moderator.")
    moderation.act(Warrant(None, ""), "remove_moderator", Subject(player=player.id))
    click.echo(f"{player.name} is no longer a moderator.")


@options.store_command
@click.argument("tournament")
@click.argument("name")
def add_admin(
    players: PlayerQueries,
    streams: Streams,
    tournaments: TournamentCommands,
    tournament: str,
    name: str,
) -> None:
    """Make a player an admin of a tournament, as when its only one has left."""
    player = _called(players, name)
    if not streams.exists(Tournaments.stream(tournament)):
        raise click.ClickException(
            f"There is no tournament {tournament!r}. Its id ends its page's address."
        )
    t = tournaments.handle(tournament, AddAdmin(player.id))
    click.echo(printable(f"{player.name} is an admin of {t.terms.name}."))


@options.store_command
@click.argument("game")
def messages(players: PlayerQueries, streams: Streams, chats: ChatStore, game: str) -> None:
    """List a game's chat: id, time, writer and text."""
    _require_game(streams, game)
    found, _ = chats.latest(game, EVERY_MESSAGE, None)
    names = players.names(message.player for message in found.values())
    for number, message in found.items():
        writer = names.get(message.player, message.player)
        click.echo(printable(f"{number}  {to_rfc3339(message.at)}  {writer}: {message.text}"))


@options.store_command
@click.argument("game")
@click.argument("message", metavar="ID", type=int)
@_reason
def remove_message(
    streams: Streams,
    chats: ChatStore,
    moderation: ModerationCommands,
    game: str,
    message: int,
    reason: str,
) -> None:
    """Remove a message from a game's chat. `velodrome messages GAME` lists the ids."""
    _require_game(streams, game)
    if not chats.message(game, message):
        raise click.ClickException(f"That game has no message {message}.")
    moderation.act(Warrant(None, reason), "remove", Subject(game=game, message=message))
    click.echo(f"Removed message {message}.")


@options.store_command
@click.argument("game")
def delete_import(streams: Streams, games: GameCommands, game: str) -> None:
    """Delete an imported game, and the names in it."""
    _require_game(streams, game)
    games.handle(game, DeleteImport())
    click.echo(f"Deleted {game}.")


def _called(players: PlayerQueries, name: str) -> Player:
    if player := players.find(name):
        return player
    raise click.ClickException(f"No player is called {name!r}.")


def _require_game(streams: Streams, game: str) -> None:
    if not streams.exists(Tables.stream(game)):
        raise click.ClickException(f"There is no game {game!r}. Its id ends its page's address.")
