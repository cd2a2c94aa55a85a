"""Play games between bots, at tables that are never stored. A seed fixes all that happens."""

from collections.abc import Iterable
from random import Random, SystemRandom

from msgspec import Struct

from domain.catalogue import GAMES
from domain.chance import RandomChance
from domain.events import Command, Json
from domain.kit.game import LEVELS
from domain.messages import invalid, msg, not_one_of
from domain.play.bots import choose
from domain.table import commands as c
from domain.table.events import GameCreated
from domain.table.unit_of_work import UnitOfWork
from projections import history
from projections.statistics import Tally, tally_of

MOST_MOVES = 5000  # A game that lasts this long is taken never to end.


class Experiment(Struct, frozen=True):
    terms: GameCreated
    bots: tuple[str, ...]  # There is one level, or one a seat. They change seats after every game.
    seed: int

    def play(self, numbers: Iterable[int]) -> Tally:
        total = Tally()
        for number in numbers:
            game = BotGame(self, number)
            while not game.over:
                game.step()
            total += game.tally()
        return total


def experiment(terms: GameCreated, bots: str, seed: int | None) -> Experiment:
    """Check the bots' levels and make an experiment. With no seed, draw a short one."""
    levels = tuple(level.strip() for level in bots.split(","))
    if not set(levels) <= set(LEVELS):
        raise not_one_of("bots", LEVELS)
    if len(levels) not in (1, terms.seats):
        raise invalid("bots", msg("Name one level, or one for each seat."))
    return Experiment(terms, levels, SystemRandom().randrange(10**9) if seed is None else seed)


class BotGame:
    """This plays one game a move at a time, and resumes exactly from its moves so far."""

    def __init__(self, of: Experiment, number: int, moves: Iterable[Json] = (), now: int = 0):
        GAMES[of.terms.game].require_installed()
        self._name, self.moves = f"{of.seed} {number}", list[Json]()
        self._levels = [of.bots[(seat + number) % len(of.bots)] for seat in range(of.terms.seats)]
        self.uow = UnitOfWork(of.terms, now, RandomChance(Random(self._name)))
        for level in self._levels:
            self.uow.execute(c.AddBot(level))
        for move in moves:
            self._make(c.read_command(self.uow.table.rules, move, "move"))

    @property
    def over(self) -> bool:
        return self.uow.table.status != "active" or len(self.moves) >= MOST_MOVES

    def step(self) -> None:
        table, random = self.uow.table, Random(f"{self._name} {len(self.moves)}")
        seat = table.waiting_for[0]
        self._make(choose(table.play, seat, self._levels[seat], random) or c.Resign())

    def tally(self) -> Tally:
        table, mixed = self.uow.table, len(set(self._levels)) > 1
        lines = history.lines_of(None, self.uow.entries)
        return tally_of(table, lines, self._levels if mixed else ())

    def _make(self, command: Command) -> None:
        self.uow.execute(command, seat=self.uow.table.waiting_for[0])
        self.moves.append(command.as_json())
