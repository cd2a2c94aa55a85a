from bisect import bisect_right
from dataclasses import dataclass

from msgspec.structs import asdict

from domain.messages import msg, not_found
from domain.season.state import Season, tournament_of
from domain.timestamps import to_rfc3339
from projections.audit import AuditLine
from projections.names import ERASED
from projections.season import ALL, SEASON, audit_lines, message_of, seasons_of
from projections.tournament import OVERVIEW
from projections.tournament_views import TournamentFacts
from projections.views import derive
from service.eventstore.cursors import Cursor, cut_page
from service.eventstore.projector import Projector
from service.eventstore.streams import Streams, id_of
from service.eventstore.views import ViewStore
from service.features.accounts.names import plain
from service.features.accounts.queries import PlayerQueries, person
from service.features.seasons import views as v
from service.features.seasons.store import Seasons
from service.features.seasons.tallies import Tallies, counted_view
from service.features.tournaments.store import Tournaments
from service.features.tournaments.views import AuditLineView
from service.http.viewer import Viewer
from service.runtime.threads import run_in_thread

AUDIT_PAGE = 200
MOST_OFFERED = 200


@dataclass(frozen=True)
class SeasonQueries:
    _projector: Projector
    _views: ViewStore
    _streams: Streams
    _tallies: Tallies
    _players: PlayerQueries

    def visible(self, season: str, viewer: Viewer) -> Season:
        s = self._projector.documents(Seasons.kind, [season], SEASON).get(season)
        moderator = s and s.hidden and viewer.acts_as_one_of(self._players.moderators())
        if s and s.is_seen_by(viewer.id, bool(moderator)):
            return s
        raise not_found()

    def ids_of(self, player: str) -> list[str]:
        return [id_of(stream) for _, stream in self._views.listed(seasons_of(player), 10_000)]

    def page(self, limit: int, cursor: Cursor | None) -> v.SeasonPageView:
        before = (cursor.rank, Seasons.stream(cursor.id)) if cursor else None
        ids, more = cut_page(self._views.listed(ALL, limit + 1, before), limit)
        found = self._projector.documents(Seasons.kind, ids, SEASON).items()
        return v.SeasonPageView([_summary(key, s) for key, s in found if s.is_seen_by(None)], more)

    def of_the_game(self, t: TournamentFacts) -> list[v.SeasonSummaryView]:
        """Return those of the latest public seasons that are of a tournament's game."""
        ids = [id_of(stream) for _, stream in self._views.listed(ALL, MOST_OFFERED)]
        found = self._projector.documents(Seasons.kind, ids, SEASON).items()
        return [_summary(key, s) for key, s in found if s.is_seen_by(None) and is_of_its_game(s, t)]

    def show(self, season: str, s: Season, viewer: Viewer) -> v.SeasonView:
        known, summary = self._players.names(s.admins), _summary(season, s)
        admins = [person(each, known, viewer) for each in s.admins]
        counted = self._tallies.tournaments(season, s)
        return derive(v.SeasonView, summary, hidden=s.hidden, admins=admins, tournaments=counted)

    def audit(
        self, season: str, s: Season, viewer: Viewer, after: int, limit: int
    ) -> list[AuditLineView]:
        """Return a line for each of the next versions. Only those are read from the stream."""
        if after >= s.version:
            return []
        stream = Seasons.stream(season)
        terms_at = s.terms_set_at[max(0, bisect_right(s.terms_set_at, after) - 1)]
        [before] = self._streams.read(stream, terms_at - 1, 1)
        entries = self._streams.read(stream, after, min(limit, s.version - after))
        lines = run_in_thread(lambda: audit_lines(before, entries))
        ids = (player for line in lines for player in (line.by, line.data.get("player")))
        players = self._players.names(ids)
        ruled = {key for line in lines for key in line.data.get("entries", ())}
        people = self._tallies.of(season, s, viewer.language).names if ruled else {}
        counted = {line.data["tournament"] for line in lines if "tournament" in line.data}
        named = counted | {*map(tournament_of, ruled)}
        found = self._projector.documents(Tournaments.kind, named, OVERVIEW)
        titles = {key: counted_view(s, key, t).name for key, t in found.items()}
        in_words = players.marked()

        def title(tournament: str | None) -> object:
            name = titles.get(tournament or "")
            return msg("“{text}”", text=name) if name else msg("A private tournament")

        def entry(key: str) -> object:
            where = title(tournament_of(key))
            return msg("{name} in {tournament}", name=people.get(key, "?"), tournament=where)

        def line_view(line: AuditLine) -> AuditLineView:
            text = message_of(
                line,
                player=in_words.get(line.data.get("player", ""), ERASED),
                tournament=title(line.data.get("tournament")),
                entries=[*map(entry, line.data.get("entries", ()))],
                name=people.get(line.data.get("named_after", ""), "?"),
            )
            by = person(line.by, players, viewer) if line.by else None
            at = to_rfc3339(line.at)
            return derive(AuditLineView, line, at=at, by=by, text=viewer.localize(text))

        return run_in_thread(lambda: [*map(line_view, lines)])


def is_of_its_game(s: Season, t: TournamentFacts) -> bool:
    """Say whether a tournament is of a season's game. Case and spacing in a name don't count."""
    return (t.game, plain(t.game_name or "")) == (s.game, plain(s.terms.game_name or ""))


def _summary(season: str, s: Season) -> v.SeasonSummaryView:
    created_at = to_rfc3339(s.created_at)
    return derive(v.SeasonSummaryView, s, id=season, created_at=created_at, **asdict(s.terms))
