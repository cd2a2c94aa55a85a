"""Something to look at: finished games, and a tournament under way. Bots make every move."""

import secrets
from collections.abc import Callable, Sequence
from random import Random
from typing import NamedTuple

from domain.table.commands import Resign
from domain.table.seating import agree_terms
from domain.table.unit_of_work import UnitOfWork
from domain.tournament import founding
from service.caller import Caller
from service.wiring import Velodrome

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


def stage(velodrome: Velodrome, advance: Callable[[int], None]) -> Demonstration:
    password = secrets.token_urlsafe(12)
    organiser = velodrome.players.sign_up(ORGANISER, password)[0].id
    riders = [velodrome.players.sign_up(f"Demo Rider {n}")[0].id for n in range(1, RIDERS + 1)]
    for rider, (game, mode, bots) in zip(riders, GAMES, strict=False):
        terms = agree_terms(game, {"mode": mode}, 1 + len(bots), host=rider)
        _play(velodrome, velodrome.games.create(Caller(rider), terms, bots)[0])
        advance(1)
    _play(velodrome, _war_between(velodrome, riders[-3:]))
    advance(1)
    tournament = _tournament(velodrome, Caller(organiser), riders)
    velodrome.projector.rebuild(lambda _: None)
    advance(1)
    return Demonstration(tournament, password)


def _war_between(velodrome: Velodrome, players: Sequence[str]) -> str:
    """With no bot seated it is rated, so both games have a leaderboard."""
    host, *guests = players
    game, _ = velodrome.games.create(Caller(host), agree_terms("kanno", {}, 3, host=host), [])
    for guest in guests:
        velodrome.games.join(game, Caller(guest), None)
    return game


def _tournament(velodrome: Velodrome, organiser: Caller, riders: Sequence[str]) -> str:
    """It has no clock, so the second round is still running whenever somebody looks."""
    swiss = {"type": "swiss", "rounds": 3, "table_size": 4}
    founded = founding.found(
        organiser.player, "spokes", {}, "online", name="Demo Cup", format=swiss
    )
    tournament, _ = velodrome.desk.create(organiser, founded)
    velodrome.desk.enter(tournament, organiser, [{"player": rider} for rider in riders])
    for number, turns in ((1, None), (2, TURNS_INTO_ROUND_TWO)):
        velodrome.desk.draw(tournament, organiser, number, publish=True)
        for heat in velodrome.flow.settle_tables(tournament).rounds[-1].heats:
            assert heat.game
            _play(velodrome, heat.game, turns)
        velodrome.flow.settle_tables(tournament)
    return tournament


def _play(velodrome: Velodrome, game: str, turns: int | None = None) -> None:
    """To the end, or for so many turns. A demo rider plays as the easy bot would."""

    def act(uow: UnitOfWork) -> None:
        played = 0
        while (table := uow.table).status == "active" and played != turns:
            seat = table.waiting_for[0]
            bot = table.rules.bots[table.bot_at(seat) or "easy"]
            uow.execute(bot(table.play, Random()) or Resign(), table.seats[seat].player, seat)
            played += 1

    velodrome.games.sit(game, None, act)
