"""These queries find the requests to be somebody's partner that await a player's answer."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from projections.tournament import OVERVIEW, asked_in
from service.eventstore.streams import id_of
from service.eventstore.views import ViewStore
from service.features.accounts.store import Blocks
from service.features.tournaments.queries import TournamentQueries
from service.features.tournaments.snapshots import Snapshots
from service.features.tournaments.views import EntrantView
from service.http.viewer import Viewer

MOST_SHOWN = 5


class Asked(NamedTuple):
    id: str
    name: str


@dataclass(frozen=True)
class PartnerRequests:
    _queries: TournamentQueries
    _snapshots: Snapshots
    _blocks: Blocks
    _views: ViewStore

    def tournaments(self, player: str) -> list[Asked]:
        """Return the latest tournaments in which somebody waits for the player."""
        found = []
        for _, stream in self._views.listed(asked_in(player), MOST_SHOWN):
            t = self._queries.read(id_of(stream), OVERVIEW)[OVERVIEW]
            field = self._snapshots.of(id_of(stream), t, Viewer(player, "en")).field
            if self.unblocked(player, field.asking(player)):
                found.append(Asked(id_of(stream), t.name))
        return found

    def unblocked(self, player: str, pairs: Iterable[EntrantView]) -> list[EntrantView]:
        """Leave out the requests of those whom the player has blocked since."""
        blocked = partial(self._blocks.has, player)
        return [p for p in pairs if not any(blocked(one.player or "") for one in p.members)]
