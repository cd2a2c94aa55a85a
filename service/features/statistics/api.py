"""The route for statistics."""

from marshmallow import Schema, pre_load

from domain.catalogue import GAMES
from domain.events import Json
from domain.messages import not_found, not_one_of
from domain.schemas import text
from projections.statistics import GamesReportView
from service.features.statistics.queries import Statistics
from service.http import scopes
from service.http.limits import MINUTE, Rate
from service.http.routes import Routes
from service.http.schemas import number

routes = Routes("statistics", "Reports over the games played here", scopes.ANY)
REPORTS = (Rate("statistics", MINUTE, player=60, address=120),)


class StatisticsQuerySchema(Schema):
    board = text(load_default=None, metadata={"description": "All its revisions count."})
    mode = text(load_default=None)
    seats = number(1, 12, load_default=None)

    @pre_load
    def _without_blanks(self, data: Json, **_: object) -> Json:
        return {key: value for key, value in data.items() if value}


def of_a_game(game: str, query: Json) -> None:
    """Anyone."""
    if game not in GAMES:
        raise not_found()
    if query["mode"] not in (None, *GAMES[game].modes):
        raise not_one_of("mode", GAMES[game].modes)


@routes.get("/stats/<game>", access=of_a_game, limits=REPORTS, query=StatisticsQuerySchema)
def show_statistics(statistics: Statistics, game: str, query: Json) -> GamesReportView:
    """A report over the latest 2,000 finished public games that match.

    Solo games are left out, unless `mode` or `seats` asks for them.
    """
    return statistics.report(game, **query)
