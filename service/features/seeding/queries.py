"""These find the figure by which each entrant is seeded. A pair has its partners' average."""

from collections.abc import Callable
from dataclasses import dataclass
from statistics import fmean

from domain.catalogue import OTHER
from domain.messages import invalid, msg
from domain.tournament.events import Person
from domain.tournament.state import Tournament
from service.features.accounts import names
from service.features.ratings.queries import RatingQueries
from service.features.seasons.queries import SeasonQueries
from service.features.seasons.tallies import Tallies
from service.features.seasons.views import SeasonStandingView
from service.features.tournaments.queries import TournamentQueries
from service.http.viewer import Viewer


@dataclass
class SeedingQueries:
    _tournaments: TournamentQueries
    _ratings: RatingQueries
    _seasons: SeasonQueries
    _tallies: Tallies

    def ratings(self, t: Tournament) -> dict[str, float]:
        if t.game == OTHER:
            raise invalid("by", msg("A game with no rules here is not rated."))
        rating = self._ratings.figures(t.game, _players(t))
        return _by_entrant(t, lambda person: rating.get(person.player or ""))

    def season_points(
        self, tournament: str, t: Tournament, season: str, viewer: Viewer
    ) -> dict[str, float]:
        """Find people in the standings by account, or else by a name that only one has borne."""
        rows = self._tallies.of(season, self._seasons.visible(season, viewer), "en").standings
        known = self._tournaments.names(tournament, (), "en", also=_players(t))
        by_account = {row.player: row for row in rows if row.player}
        bearers: dict[str, list[SeasonStandingView]] = {}
        for row in rows:
            for name in {*map(names.plain, [row.name, *(each.name for each in row.results)])}:
                bearers.setdefault(name, []).append(row)

        def points(person: Person) -> float | None:
            if person.player in by_account:
                return by_account[person.player].points
            name = known.kept.get(person.name_id) or known.players.get(person.player or "", "")
            alike = bearers.get(names.plain(name), [])
            found = [row for row in alike if not (row.player and person.player)]
            return found[0].points if len(found) == 1 else None

        return _by_entrant(t, points)


def _players(t: Tournament) -> list[str]:
    return [player for each in t.entrants.values() for player in each.players]


def _by_entrant(t: Tournament, figure_of: Callable[[Person], float | None]) -> dict[str, float]:
    figures = {
        each.id: [figure for figure in map(figure_of, each.people) if figure is not None]
        for each in t.entrants.values()
    }
    return {entrant: fmean(known) for entrant, known in figures.items() if known}
