from typing import Annotated, Any

from domain.catalogue import GAMES
from domain.events import Json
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


_APART = [name for game in GAMES.values() for name, each in game.options.items() if each.apart]
_Value = Annotated[str | None, _OR_BLANK, about("A game's option. Its default, by default.")]
# It has a field for each option by which some game's statistics are kept apart.
_OptionsQuery: Any = type(
    "_OptionsQuery",
    (Query,),
    {"__annotations__": dict.fromkeys(_APART, _Value), **dict.fromkeys(_APART)},
)


class StatisticsQuery(_OptionsQuery):  # type: ignore[misc]
    board: Annotated[str | None, _OR_BLANK, about("A board, in all its revisions.")] = None
    mode: Annotated[str | None, _OR_BLANK] = None
    seats: Annotated[int | None, _OR_BLANK, Between(1, 12)] = None

    def apart(self, game: str) -> Json:
        """Return the value to be counted of each option that keeps a game's statistics apart."""
        chosen: Json = {}
        for name, option in (each for each in GAMES[game].options.items() if each[1].apart):
            values = {str(value): value for value in option.values}
            if (given := getattr(self, name, None) or str(option.default)) not in values:
                raise not_one_of(name, values)
            chosen[name] = values[given]
        return chosen


def of_a_game(game: str, query: StatisticsQuery) -> None:
    """Anyone."""
    if game not in GAMES:
        raise not_found()
    if query.mode not in (None, *GAMES[game].modes):
        raise not_one_of("mode", GAMES[game].modes)


@routes.get("/stats/<game>", access=of_a_game, limits=REPORTS)
def show_statistics(statistics: Statistics, game: str, query: StatisticsQuery) -> GamesReportView:
    """Report on the latest 2,000 finished public games that match.

    Solo games are left out, unless `mode` or `seats` asks for them. Games that are scored in
    different ways are never mixed.
    """
    return statistics.report(game, query.board, query.mode, query.seats, query.apart(game))
