from typing import Annotated

from domain.messages import invalid, msg
from domain.tournament.commands import Seed
from domain.tournament.events import SeededBy
from projections.views import about
from service.features.seeding.queries import SeedingQueries
from service.features.tournaments.access import PREFIX, Acting, tournament_admin
from service.features.tournaments.requests import ChangeRequest
from service.features.tournaments.views import EntrantsView
from service.http import scopes
from service.http.requests import Code
from service.http.routes import Routes

routes = Routes("seeding", "Seeding a tournament's whole field", scopes.ORGANISE, PREFIX)


class SeedingRequest(ChangeRequest):
    by: SeededBy
    season: Annotated[Code, about("The season's id, if `by` is `season`.")] = None

    def __post_init__(self) -> None:
        if (self.by == "season") != bool(self.season):
            raise invalid("season", msg("Give a season to seed by its standings, and only then."))


@routes.post("/seeding", access=tournament_admin)
def seed_entrants(acting: Acting, queries: SeedingQueries, body: SeedingRequest) -> EntrantsView:
    """Give everybody a new seed, before round 1. The answer lists them by seed."""
    figures = queries.ratings(acting.before) if body.by == "rating" else {}
    if body.season:
        figures = queries.season_points(acting.tournament, acting.before, body.season, acting.me)
    t = acting.handle(Seed(body.by, figures, body.season, **body.why))
    return EntrantsView(acting.show_entrants(t, *t.seeded()))
