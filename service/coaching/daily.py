"""One solo deal a day for everybody.

The solver's win is a private game, and each attempt is a fork of it from just after the deal.
Their ids are sealed from the date, so whoever asks twice, or at once, arrives at the same game.
"""

from dataclasses import replace
from datetime import UTC, datetime
from random import SystemRandom
from typing import NamedTuple

from domain.catalogue import GAMES
from domain.chance import RandomChance
from domain.log import Entry
from domain.messages import Refusal
from domain.table import commands as c
from domain.table.events import GameCreated, TakenBack
from domain.table.fork import fork
from domain.table.seating import agree_terms
from domain.table.state import Table
from domain.table.unit_of_work import UnitOfWork
from projections.review import standing_moves
from service.aside import aside
from service.caller import Caller
from service.stream_names import game_stream
from service.wiring import Velodrome

DAILY_GAMES = [name for name, rules in GAMES.items() if rules.solve]
MOST_DEALS = 20
_SOLVER = c.AddBot("hard")


class Daily(NamedTuple):
    velodrome: Velodrome
    game: str
    date: str

    @property
    def solution(self) -> str:
        return self.velodrome.seal("daily", self.game, self.date)

    def attempt_of(self, player: str) -> str:
        return self.velodrome.seal("daily attempt", self.game, self.date, player)

    def find(self, game: str) -> Table | None:
        return self.velodrome.games.find(game)

    def start(self, caller: Caller) -> Table:
        """The caller's one attempt, begun now unless it is there already."""
        solved = self.find(self.solution) or self._deal()
        entries = self._entries(self.solution, solved)
        dealt = standing_moves(entries)[0].before.version
        return self.velodrome.games.open(
            self.attempt_of(caller.player),
            replace(solved.terms, host=caller.player),
            lambda uow: fork(uow, entries, dealt, [c.Join(caller.player)]),
            caller.receipt,
        )

    def used(self, game: str) -> int:
        """The turns that a finished game took. A move made before there is a score is set-up."""
        table = self.velodrome.games.tables.load(game_stream(game)).state
        moves = standing_moves(self._entries(game, table))
        return sum(table.rules.scores(move.before.play)[0] is not None for move in moves)

    def aids(self, player: str) -> dict[str, int]:
        """How much help the player's attempt had, of each kind."""
        game = self.attempt_of(player)
        table = self.velodrome.games.tables.load(game_stream(game)).state
        takebacks = sum(isinstance(each.event, TakenBack) for each in self._entries(game, table))
        noted = {
            kind: self.velodrome.aids.count(table, player, kind) for kind in ("hints", "forks")
        }
        return noted | {"takebacks": takebacks}

    def _deal(self) -> Table:
        terms = agree_terms(self.game, {"mode": "solo"}, 1, visibility="private", daily=self.date)
        now = self.velodrome.now()
        won = aside(lambda: _deal_until_won(terms, now))
        return self.velodrome.games.open(
            self.solution, terms, lambda uow: fork(uow, won, len(won), [_SOLVER])
        )

    def _entries(self, game: str, table: Table) -> list[Entry]:
        return self.velodrome.reading.events(game, 0, table.version)


def today(velodrome: Velodrome) -> str:
    return datetime.fromtimestamp(velodrome.now() // 1000, UTC).date().isoformat()


def _deal_until_won(terms: GameCreated, now: int) -> list[Entry]:
    """The solver's line is played through the rules, so the win doesn't rest on its word."""
    solve = GAMES[terms.game].solve
    assert solve
    for _ in range(MOST_DEALS):
        uow = UnitOfWork(terms, now, RandomChance(SystemRandom()))
        uow.execute(_SOLVER)
        for command in solve(uow.table.play) or []:
            uow.execute(command, seat=0)
        if uow.table.result and uow.table.result.winners:
            return uow.entries
    raise Refusal("no_deal", "The solver has not won a deal yet. Try again.")
