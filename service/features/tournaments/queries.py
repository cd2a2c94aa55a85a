"""These queries read tournaments: their entrants, rounds, standings and audit trails."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from msgspec import UNSET
from msgspec.structs import asdict, replace

from domain.messages import not_found
from domain.timestamps import to_rfc3339
from domain.tournament.codes import Codes
from domain.tournament.elimination import CUT_TIE_RULE, TIE_RULE
from domain.tournament.ranking import Standing
from domain.tournament.scoring import TIEBREAKS
from domain.tournament.state import Tournament
from projections import audit
from projections.audit_wording import message_of
from projections.holders import Names
from projections.tournament import (
    AUDIT,
    ENTRANTS,
    GAMES_PLAYED,
    OVERVIEW,
    ROUNDS,
    STANDINGS,
    rounds_of,
    tournaments_of,
)
from projections.tournament_views import EntrantRow, Holder, Overview, RoundView
from projections.views import Document, derive
from service.eventstore.cursors import MOST_SIFTED, Cursor, sift_page
from service.eventstore.projector import Documents, Projector
from service.eventstore.streams import id_of
from service.eventstore.views import ViewStore
from service.features.accounts.queries import PlayerQueries, person
from service.features.games.queries import GameQueries
from service.features.tournaments import views as v
from service.features.tournaments.store import ExternalIds, Tournaments, TypedNames
from service.http.viewer import Viewer
from service.runtime.signer import Signer
from service.runtime.threads import run_in_thread


class Wanted(NamedTuple):
    """This filters a list of tournaments. None matches any value."""

    status: str | None = None
    game: str | None = None
    public: bool = False

    def fits(self, t: Overview) -> bool:
        status = t.status == self.status if self.status else t.status != "cancelled"
        listed = not (t.hidden or t.deleted) and (t.visibility == "public" or not self.public)
        return listed and status and self.game in (None, t.game)


@dataclass(frozen=True)
class TournamentQueries:
    _tournaments: Tournaments
    _projector: Projector
    _views: ViewStore
    _typed: TypedNames
    _ids: ExternalIds
    _games: GameQueries
    _players: PlayerQueries
    _signer: Signer

    def read(self, tournament: str, *documents: Document[Any]) -> Documents:
        """Read a tournament's documents. They hold every change that has been answered."""
        for found in self._projector.read([Tournaments.stream(tournament)], *documents).values():
            return found
        raise not_found()

    def wait_for_worker(self, tournament: str, version: int) -> None:
        self._projector.wait_for_worker(Tournaments.stream(tournament), version)

    def visible(self, tournament: str, player: str | None, invite: str | None) -> Overview:
        """Return the overview, if the player may see it. Otherwise refuse as if it didn't exist."""
        overview = self.read(tournament, OVERVIEW)[OVERVIEW]
        invited = self.codes(tournament).is_invite(invite)
        if overview.deleted:
            raise not_found()
        if player in overview.admins:
            return overview
        if not overview.hidden and (overview.visibility == "public" or invited):
            return overview
        if player and self.is_playing(player, tournament):
            return overview  # This spares a whole hall from reading every entrant.
        if player and overview.hidden and self._players.is_moderator(player):
            return overview
        rows = self.read(tournament, ENTRANTS)[ENTRANTS] if player else []
        if any(player in row.holder.players for row in rows):
            return overview
        raise not_found()

    def state(
        self, tournament: str, player: str | None, invite: str | None = None, has_code: bool = False
    ) -> Tournament:
        """Return the replayed tournament, if the player may see it.

        A slip's or a claim's code is as good as an invite, so the caller must then check that.
        """
        t = self._tournaments.load(tournament)
        if t.deleted:
            raise not_found()
        if t.closed and player not in t.admins:  # Otherwise its slow views are not needed.
            self.visible(tournament, player, self.codes(tournament).invite if has_code else invite)
        return t

    def overviews(self, tournaments: Iterable[str]) -> dict[str, Overview]:
        """Return the overviews of those tournaments that exist. Nobody's access is checked."""
        return self._projector.documents(Tournaments.kind, tournaments, OVERVIEW)

    def codes(self, tournament: str) -> Codes:
        return Codes(tournament, self._signer.sign)

    def is_playing(self, player: str, tournament: str) -> bool:
        return self._views.has(rounds_of(player), Tournaments.stream(tournament))

    def ids_of(self, player: str) -> list[str]:
        return [id_of(stream) for _, stream in self._views.listed(tournaments_of(player), 10_000)]

    def possibly_of(self, player: str) -> list[str]:
        """Return a player's tournaments, with any that their list may lack so far."""
        return self._views.possibly_on(Tournaments.kind, tournaments_of(player))

    def tournament(self, tournament: str, overview: Overview, viewer: Viewer) -> v.TournamentView:
        names, admin = self._players.names(overview.admins), viewer.acts_as_one_of(overview.admins)
        form = overview.format
        tie_rule = CUT_TIE_RULE if form.cut else TIE_RULE if form.eliminates else None
        return derive(
            v.TournamentView,
            overview,
            id=tournament,
            created_at=to_rfc3339(overview.created_at),
            admins=[person(each, names, viewer) for each in overview.admins],
            tie_rule=tie_rule and viewer.localize(tie_rule),
            invite=self.codes(tournament).invite if admin else UNSET,
            apart=overview.apart if admin else (),
        )

    def page(
        self, listing: str, viewer: Viewer, wanted: Wanted, limit: int, cursor: Cursor | None
    ) -> v.TournamentPageView:
        def read(ids: list[str]) -> dict[str, Overview]:
            return {key: each for key, each in self.overviews(ids).items() if wanted.fits(each)}

        before = (cursor.rank, Tournaments.stream(cursor.id)) if cursor else None
        kept, more = sift_page(self._views.listed(listing, MOST_SIFTED + 1, before), limit, read)
        return v.TournamentPageView([self.tournament(*each, viewer) for each in kept.items()], more)

    def names(
        self, tournament: str, holders: Iterable[Holder], language: str, also: Iterable[str] = ()
    ) -> Names:
        players = [*also, *(player for each in holders for player in each.players)]
        return Names(self._players.names(players), self._typed.of(tournament), language)

    def entrants(
        self, tournament: str, rows: Sequence[EntrantRow], viewer: Viewer
    ) -> list[v.EntrantView]:
        names = self.names(tournament, (row.holder for row in rows), viewer.language)
        return [
            derive(
                v.EntrantView,
                row,
                name=names.of(row.holder),
                is_bot=names.is_bot(row.holder),
                bot=row.holder.bot,
                confirmed=row.holder.confirmed,
                claimed=row.holder.claimed,
                left=row.holder.left,
                external_id=UNSET,
                members=[
                    derive(v.MemberView, m, name=names.of(m), is_bot=names.is_bot(m))
                    for m in row.holder.members
                ],
            )
            for row in rows
        ]

    def all_entrants(self, tournament: str, viewer: Viewer) -> list[v.EntrantView]:
        """Return every entrant. Admins get the club's ids too."""
        found = self.read(tournament, OVERVIEW, ENTRANTS)
        admin = viewer.acts_as_one_of(found[OVERVIEW].admins)
        return (self.entrants_with_ids if admin else self.entrants)(
            tournament, found[ENTRANTS], viewer
        )

    def entrants_with_ids(
        self, tournament: str, rows: Sequence[EntrantRow], viewer: Viewer
    ) -> list[v.EntrantView]:
        ids, shown = self._ids.of(tournament), self.entrants(tournament, rows, viewer)
        return [
            replace(each, external_id=ids.get(row.holder.name_id) or None)
            for row, each in zip(rows, shown, strict=True)
        ]

    def rounds(self, tournament: str, viewer: Viewer) -> list[RoundView]:
        """Return the rounds. Drafts are for admins, as are clashes, which could name the pair."""
        found = self.read(tournament, OVERVIEW, ROUNDS)
        secrets = {"play", "organise"} & {*viewer.scopes}
        rounds = [*map(self.with_invites, found[ROUNDS])] if secrets else found[ROUNDS]
        if viewer.acts_as_one_of(found[OVERVIEW].admins):
            return rounds
        published = (each for each in rounds if each.status != "draft")
        return [replace(each, clashes=each.club_clashes) for each in published]

    def games_of(self, tournament: str) -> dict[str, int]:
        """Return when each game that has a result got it."""
        found = self._projector.documents(Tournaments.kind, [tournament], GAMES_PLAYED)
        return found.get(tournament, {})

    def with_invites(self, round_: RoundView) -> RoundView:
        """Add the invites to a private round's games, which whoever sees the round may watch."""
        if not round_.private:
            return round_
        invite = self._games.invite
        tables = [replace(t, invite=invite(t.game)) if t.game else t for t in round_.tables]
        return replace(round_, tables=tables)

    def standings(self, tournament: str, viewer: Viewer) -> v.StandingsView:
        found = self.read(tournament, OVERVIEW, ENTRANTS, STANDINGS)
        people = {each.id: each for each in self.entrants(tournament, found[ENTRANTS], viewer)}
        return standings_view(found[OVERVIEW], found[STANDINGS], people, viewer)

    def audit(
        self, tournament: str, viewer: Viewer, part: slice = slice(None)
    ) -> list[v.AuditLineView]:
        """Return a part of the audit trail, which has a line for each version."""
        found = self.read(tournament, OVERVIEW, AUDIT)
        lines, overview = found[AUDIT][part], found[OVERVIEW]
        if not viewer.acts_as_one_of(overview.admins):
            lines = [audit.for_the_public(line, overview.round) for line in lines]
        ids = (each for line in lines for each in (line.by, line.data.get("player")) if each)
        holders = (holder for line in lines for holder in line.holders.values())
        names = self.names(tournament, holders, viewer.language, also=ids)
        in_words = names.marked()

        def line_view(line: audit.AuditLine) -> v.AuditLineView:
            by = person(line.by, names.players, viewer) if line.by else None
            text = viewer.localize(message_of(line, in_words))
            return derive(v.AuditLineView, line, at=to_rfc3339(line.at), by=by, text=text)

        return run_in_thread(lambda: [*map(line_view, lines)])


def standings_view(
    t: Overview, standings: Sequence[Standing], people: Mapping[str, v.EntrantView], viewer: Viewer
) -> v.StandingsView:
    rows = [derive(v.StandingView, people[row.entrant], **asdict(row)) for row in standings]
    ranked = (row for row in rows if row.played and row.status != "disqualified")
    winners = [row.entrant for row in ranked if t.decided and row.rank == 1]
    used = [(name, TIEBREAKS[name]) for name in t.scoring.tiebreaks]
    tiebreaks = [
        v.TiebreakView(
            name, viewer.localize(each.title), viewer.localize(each.explained(t.scoring))
        )
        for name, each in used
    ]
    return v.StandingsView(rows, winners, tiebreaks)
