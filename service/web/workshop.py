"""The workshop's pages show boards, their editor, trials, and reports over real games."""

from typing import Annotated

from flask import abort, render_template, request

from domain.catalogue import GAMES
from domain.events import Json
from domain.schemas import Length
from projections.pictures import draw_empty
from service.features.boards.api import BoardsQuery, may_see_board
from service.features.boards.queries import WORKSHOPS, BoardQueries
from service.features.boards.views import BoardView
from service.features.statistics.api import REPORTS, StatisticsQuery, of_a_game
from service.features.statistics.queries import Statistics
from service.features.trials.api import may_see_trial
from service.features.trials.queries import TrialQueries, present
from service.features.trials.store import Trial
from service.http.requests import Query
from service.http.routes import Routes, anyone
from service.http.viewer import Viewer

pages = Routes(prefix="")
OFFERED = 20  # A list shows this many public boards.


class ComparisonQuery(Query):
    against: Annotated[str, Length(0, 64)] = ""


def offered_boards(boards: BoardQueries, viewer: Viewer, game: str | None) -> list[Json]:
    """Return the boards for a form's list. One that the address names is among them, and chosen."""
    listed = {each.id: each for each in boards.page(viewer, game, OFFERED).boards}
    named = request.args.get("board", "")
    listed |= {each.id: each for each in boards.summaries([named], viewer) if named}
    return [{"board": each, "chosen": each.id == named} for each in listed.values()]


@pages.get("/workshop", access=anyone)
def workshop_page(boards: BoardQueries, viewer: Viewer, query: BoardsQuery) -> str:
    page = boards.page(viewer, query.game, OFFERED, query.cursor)
    return render_template("workshop/workshop.html", page=page, workshops=WORKSHOPS)


@pages.get("/workshop/new/<game>", access=anyone)
def new_board_page(game: str) -> str:
    rules = GAMES[game] if game in WORKSHOPS else abort(404)
    return render_template("workshop/editor.html", rules=rules, board=None, own=False)


@pages.get("/boards/<board>/edit", access=may_see_board)
def board_editor_page(viewer: Viewer, found: BoardView) -> str:
    """Anybody but its owner works on a copy."""
    own = bool(found.owner and found.owner.id == viewer.id)
    return render_template("workshop/editor.html", rules=GAMES[found.game], board=found, own=own)


@pages.get("/boards/<board>", access=may_see_board)
def board_page(trials: TrialQueries, viewer: Viewer, found: BoardView) -> str:
    rules = GAMES[found.game]
    return render_template(
        "workshop/board.html",
        board=found,
        rules=rules,
        own=bool(found.owner and found.owner.id == viewer.id),
        picture=draw_empty(found.game, found.data, {}, viewer.language),
        trials=trials.of(viewer.id, found.id) if viewer.id else [],
    )


@pages.get("/trials/<trial>", access=may_see_trial)
def trial_page(
    trials: TrialQueries,
    boards: BoardQueries,
    viewer: Viewer,
    trial: str,
    found: Trial,
    query: ComparisonQuery,
) -> str:
    shown, game = {trial: found}, found.experiment.terms.game
    if against := query.against:
        shown[against] = trials.trial(against, viewer)
    if any(each.experiment.terms.game != game for each in shown.values()):
        abort(404)
    mine = trials.of(viewer.id) if viewer.id else []
    others = [each for each in mine if each.game == game and each.id != trial]
    ids = {*(each.board for each in others), *(each.order.board for each in shown.values())}
    return render_template(
        "workshop/trial.html",
        rules=GAMES[game],
        trials=[present(*each) for each in shown.items()],
        others=others,
        titles={each.id: each.name for each in boards.summaries([*ids], viewer)},
        mine=found.order.by == viewer.id,
    )


@pages.get("/stats/<game>", access=of_a_game, limits=REPORTS)
def statistics_page(
    statistics: Statistics, boards: BoardQueries, viewer: Viewer, game: str, query: StatisticsQuery
) -> str:
    report = statistics.report(game, query.board, query.mode, query.seats, query.apart(game))
    board = boards.find(query.board, viewer) if query.board and report.heat else None
    heat = None
    if board and board.game == game:
        heat = draw_empty(game, board.data, report.heat, viewer.language)
    return render_template(
        "workshop/statistics.html",
        rules=GAMES[game],
        report=report,
        heat=heat,
        query=query,
        boards=offered_boards(boards, viewer, game),
    )
