"""Everybody gets the same solo deal each day.

The solver's win is a private game, and each attempt is a fork of it from just after the deal.
Their ids are signed from the date, so whoever asks twice, or at once, arrives at the same game.
"""

from dataclasses import dataclass, replace
from datetime import UTC, datetime
from functools import partial
from random import SystemRandom
from typing import Annotated
from urllib.parse import urlencode

from msgspec import Meta

from domain.catalogue import GAMES
from domain.chance import RandomChance
from domain.log import Entry
from domain.messages import Refusal
from domain.play.sight import WHOLE
from domain.table import commands as c
from domain.table.compound import Fork
from domain.table.events import GameCreated, TakenBack
from domain.table.seating import agree_terms
from domain.table.state import Table
from domain.table.unit_of_work import UnitOfWork
from projections.review import standing_moves
from projections.views import View, about
from service.eventstore.idempotency import Caller
from service.features.coaching.store import AidStore
from service.features.games.commands import GameCommands
from service.features.games.presenter import GamePresenter
from service.features.games.queries import GameQueries
from service.features.games.store import Tables
from service.features.games.views import GameView
from service.http.viewer import Origin, Viewer
from service.runtime.clock import Now
from service.runtime.signer import Signer
from service.runtime.threads import run_in_thread

DAILY_GAMES = [name for name, rules in GAMES.items() if rules.coach.solve]
MOST_DEALS = 20
_SOLVER = c.AddBot("hard")


class SolutionView(View, frozen=True):
    used: int
    id: Annotated[str, about("The id of the solver's private game.")]
    invite: str
    replay: str


class AidsView(View, frozen=True):
    hints: int
    takebacks: int
    forks: Annotated[int, about("Forks made while the attempt was running.")]


class DailyOutcomeView(View, frozen=True):
    won: bool
    reason: Annotated[str, about("How it ended, as in the game's result.")]
    used: Annotated[int, about("The turns used, not counting the set-up.")]
    aids: AidsView
    solver: SolutionView
    share: Annotated[str, about("A link that spoils nothing.")]


class DailyView(View, frozen=True):
    game: str
    date: Annotated[str, Meta(extra_json_schema={"format": "date"})]
    attempt: GameView | None
    outcome: DailyOutcomeView | None


@dataclass(frozen=True)
class Dailies:
    _tables: Tables
    _commands: GameCommands
    _games: GameQueries
    _show: GamePresenter
    _aids: AidStore
    _signer: Signer
    _now: Now

    def start(self, name: str, caller: Caller) -> tuple[str, Table]:
        """Return the caller's one attempt at today's deal, which begins now unless it exists."""
        date, games = self._today(), self._commands
        solution, attempt = self._ids(name, date, caller.id)
        solved = self._tables.find(solution) or games.handle(solution, self._deal(name, date))
        entries = self._tables.entries(solution, 0, solved.version)
        terms, dealt = replace(solved.terms, host=caller.id), standing_moves(entries)[0].before
        fork = Fork(terms, entries, dealt.version, [c.Join(caller.id)])
        return attempt, games.handle(attempt, fork, caller)

    def daily(self, name: str, date: str | None, viewer: Viewer, origin: Origin) -> DailyView:
        """Return the viewer's attempt. Nothing of the solver's is shown until that is over."""
        date = date or self._today()
        solution, attempt = self._ids(name, date, viewer.id or "")
        if not viewer.id or not (table := self._tables.find(attempt)):
            return DailyView(name, date, None, None)
        outcome = None
        if table.result and (solved := self._tables.find(solution)):
            entries = self._tables.entries(attempt, 0, table.version)
            invite = self._games.invite(solution)
            hints, forks = (self._aids.count(table, viewer.id, kind) for kind in ("hints", "forks"))
            takebacks = sum(isinstance(each.event, TakenBack) for each in entries)
            replay = f"{origin}/games/{solution}/replay?invite={invite}"
            best = _turns_used(self._tables.entries(solution, 0, solved.version))
            outcome = DailyOutcomeView(
                won=bool(table.result.winners),
                reason=table.result.reason,
                used=_turns_used(entries),
                aids=AidsView(hints, takebacks, forks),
                solver=SolutionView(best, solution, invite, replay),
                share=f"{origin}/daily?{urlencode({'game': name})}",
            )
        return DailyView(name, date, self._show.game(attempt, table, viewer), outcome)

    def _ids(self, name: str, date: str, player: str) -> tuple[str, str]:
        """Return the ids of the solver's game and of the player's attempt."""
        sign = self._signer.sign
        return sign("daily", name, date), sign("daily attempt", name, date, player)

    def _deal(self, name: str, date: str) -> Fork:
        terms = agree_terms(name, {"mode": "solo"}, 1, visibility="private", daily=date)
        won = run_in_thread(partial(_deal_until_won, terms, self._now()))
        return Fork(terms, won, len(won), [_SOLVER])

    def _today(self) -> str:
        return datetime.fromtimestamp(self._now() // 1000, UTC).date().isoformat()


def _turns_used(entries: list[Entry]) -> int:
    """Count the turns. A move made before there is a score is set-up, and is left out."""
    before = (move.before for move in standing_moves(entries))
    return sum(None not in table.play.scores(WHOLE) for table in before)


def _deal_until_won(terms: GameCreated, now: int) -> list[Entry]:
    """Deal until the solver wins. Its line is played through the rules, to prove the win."""
    solve = GAMES[terms.game].coach.solve
    assert solve
    for _ in range(MOST_DEALS):
        uow = UnitOfWork(terms, now, RandomChance(SystemRandom()))
        uow.execute(_SOLVER)
        for command in solve(uow.table.play.state) or []:
            uow.execute(command, seat=0)
        if uow.table.result and uow.table.result.winners:
            return uow.entries
    raise Refusal("no_deal", "The solver has not won a deal yet. Try again.")
