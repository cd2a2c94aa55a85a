"""Something to look at: finished games, and a tournament under way. Bots make every move."""

import secrets
from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from domain.table.commands import Resign
from domain.table.seating import agree_terms
from domain.table.unit_of_work import UnitOfWork
from domain.tournament import founding
from service.eventstore.idempotency import Caller
from service.features.accounts.commands import AccountCommands
from service.features.backup.commands import Progress, Rebuilder
from service.features.games.commands import GameCommands
from service.features.tournaments.commands import TournamentCommands
from service.features.tournaments.process_manager import ProcessManager
from service.features.tournaments.registration import Registration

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


class Demonstration(NamedTuple):
    tournament: str
    password: str  # the organiser's


def stage(
    advance: Progress,
    accounts: AccountCommands,
    games: GameCommands,
    tournaments: TournamentCommands,
    registration: Registration,
    process: ProcessManager,
    rebuilder: Rebuilder,
) -> Demonstration:
    password = secrets.token_urlsafe(12)
    organiser = accounts.sign_up(ORGANISER, password)[0].id
    riders = [accounts.sign_up(f"Demo Rider {n}")[0].id for n in range(1, RIDERS + 1)]
    for rider, (game, mode, bots) in zip(riders, GAMES, strict=False):
        terms = agree_terms(game, {"mode": mode}, 1 + len(bots), host=rider)
        _play(games, games.create(Caller(rider), terms, bots)[0])
        advance(1)
    _play(games, _war_between(games, riders[-3:]))
    advance(1)
    tournament = _tournament(games, tournaments, registration, process, Caller(organiser), riders)
    rebuilder.rebuild(lambda _: None)
    advance(1)
    return Demonstration(tournament, password)


def _war_between(games: GameCommands, players: Sequence[str]) -> str:
    """With no bot seated it is rated, so both games have a leaderboard."""
    host, *guests = players
    game, _ = games.create(Caller(host), agree_terms("kanno", {}, 3, host=host), [])
    for guest in guests:
        games.join(game, Caller(guest), None)
    return game


def _tournament(
    games: GameCommands,
    tournaments: TournamentCommands,
    registration: Registration,
    process: ProcessManager,
    organiser: Caller,
    riders: Sequence[str],
) -> str:
    """It has no clock, so the second round is still running whenever somebody looks."""
    swiss = {"type": "swiss", "rounds": 3, "table_size": 4}
    founded = founding.found(organiser.id, "spokes", {}, "online", name="Demo Cup", format=swiss)
    tournament, _ = tournaments.create(organiser, founded)
    registration.enter(tournament, organiser, [{"player": rider} for rider in riders])
    for number, turns in ((1, None), (2, TURNS_INTO_ROUND_TWO)):
        tournaments.draw(tournament, organiser, number, publish=True)
        for heat in process.settle_tables(tournament).rounds[-1].heats:
            assert heat.game
            _play(games, heat.game, turns)
        process.settle_tables(tournament)
    return tournament


def _play(games: GameCommands, game: str, turns: int | None = None) -> None:
    """To the end, or for so many turns. A demo rider plays as the easy bot would."""

    def act(uow: UnitOfWork) -> None:
        played = 0
        while (table := uow.table).status == "active" and played != turns:
            seat = table.waiting_for[0]
            bot = table.rules.bots[table.bot_at(seat) or "easy"]
            uow.execute(bot(table.play, Random()) or Resign(), table.seats[seat].player, seat)
            played += 1

    games.execute(game, None, act)
