"""A line tries other moves from a moment of a finished game. Nothing is stored."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from random import Random
from typing import Annotated

from msgspec.structs import replace

from domain.events import Json
from domain.messages import Refusal
from domain.play.analysis import Analyst, spoils
from domain.play.judging import choices
from domain.play.position import position_of
from domain.play.sight import Sight
from domain.result import Result
from domain.table.state import Table
from domain.table.variation import Played, Variation, checked, play, rolls_in
from projections import history
from projections.overview import GameOverview, overview_of
from projections.review import suppose
from projections.views import View, about, described_by
from service.features.coaching.hints import AdviceView
from service.features.games.fair_play import FairPlay
from service.features.games.presenter import GamePresenter
from service.features.games.store import Tables
from service.features.games.views import GamePosition, Plan
from service.http.viewer import Viewer
from service.runtime.clock import for_seconds
from service.runtime.semaphores import Semaphores
from service.runtime.threads import run_in_thread

THINKING_SECONDS = 0.5  # The chances get this long, and so does the best move.
_THINKING = Semaphores(1)  # Each player gets one thread, and all visitors share another.


class TriedLineView(View, frozen=True):
    version: Annotated[int, about("The line leaves the game here, at the end of a command.")]
    seat: Annotated[int | None, about("The next command is for this seat. Null at the end.")]
    position: GamePosition
    result: Result | None
    choices: list[Annotated[Json, described_by("Choice")]]
    chances: Annotated[list[float] | None, about("Each seat's chance of winning, from 0 to 1.")]
    best: AdviceView | None
    text: Annotated[list[str], about("What the last command did.")]
    plan: Plan
    rolled: Annotated[bool, about("The last command rolled dice, or drew.")]
    before_dice: Annotated[GamePosition, about("The position just before that roll.")]


@dataclass
class Lines:
    _tables: Tables
    _fair_play: FairPlay
    _show: GamePresenter

    def require_open(self, game: str) -> None:
        table = self._tables.load(game)
        if table.status != "finished":
            raise Refusal("not_finished", "The game is not over yet.")
        self._fair_play.require_original_over(game, table)

    def play(self, game: str, variation: Variation) -> Played:
        self.require_open(game)
        return run_in_thread(partial(play, self._tables.entries(game), variation))

    def checker(self, game: str) -> Callable[[Variation], Variation]:
        """Return a function that refuses an illegal variation, and tidies a legal one."""
        self.require_open(game)
        entries = self._tables.entries(game)
        return lambda variation: run_in_thread(partial(checked, entries, variation))

    def line(self, played: Played, viewer: Viewer, *, advice: bool) -> TriedLineView:
        table, shown = played.table, open_overview(played.table)
        seat, (text, plan) = shown.sight.seat, self._worded(shown, last_lines(played), viewer)
        rolled = any(rolls_in(table, step.entries) for step in played.steps[-1:])
        before_dice = table
        if rolled:
            before, cause, *_ = played.steps[-1]
            assert before
            assert cause.seat is not None
            before_dice = suppose(before, cause.seat, cause.command).table
        chances, best = self._advice(table, viewer) if advice else (None, None)
        return TriedLineView(
            *(played.start.version, seat, shown.position, table.result),
            choices=[] if seat is None else choices(table.play, seat),
            chances=chances,
            best=best,
            text=text,
            plan=plan,
            rolled=rolled,
            before_dice=position_of(before_dice.play, shown.sight),
        )

    def _advice(self, table: Table, viewer: Viewer) -> tuple[list[float], AdviceView | None]:
        if table.result:
            return spoils(table.play, table.result), None
        analyst = Analyst(Random(0), partial(for_seconds, THINKING_SECONDS))
        seat = table.waiting_for[0]
        with _THINKING[viewer.id or ""]:
            chances = run_in_thread(lambda: [round(n, 4) for n in analyst.chances(table.play)])
            best = run_in_thread(lambda: analyst.best(table.play, seat))
        if not best:
            return chances, None
        told = history.lines_of(table, suppose(table, seat, best.as_json()).entries)
        text, plan = self._worded(open_overview(table), told[:1], viewer)
        return chances, AdviceView(best.as_json(), "".join(text), plan)

    def _worded(
        self, shown: GameOverview, lines: list[history.Line], viewer: Viewer
    ) -> tuple[list[str], str]:
        """Word moves as history, and as a plan."""
        text, names = self._show.turns(shown, lines, viewer), self._show.seat_names(shown, viewer)
        plan = history.in_prospect(lines, shown, names, viewer.language)
        return [turn.text for turn in text], plan


def open_overview(table: Table) -> GameOverview:
    """Show a line's table to the seat that is to move, with no clock and nothing kept secret."""
    sight = Sight(next(iter(table.waiting_for), None), whole=True)
    return replace(overview_of(table, sight), clock=None)


def last_lines(played: Played) -> list[history.Line]:
    return history.extend([], played.steps[-1:])
