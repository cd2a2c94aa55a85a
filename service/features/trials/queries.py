from dataclasses import dataclass
from typing import Annotated, Literal

from msgspec.structs import replace

from domain.catalogue import GAMES
from domain.events import Json
from domain.messages import not_found
from domain.timestamps import to_rfc3339
from projections.statistics import GamesReportView, report
from projections.views import Timestamp, View, about, derive
from service.features.boards.queries import BoardQueries
from service.features.trials.store import Trial, TrialStore
from service.http.viewer import Viewer


class BoardTrialView(View, frozen=True):
    id: str
    board: str
    revision: int
    game: str
    mode: str
    options: Json
    seats: int
    bots: str
    seed: int
    games: int
    created_at: Timestamp
    status: Literal["running", "done"]
    played: int
    report: Annotated[GamesReportView, about("A report on the games played so far.")]


class BoardTrialsView(View, frozen=True):
    trials: list[BoardTrialView]


@dataclass(frozen=True)
class TrialQueries:
    _store: TrialStore
    _boards: BoardQueries

    def trial(self, key: str, viewer: Viewer) -> Trial:
        """Return a trial, if the viewer ordered it or may see its board."""
        trial = self._store.find(key)
        if trial and (trial.order.by == viewer.id or self._boards.find(trial.order.board, viewer)):
            terms = self._boards.as_shown(trial.experiment.terms)
            return replace(trial, experiment=replace(trial.experiment, terms=terms))
        raise not_found()

    def of(self, player: str, board: str | None = None) -> list[BoardTrialView]:
        return [present(*each) for each in self._store.of(player, board).items()]


def present(key: str, trial: Trial) -> BoardTrialView:
    order, terms, tally = trial.order, trial.experiment.terms, trial.progress.tally
    return derive(
        BoardTrialView,
        order,
        id=key,
        game=terms.game,
        mode=terms.options["mode"],
        options=GAMES[terms.game].as_stored(terms.options),
        seats=terms.seats,
        bots=",".join(trial.experiment.bots),
        seed=trial.experiment.seed,
        created_at=to_rfc3339(order.at),
        status="done" if trial.done else "running",
        played=tally.games,
        report=report(tally, terms.seats),
    )
