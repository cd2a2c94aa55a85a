"""The command that gives a newcomer something to look at."""

import secrets
import shlex
from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import dataclass
from pathlib import Path
from random import Random

import click

from domain.table.commands import Resign
from domain.table.seating import agree_terms
from domain.table.unit_of_work import UnitOfWork
from domain.tournament import founding
from service.bootstrap import Velodrome
from service.eventstore.idempotency import Caller
from service.features.accounts.commands import AccountCommands
from service.features.accounts.store import NAMES
from service.features.backup.commands import Progress, Rebuilder
from service.features.clocks.store import OUTAGES
from service.features.games.commands import GameCommands
from service.features.tournaments.commands import TournamentCommands
from service.features.tournaments.process_manager import ProcessManager
from service.features.tournaments.registration import Registration
from service.settings import Settings
from workers.cli import options
from workers.supervisor.data_folder import DataFolder

ORGANISER = "Demo Organiser"
RIDERS = 8
# The game, the mode, and the bots that join one demo rider.
GAMES: tuple[tuple[str, str, list[str]], ...] = (
    ("spokes", "standard", ["easy", "medium", "easy"]),
    ("spokes", "teams", ["easy"] * 3),
    ("spokes", "two_bikes", ["easy"]),
    ("spokes", "solo", []),
    ("kanno", "standard", ["easy"] * 2),
)
TURNS_INTO_ROUND_TWO = 14
STEPS = len(GAMES) + 2  # then a rated war, and the tournament


@click.command()
@options.redis_url
@options.data_dir
@options.public_url
def demo(redis_url: str | None, data_dir: Path, public_url: str | None) -> None:
    """Fill an empty store with finished games and a tournament under way."""
    with nullcontext(redis_url) if redis_url else DataFolder(data_dir).visit() as url:
        velodrome = Velodrome(Settings.from_environment(redis_url=url))
        # A server may note an outage by merely starting, which doesn't count.
        if velodrome.streams.any_but(OUTAGES) or velodrome.hashes.read(NAMES):
            raise click.ClickException(
                "This store has players or games already. Give the demo a new --data-dir."
            )
        with options.progress("Playing the demo's games", STEPS) as advance:
            password = secrets.token_urlsafe(12)
            tournament = velodrome.inject(Demonstration)().stage(password, advance)
        site = options.site(public_url, velodrome.notes)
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
    registration: Registration
    process: ProcessManager
    rebuilder: Rebuilder

    def stage(self, password: str, advance: Progress) -> str:
        """The password is for the organiser. Returns the tournament's id."""
        organiser = self.accounts.sign_up(ORGANISER, password)[0].id
        riders = [self.accounts.sign_up(f"Demo Rider {n}")[0].id for n in range(1, RIDERS + 1)]
        for rider, (game, mode, bots) in zip(riders, GAMES, strict=False):
            terms = agree_terms(game, {"mode": mode}, 1 + len(bots), host=rider)
            self._play(self.games.create(Caller(rider), terms, bots)[0])
            advance(1)
        self._play(self._war_between(*riders[-3:]))
        advance(1)
        tournament = self._tournament(Caller(organiser), riders)
        self.rebuilder.rebuild(lambda _: None)
        advance(1)
        return tournament

    def _war_between(self, host: str, *guests: str) -> str:
        """With no bot seated it is rated, so both games have a leaderboard."""
        game, _ = self.games.create(Caller(host), agree_terms("kanno", {}, 3, host=host), [])
        for guest in guests:
            self.games.join(game, Caller(guest), None)
        return game

    def _tournament(self, admin: Caller, riders: Sequence[str]) -> str:
        """It has no clock, so the second round is still running whenever somebody looks."""
        swiss = {"type": "swiss", "rounds": 3, "table_size": 4}
        founded = founding.found(admin.id, "spokes", {}, "online", name="Demo Cup", format=swiss)
        tournament, _ = self.tournaments.create(admin, founded)
        self.registration.enter(tournament, admin, [{"player": rider} for rider in riders])
        for number, turns in ((1, None), (2, TURNS_INTO_ROUND_TWO)):
            self.tournaments.draw(tournament, admin, number, publish=True)
            for heat in self.process.settle_tables(tournament).rounds[-1].heats:
                assert heat.game
                self._play(heat.game, turns)
            self.process.settle_tables(tournament)
        return tournament

    def _play(self, game: str, turns: int | None = None) -> None:
        """To the end, or for so many turns. A demo rider plays as the easy bot would."""

        def act(uow: UnitOfWork) -> None:
            played = 0
            while (table := uow.table).status == "active" and played != turns:
                seat = table.waiting_for[0]
                bot = table.rules.bots[table.bot_at(seat) or "easy"]
                uow.execute(bot(table.play, Random()) or Resign(), table.seats[seat].player, seat)
                played += 1

        self.games.execute(game, None, act)
