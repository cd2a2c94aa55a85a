"""Reading tournaments: their entrants, rounds, standings and audit trails."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from msgspec import UNSET
from msgspec.structs import replace

from domain.messages import not_found
from domain.timestamps import to_rfc3339
from domain.tournament.elimination import TIE_RULE
from domain.tournament.scoring import TIEBREAKS
from projections import audit
from projections.audit import Holder
from projections.names import ERASED
from projections.tournament import AUDIT, ENTRANTS, OVERVIEW, ROUNDS, STANDINGS, tournaments_of
from projections.tournament_views import EntrantRow, Overview, RoundView
from projections.views import Document, derive
from service.eventstore.cursors import Cursor, cut_page
from service.eventstore.projector import Documents, Projector
from service.eventstore.streams import id_of
from service.eventstore.views import ViewStore
from service.features.accounts.queries import PlayerQueries, person
from service.features.tournaments import views as v
from service.features.tournaments.store import names_of, tournament_stream
from service.http.viewer import Viewer
from service.runtime.signer import Signer
from service.storage.hashes import Hashes


@dataclass(frozen=True)
class TournamentQueries:
    _projector: Projector
    _views: ViewStore
    _hashes: Hashes
    _players: PlayerQueries
    _signer: Signer

    def read(self, tournament: str, *documents: Document[Any]) -> Documents:
        """Never older than a change that has been answered."""
        for found in self._projector.read([tournament_stream(tournament)], *documents).values():
            return found
        raise not_found()

    def ids_of(self, player: str) -> list[str]:
        return [id_of(stream) for _, stream in self._views.listed(tournaments_of(player), 10_000)]

    def tournament(self, tournament: str, overview: Overview, viewer: Viewer) -> v.TournamentView:
        names, admin = self._players.names(overview.admins), viewer.id in overview.admins
        return derive(
            v.TournamentView,
            overview,
            id=tournament,
            created_at=to_rfc3339(overview.created_at),
            admins=[person(each, names, viewer) for each in overview.admins],
            tie_rule=viewer.localize(TIE_RULE) if overview.format.eliminates else None,
            invite=self._signer.sign("entry", tournament) if admin else UNSET,
            apart=overview.apart if admin else (),
        )

    def page(
        self, listing: str, viewer: Viewer, limit: int, cursor: Cursor | None
    ) -> v.TournamentPageView:
        before = (cursor.rank, tournament_stream(cursor.id)) if cursor else None
        ids, more = cut_page(self._views.listed(listing, limit + 1, before), limit)
        found = self._projector.read([*map(tournament_stream, ids)], OVERVIEW).items()
        shown = [self.tournament(id_of(stream), each[OVERVIEW], viewer) for stream, each in found]
        return v.TournamentPageView(shown, more)

    def names(
        self, tournament: str, holders: Iterable[Holder | EntrantRow]
    ) -> dict[str, str | None]:
        """By `name_id`. None for a player who has erased their account."""
        holders, kept = list(holders), self._hashes.read(names_of(tournament))
        players = self._players.names(each.player for each in holders)
        return {
            each.name_id: players.get(each.player or "") or kept.get(each.name_id)
            for each in holders
        }

    def entrants(
        self, tournament: str, rows: Sequence[EntrantRow], viewer: Viewer
    ) -> list[v.EntrantView]:
        names, erased = self.names(tournament, rows), viewer.localize(ERASED)
        return [derive(v.EntrantView, row, name=names[row.name_id] or erased) for row in rows]

    def all_entrants(self, tournament: str, viewer: Viewer) -> list[v.EntrantView]:
        return self.entrants(tournament, self.read(tournament, ENTRANTS)[ENTRANTS], viewer)

    def rounds(self, tournament: str, viewer: Viewer) -> list[RoundView]:
        """A draft is for the admins. So are clashes, since at a small table they name the pair."""
        found = self.read(tournament, OVERVIEW, ROUNDS)
        if viewer.id in found[OVERVIEW].admins:
            return found[ROUNDS]
        published = (each for each in found[ROUNDS] if each.status != "draft")
        return [replace(each, clashes=each.club_clashes) for each in published]

    def standings(self, tournament: str, viewer: Viewer) -> v.StandingsView:
        found = self.read(tournament, OVERVIEW, ENTRANTS, STANDINGS)
        people = {each.id: each for each in self.entrants(tournament, found[ENTRANTS], viewer)}
        rows = [
            derive(v.StandingView, row, name=who.name, club=who.club, status=who.status)
            for row, who in ((row, people[row.entrant]) for row in found[STANDINGS])
        ]
        ranked = (row for row in rows if row.played and row.status != "disqualified")
        finished = found[OVERVIEW].status == "finished"
        winners = [row.entrant for row in ranked if finished and row.rank == 1]
        used = [(name, TIEBREAKS[name]) for name in found[OVERVIEW].scoring.tiebreaks]
        tiebreaks = [
            v.TiebreakView(name, viewer.localize(each.title), viewer.localize(each.explanation))
            for name, each in used
        ]
        return v.StandingsView(rows, winners, tiebreaks)

    def audit(self, tournament: str, viewer: Viewer) -> list[v.AuditLineView]:
        found, erased = self.read(tournament, OVERVIEW, AUDIT), viewer.localize(ERASED)
        lines = found[AUDIT]
        if viewer.id not in found[OVERVIEW].admins:
            lines = [audit.for_the_public(line) for line in lines]
        ids = {each for line in lines for each in (line.by, line.data.get("player")) if each}
        players = dict.fromkeys(ids, erased) | self._players.names(ids)
        subjects = list(audit.subjects(lines))
        names = self.names(tournament, filter(None, subjects))

        def shown(line: audit.AuditLine, subject: Holder | None) -> v.AuditLineView:
            entrant = names[subject.name_id] or erased if subject else None
            by = person(line.by, players, viewer) if line.by else None
            text = viewer.localize(audit.message_of(line, entrant, players))
            return derive(v.AuditLineView, line, at=to_rfc3339(line.at), by=by, text=text)

        return list(map(shown, lines, subjects))
