from typing import Annotated

from flask import Response

from domain.messages import not_found
from projections.chart import draw_chart
from projections.preview import card
from projections.timeline import ChartPoint
from projections.views import View, about
from service.features.games.access import Seen
from service.features.games.presenter import GamePresenter
from service.features.games.queries import GameQueries
from service.features.games.views import PositionView
from service.features.games.watching_api import WATCHING
from service.features.replay.access import MomentQuery, may_replay
from service.features.replay.archive_api import REPLAY
from service.features.replay.pngs import as_png
from service.features.replay.queries import ReplayQueries
from service.http.limits import MINUTE, Rate
from service.http.routes import SVG, Routes

routes = Routes(*REPLAY)
watching_routes = Routes(*WATCHING)
PNG = "image/png"
PNGS = Rate("pngs", MINUTE, player=120, address=600)


class TimelineView(View, frozen=True):
    version: int
    turns: Annotated[list[int], about("The version at the start of play, and after each turn.")]
    moves: Annotated[list[int], about("At each of those, how many moves stand.")]
    key: Annotated[str | None, about("Opens only a private game's replay and pictures.")]
    score_title: str
    chart: Annotated[list[ChartPoint], about("The scores, without turns that were taken back.")]


@watching_routes.get("/games/<game>/positions/<int:version>", access=may_replay)
def show_position(replay: ReplayQueries, version: int, seen: Seen) -> PositionView:
    """Show the position at any version, even in the middle of a turn."""
    return PositionView(version, replay.overview_at(seen.game, seen.overview, version).position)


@watching_routes.get("/games/<game>/board.svg", access=may_replay, answers={200: SVG})
def draw_board(
    replay: ReplayQueries, show: GamePresenter, query: MomentQuery, seen: Seen
) -> Response:
    """Draw the board as an SVG picture."""
    then = replay.overview_at(seen.game, seen.overview, query.version)
    return Response(show.picture(then, seen.viewer), mimetype=SVG)


@routes.get("/games/<game>/board.png", access=may_replay, limits=(PNGS,), answers={200: PNG})
def draw_board_png(
    replay: ReplayQueries, show: GamePresenter, query: MomentQuery, seen: Seen
) -> Response:
    """Draw the board as a PNG of 1200 by 630, for a link's preview."""
    then = replay.overview_at(seen.game, seen.overview, query.version)
    return Response(as_png(card(show.picture(then, seen.viewer))), mimetype=PNG)


@routes.get("/games/<game>/timeline", access=may_replay)
def show_timeline(replay: ReplayQueries, games: GameQueries, seen: Seen) -> TimelineView:
    """Show where each turn ends, and the scores after it."""
    game, overview, viewer = seen
    line, key = replay.timeline(game), games.replay_key(game, overview)
    title = viewer.localize(line.table.rules.score_title)
    return TimelineView(
        line.table.version, line.turns, line.moves, key, title, line.chart(overview)
    )


@routes.get("/games/<game>/chart.svg", access=may_replay, answers={200: SVG})
def draw_scores(
    replay: ReplayQueries, show: GamePresenter, query: MomentQuery, seen: Seen
) -> Response:
    """Draw the scores as a chart, with `version` marked."""
    game, overview, viewer = seen
    version = overview.version if query.version is None else query.version
    if not 1 <= version <= overview.version:
        raise not_found()
    chart, names = replay.timeline(game).by_move(overview), show.seat_names(overview, viewer)
    drawn = draw_chart(chart, overview.rules, names, version, viewer.language)
    return Response(drawn, mimetype=SVG)
