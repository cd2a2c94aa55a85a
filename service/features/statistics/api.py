from typing import Annotated

from domain.catalogue import GAMES
from domain.messages import not_found, not_one_of
from domain.schemas import Between
from projections.statistics import GamesReportView
from projections.views import about
from service.features.statistics.queries import Statistics
from service.http import scopes
from service.http.limits import MINUTE, Rate
from service.http.requests import Query
from service.http.routes import Routes

routes = Routes("statistics", "Reports over the games played here", scopes.ANY)
REPORTS = (Rate("statistics", MINUTE, player=60, address=120),)


_OR_BLANK = {"pre_load": lambda given: given or None}  # A form sends blanks.


class StatisticsQuery(Query):
    board: Annotated[str | None, _OR_BLANK, about("A board, in all its revisions.")] = None
    mode: Annotated[str | None, _OR_BLANK] = None
    seats: Annotated[int | None, _OR_BLANK, Between(1, 12)] = None


def of_a_game(game: str, query: StatisticsQuery) -> None:
    """Anyone."""
    if game not in GAMES:
        raise not_found()
    if query.mode not in (None, *GAMES[game].modes):
        raise not_one_of("mode", GAMES[game].modes)


@routes.get("/stats/<game>", access=of_a_game, limits=REPORTS)
def show_statistics(statistics: Statistics, game: str, query: StatisticsQuery) -> GamesReportView:
    """Report on the latest 2,000 finished public games that match.

    Solo games are left out, unless `mode` or `seats` asks for them.
    """
    return statistics.report(game, query.board, query.mode, query.seats)
