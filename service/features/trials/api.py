from flask import Response

from domain.catalogue import GAMES
from domain.messages import Refusal
from projections.pictures import draw_empty
from service.features.boards.api import PICTURES
from service.features.boards.queries import BoardQueries
from service.features.games.presenter import GamePresenter
from service.features.games.views import GameView
from service.features.trials.commands import NewBoardTrialRequest, TrialCommands
from service.features.trials.queries import BoardTrialsView, BoardTrialView, TrialQueries, present
from service.features.trials.store import Trial, TrialStore
from service.http import scopes
from service.http.limits import DAY, Rate, RateLimiter
from service.http.routes import SVG, Routes, signed_in
from service.http.viewer import Me, Player, Viewer

routes = Routes("trials", "Bots playing a board many times", scopes.PLAY)
ONE = "/trials/<trial>"
TRIALS_A_DAY = Rate("trials", DAY, player=50, shared=True)
SAMPLES = Rate("samples", DAY, player=200, shared=True)


def may_see_trial(trials: TrialQueries, viewer: Viewer, trial: str) -> Trial:
    """Whoever ordered it, or may see its board."""
    found = trials.trial(trial, viewer)
    GAMES[found.experiment.terms.game].require_installed()
    return found


def player_who_may_see(trials: TrialQueries, me: Player, viewer: Viewer, trial: str) -> Trial:
    """A player who ordered it, or may see its board."""
    return trials.trial(trial, viewer)


def orderer(trials: TrialQueries, me: Player, viewer: Viewer, trial: str) -> None:
    """Whoever ordered it."""
    if trials.trial(trial, viewer).order.by != me.id:
        raise Refusal("not_an_admin", "Only whoever ordered a trial can delete it.")


@routes.post("/boards/<board>/trials", access=signed_in, status=202)
def order_trial(
    commands: TrialCommands,
    boards: BoardQueries,
    limiter: RateLimiter,
    me: Me,
    board: str,
    body: NewBoardTrialRequest,
) -> BoardTrialView:
    """Have bots play a board that I may see."""
    with limiter.quota(TRIALS_A_DAY, me.id):
        return present(*commands.order(me, boards.board(board, me, body.revision), body))


@routes.get("/me/trials", access=signed_in)
def list_my_trials(trials: TrialQueries, me: Player) -> BoardTrialsView:
    """List my latest trials, newest first."""
    return BoardTrialsView(trials.of(me.id))


@routes.get(ONE, access=may_see_trial)
def show_trial(trial: str, found: Trial) -> BoardTrialView:
    """Show a trial's progress, and its report so far."""
    return present(trial, found)


@routes.get(f"{ONE}/heat.svg", access=may_see_trial, limits=PICTURES, answers={200: SVG})
def draw_trial_heat(viewer: Viewer, found: Trial) -> Response:
    """Draw a heat map of where bikes stopped, or where battles were fought."""
    terms, spots = found.experiment.terms, found.progress.tally.spots
    return Response(draw_empty(terms.game, terms.terrain, spots, viewer.language), mimetype=SVG)


@routes.post(f"{ONE}/sample", access=player_who_may_see, limits=(SAMPLES,), status=201)
def keep_trial_sample(
    commands: TrialCommands, show: GamePresenter, me: Me, trial: str, found: Trial
) -> GameView:
    """Keep a trial's first game among my imported games, to replay or fork."""
    return show.game(*commands.keep_sample(me, trial, found), me)


@routes.delete(ONE, access=orderer)
def delete_trial(store: TrialStore, me: Player, trial: str) -> None:
    """Stop a trial, and forget it."""
    store.remove(trial, me.id)
