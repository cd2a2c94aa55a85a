"""A snapshot is a tournament as the public sees it, with names. One is made for each version."""

from collections import defaultdict
from collections.abc import Hashable
from dataclasses import dataclass
from functools import cached_property, partial

from domain.events import Json
from projections.names import marked
from projections.tournament import ENTRANTS, OVERVIEW, ROUNDS, STANDINGS
from projections.tournament_views import Overview, RoundView
from projections.views import derive
from service.features.accounts import names
from service.features.accounts.queries import PlayerQueries
from service.features.tournaments.queries import TournamentQueries, standings_view
from service.features.tournaments.views import EntrantView, StandingsView, StandingView
from service.http.viewer import Viewer
from service.runtime.memo import Memo
from service.runtime.threads import run_in_thread

KEPT = 16  # The largest snapshot takes some megabytes.
LARGE = 500  # With more entrants, working out the standings here would hold up other requests.


class SeatedRound(RoundView, frozen=True):
    seating: dict[str, Json]  # It has each entrant's `table` and `seat`.


@dataclass(frozen=True)
class Field:
    """A field holds the entrants. Most changes leave it as it is, so it is cached apart."""

    by_id: dict[str, EntrantView]

    @cached_property
    def by_player(self) -> dict[str | None, list[EntrantView]]:
        found = defaultdict(list)
        for each in self.by_id.values():
            for one in each.people:
                found[one.player].append(each)
        return dict(found)

    @cached_property
    def by_name(self) -> list[tuple[str, EntrantView]]:
        """Return each person's name and entry, partners too, in alphabetical order."""
        entrants = self.by_id.values()
        people = [(marked(one.name, one.is_bot), e) for e in entrants for one in e.people]
        return sorted(people, key=lambda each: names.alphabetical(each[0]))

    @cached_property
    def has_unclaimed(self) -> bool:
        return any(not (one.player or one.bot) for e in self.by_id.values() for one in e.people)

    def entry_of(self, player: str | None) -> EntrantView | None:
        mine = self.by_player.get(player, []) if player else []
        agreed = (each for each in mine if each.awaited != player)
        return min(agreed, key=lambda each: each.status == "dropped", default=None)

    def asking(self, player: str | None) -> list[EntrantView]:
        """Return the pairs that wait for this player to accept."""
        mine = self.by_player.get(player, []) if player else []
        return [each for each in mine if each.status == "pending" and each.awaited == player]


@dataclass(frozen=True)
class Snapshot:
    key: Hashable  # It differs whenever anything here may.
    overview: Overview
    field: Field
    rounds: list[SeatedRound]  # There is no draft, since an admin's page may be on a screen.
    standings: StandingsView

    @cached_property
    def standing_of(self) -> dict[str, StandingView]:
        return {row.entrant: row for row in self.standings.standings}


class Snapshots:
    def __init__(self, queries: TournamentQueries, players: PlayerQueries) -> None:
        self._queries, self._players = queries, players
        self._snapshots, self._fields = Memo(KEPT), Memo(KEPT)

    def of(self, tournament: str, seen: Overview, viewer: Viewer) -> Snapshot:
        """Return the snapshot at the version seen, or at a later one."""
        named = tournament, viewer.language, self._players.names_revision()
        take = partial(self._take, tournament, seen, named, viewer)
        return self._snapshots.latest(named, seen.version, take)

    def _take(self, tournament: str, seen: Overview, named: Hashable, viewer: Viewer) -> Snapshot:
        queries = self._queries
        if seen.entrant_count > LARGE:
            queries.wait_for_worker(tournament, seen.version)
        found = queries.read(tournament, OVERVIEW, ENTRANTS, ROUNDS, STANDINGS)
        overview, rows = found[OVERVIEW], found[ENTRANTS]

        def name_entrants() -> Field:
            return Field({each.id: each for each in queries.entrants(tournament, rows, viewer)})

        field = self._fields.latest(named, tuple(rows), name_entrants)

        def put_together() -> Snapshot:
            published = (each for each in found[ROUNDS] if each.status != "draft")
            rounds = [_with_seating(queries.with_invites(each)) for each in published]
            standings = standings_view(overview, found[STANDINGS], field.by_id, viewer)
            return Snapshot((named, overview.version), overview, field, rounds, standings)

        return run_in_thread(put_together)


def _with_seating(round_: RoundView) -> SeatedRound:
    seating = {
        entrant: {"table": table, "seat": seat}
        for table in round_.tables
        for seat, entrant in enumerate(table.entrants, start=1)
    }
    return derive(SeatedRound, round_, seating=seating)
