"""These commands order a trial, play it a slice at a time, and keep its sample game."""

from dataclasses import dataclass, replace
from functools import partial
from time import monotonic
from typing import Annotated

from domain.kit.workshop import OwnBoard
from domain.messages import Refusal, invalid, msg
from domain.schemas import Between, Length
from domain.table.compound import Import
from domain.table.seating import agree_terms
from domain.table.state import Table
from projections.simulation import BotGame, experiment
from projections.views import about
from service.eventstore.idempotency import Caller
from service.eventstore.outbox import Done
from service.features.boards.views import BoardView
from service.features.games.commands import GameCommands
from service.features.games.requests import Seats
from service.features.games.store import Tables
from service.features.trials.store import Order, Progress, Trial, TrialStore
from service.http.requests import Request, Revision
from service.runtime.clock import Now
from service.runtime.signer import Signer
from service.runtime.threads import run_in_thread

MOST_GAMES, MOST_THINKING_GAMES = 5000, 1000
MOST_RUNNING, MOST_KEPT = 3, 30
SECONDS_AT_ONCE = 2  # Trials take turns.


class NewBoardTrialRequest(Request):
    seats: Seats = None
    mode: str | None = None
    games: Annotated[int, Between(1, MOST_GAMES)] = 200
    bots: Annotated[str, Length(1, 100), about("One level, or one a seat: hard,easy.")] = "easy"
    seed: Annotated[int | None, Between(0, 2**53), about("A new one, by default.")] = None
    revision: Annotated[Revision, about("The latest, by default.")] = None


@dataclass(frozen=True)
class TrialCommands:
    _store: TrialStore
    _games: GameCommands
    _tables: Tables
    _signer: Signer
    _now: Now

    def order(
        self, caller: Caller, board: BoardView, asked: NewBoardTrialRequest
    ) -> tuple[str, Trial]:
        if repeat := self._store.find(key := caller.new_id()):
            return key, repeat
        own = OwnBoard(board.id, board.revision, board.data, True) if board.owner else None
        options = {"board": board.id} | ({"mode": asked.mode} if asked.mode else {})
        terms = agree_terms(board.game, options, asked.seats, 1 + asked.bots.count(","), own)
        # The sample is stored as an imported game, which is in no list but its player's.
        terms = replace(terms, imported="verified", visibility="private", rated=False)
        order = Order(board.id, board.revision, asked.games, caller.id, self._now())
        trial = Trial(order, experiment(terms, asked.bots, asked.seed))
        if set(trial.experiment.bots) != {"easy"} and order.games > MOST_THINKING_GAMES:
            raise invalid("games", msg("Give {most} or less.", most=MOST_THINKING_GAMES))
        self._make_room(caller.id)
        self._store.add(key, trial)
        return key, trial

    def advance(self, key: str, seconds: float = SECONDS_AT_ONCE) -> Done:
        trial, until = self._store.find(key), monotonic() + seconds
        if not trial or trial.done:
            return Done(0)
        tally, sample = trial.progress.tally, trial.progress.sample
        game = BotGame(trial.experiment, tally.games, trial.progress.moves)
        while tally.games < trial.order.games:
            game.step()
            if game.over:
                tally, sample = tally + game.tally(), sample or tuple(game.moves)
                game = BotGame(trial.experiment, tally.games)
            if monotonic() > until:
                break
        self._store.advance(key, trial.progress, Progress(tally, tuple(game.moves), sample))
        return Done(0, self._now())

    def keep_sample(self, caller: Caller, key: str, trial: Trial) -> tuple[str, Table]:
        """Import the trial's first game. Asking again gives the same game, until it is deleted."""
        if not (moves := trial.progress.sample):
            raise Refusal("not_finished", "No game of this trial has been played yet.")
        game = self._signer.sign("sample", key, caller.id)
        if (kept := self._tables.find(game)) and not kept.deleted:
            return game, kept
        game = caller.new_id() if kept else game
        played = run_in_thread(partial(BotGame, trial.experiment, 0, moves, self._now()))
        return game, self._games.handle(game, Import(played.uow.entries), caller)

    def _make_room(self, player: str) -> None:
        mine = self._store.of(player)
        if sum(not trial.done for trial in mine.values()) >= MOST_RUNNING:
            raise Refusal(
                "too_many_trials",
                "You have {most} trials running. Wait for one, or delete it.",
                most=MOST_RUNNING,
            )
        finished = [key for key, trial in mine.items() if trial.done]
        for key in finished[MOST_KEPT - MOST_RUNNING :]:
            self._store.remove(key, player)
