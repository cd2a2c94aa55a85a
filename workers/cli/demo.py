"""`velodrome demo` gives a newcomer something to look at."""

import secrets
import shlex
from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import dataclass
from functools import partial
from itertools import cycle
from math import inf
from pathlib import Path

import click

from domain.catalogue import BUILT_IN, GAMES
from domain.table.compound import AtVersion, Create, Sit
from domain.table.seating import agree_terms
from domain.tournament import commands as c
from domain.tournament import founding
from domain.tournament.entry import Newcomer
from service.bootstrap import bootstrap
from service.eventstore.idempotency import Caller
from service.features.accounts.commands import AccountCommands
from service.features.backup.rebuilder import Progress, Rebuilder
from service.features.backup.store import Dump
from service.features.games.commands import GameCommands, live_move
from service.features.games.store import Tables
from service.features.tournaments.commands import TournamentCommands
from service.features.tournaments.process_manager import ProcessManager
from service.settings import Settings
from service.storage.host import HostNotes
from workers.cli import options
from workers.supervisor.data_folder import DataFolder

ORGANISER = "Demo Organiser"
RIDERS = 8
FOR_THE_CUP, *OTHERS = (name for name in GAMES if name in BUILT_IN)
MODES = [(name, mode) for name in (FOR_THE_CUP, *OTHERS) for mode in GAMES[name].modes]
TURNS_INTO_ROUND_TWO = 14
STEPS = len(MODES) + len(OTHERS) + 1


@click.command()
@options.redis_url
@options.data_dir
@options.public_url
def demo(redis_url: str | None, data_dir: Path, public_url: str | None) -> None:
    """Fill an empty store with finished games and a tournament under way."""
    with nullcontext(redis_url) if redis_url else DataFolder(data_dir).visit() as url:
        velodrome = bootstrap(Settings.from_environment(redis_url=url))
        velodrome.follow_ups.seconds = inf  # There may be no worker to finish them.
        if not velodrome[Dump].is_empty():
            raise click.ClickException(
                "This store has players or games already. Give the demo a new --data-dir."
            )
        with options.progress("Playing the demo's games", STEPS) as advance:
            password = secrets.token_urlsafe(12)
            tournament = velodrome.inject(Demonstration)().stage(password, advance)
        site = options.site(public_url, velodrome[HostNotes])
    # A Redis URL may hold a password, so it isn't printed.
    store = "--redis-url URL" if redis_url else f"--data-dir {shlex.quote(str(data_dir))}"
    click.echo(
        f"The demo is ready. Start the server, unless it is running:\n\n"
        f"  velodrome serve {store}\n\n"
        f"Finished games  {site}/archive\n"
        f"Ratings         {site}/ratings\n"
        f"The tournament  {site}/tournaments/{tournament}\n\n"
        f"To run the tournament, sign in at {site}/sign-in\n\n"
        f"  Name      {ORGANISER}\n"
        f"  Password  {password}"
    )


@dataclass(frozen=True)
class Demonstration:
    accounts: AccountCommands
    games: GameCommands
    tournaments: TournamentCommands
    tables: Tables
    process: ProcessManager
    rebuilder: Rebuilder

    def stage(self, password: str, advance: Progress) -> str:
        """Fill the store, give the organiser this password, and return the tournament's id."""
        organiser = self.accounts.sign_up(ORGANISER, password)[0].id
        riders = [self.accounts.sign_up(f"Demo Rider {n}")[0].id for n in range(1, RIDERS + 1)]
        for rider, (game, mode) in zip(cycle(riders), MODES):
            terms = agree_terms(game, {"mode": mode}, None, at_least=4, host=rider)
            bots = ["easy"] * (terms.seats - 1)
            self.games.handle(made := Caller(rider).new_id(), Create(terms, bots), Caller(rider))
            self._play(made)
            advance(1)
        for game in OTHERS:
            self._play(self._rated(game, *reversed(riders)))
            advance(1)
        tournament = self._tournament(Caller(organiser), riders)
        self.rebuilder.rebuild(lambda _: None)
        advance(1)
        return tournament

    def _rated(self, name: str, host: str, *guests: str) -> str:
        """Open a game with no bot, which is rated, so that every game has a leaderboard."""
        game, terms = Caller(host).new_id(), agree_terms(name, {}, None, at_least=2, host=host)
        self.games.handle(game, Create(terms), Caller(host))
        for guest in guests[: terms.seats - 1]:
            self.games.handle(game, Sit(), Caller(guest))
        return game

    def _tournament(self, admin: Caller, riders: Sequence[str]) -> str:
        """Play into round two. With no clock, that is still running whenever somebody looks."""
        swiss = {"type": "swiss", "rounds": 3, "table_size": 4}
        founded = founding.found(admin.id, FOR_THE_CUP, {}, "online", name="Demo Cup", format=swiss)
        handle = partial(self.tournaments.handle, tournament := admin.new_id(), caller=admin)
        handle(c.Create(founded))
        handle(c.Enter([Newcomer(secrets.token_hex(5), rider, None) for rider in riders]))
        for number, turns in ((1, None), (2, TURNS_INTO_ROUND_TWO)):
            for heat in handle(c.Draw(number)).rounds[-1].heats:
                self._play(str(heat.game), turns)
            self.process.run(tournament)
        return tournament

    def _play(self, game: str, turns: int | None = None) -> None:
        """Play to the end, or for so many turns. A demo rider plays as the easy bot would."""
        table, played = self.tables.load(game), 0
        while table.status == "active" and played != turns:
            seat = table.waiting_for[0]
            move = live_move(table, seat, table.bot_at(seat) or "easy")
            as_its_player = AtVersion(table.version, [(move, table.seats[seat].player, seat)])
            table, played = self.games.handle(game, as_its_player), played + 1
