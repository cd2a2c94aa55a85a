"""This is the handler of seasons. The rules are in `domain/season/decider.py`."""

from collections.abc import Iterator
from dataclasses import dataclass

from domain.season import commands as c
from domain.season.state import Season
from projections.season import counting, seasons_of
from service.eventstore.follow_ups import Difference
from service.eventstore.handler import Handler
from service.eventstore.views import ViewStore
from service.features.seasons.store import Seasons
from service.features.seasons.tallies import Tallies
from service.features.tournaments.queries import TournamentQueries
from service.features.tournaments.store import Tournaments


@dataclass
class SeasonCommands(Handler[Season]):
    _repository: Seasons
    _tallies: Tallies
    _tournaments: TournamentQueries
    _cups: Tournaments
    _views: ViewStore

    slow = c.Merge, c.Split, c.KeepTogether

    def left_by(self, player: str) -> Iterator[Difference]:
        """Yield what keeps an erased player's results together, and what ends their rights."""
        lists = *map(counting, self._tournaments.possibly_of(player)), seasons_of(player)
        for season in self._views.possibly_on(Seasons.kind, *lists):
            results = self._tallies.of(season, self._repository.load(season), "en").results
            yield from self.outstanding(season, c.KeepTogether(player, results))
            yield from self.outstanding(season, c.RemoveAdmin(player))  # The last admin stays.

    def counting_deleted(self, tournament: str) -> Iterator[Difference]:
        """Yield the taking of a deleted tournament off each season that counts it."""
        if self._cups.load(tournament).deleted:
            for season in self._views.possibly_on(Seasons.kind, counting(tournament)):
                yield from self.outstanding(season, c.Uncount(tournament, its_private_admin=False))
