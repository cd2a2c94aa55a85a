"""Reading seasons. Standings are added up from the tournaments as they are now."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from msgspec.structs import asdict

from domain.messages import msg, not_found
from domain.season.standings import Finish, Total, standings
from domain.season.state import Season
from domain.timestamps import to_rfc3339
from projections.names import ERASED
from projections.season import ALL, AUDIT, SEASON, message_of, seasons_of
from projections.tournament import ENTRANTS, OVERVIEW, STANDINGS
from projections.views import derive
from service.eventstore.cursors import Cursor, cut_page
from service.eventstore.projector import Projector
from service.eventstore.streams import id_of
from service.eventstore.views import ViewStore
from service.features.accounts import names
from service.features.accounts.queries import PlayerQueries, person
from service.features.seasons import views as v
from service.features.seasons.store import season_stream
from service.features.tournaments.queries import TournamentQueries
from service.features.tournaments.store import tournament_stream
from service.features.tournaments.views import AuditLineView
from service.http.viewer import Viewer
from service.runtime.threads import run_in_thread


class Finished(NamedTuple):
    finishes: list[Finish]
    names: dict[str, str]  # by entry, as shown


@dataclass(frozen=True)
class SeasonQueries:
    _projector: Projector
    _views: ViewStore
    _tournaments: TournamentQueries
    _players: PlayerQueries

    def load(self, season: str) -> Season:
        for found in self._projector.read([season_stream(season)], SEASON).values():
            if not found[SEASON].deleted:
                return found[SEASON]
        raise not_found()

    def ids_of(self, player: str) -> list[str]:
        return [id_of(stream) for _, stream in self._views.listed(seasons_of(player), 10_000)]

    def page(self, limit: int, cursor: Cursor | None) -> v.SeasonPageView:
        before = (cursor.rank, season_stream(cursor.id)) if cursor else None
        ids, more = cut_page(self._views.listed(ALL, limit + 1, before), limit)
        found = self._projector.read([*map(season_stream, ids)], SEASON).items()
        seasons = ((id_of(stream), each[SEASON]) for stream, each in found)
        return v.SeasonPageView([_summary(key, s) for key, s in seasons if not s.deleted], more)

    def show(self, season: str, s: Season, viewer: Viewer) -> v.SeasonView:
        known = self._players.names(s.admins)
        admins = [person(each, known, viewer) for each in s.admins]
        return derive(
            v.SeasonView, _summary(season, s), admins=admins, tournaments=self._counted(s)
        )

    def finished(self, s: Season, viewer: Viewer) -> Finished:
        counting = (each.id for each in self._counted(s) if each.counts)
        found = [each for key in counting for each in self._finishes(key, viewer)]
        return Finished([each for each, _ in found], {each.entry: name for each, name in found})

    def standings(self, s: Season, viewer: Viewer) -> list[v.SeasonStandingView]:
        finishes, shown = self.finished(s, viewer)
        bots = self._players.names(each.player for each in finishes).bots
        return run_in_thread(lambda: [_row(each, shown, bots) for each in standings(s, finishes)])

    def audit(self, season: str, s: Season, viewer: Viewer) -> list[AuditLineView]:
        [found] = self._projector.read([season_stream(season)], AUDIT).values()
        lines, people = found[AUDIT], self.finished(s, viewer).names
        players = self._players.names(
            p for each in lines for p in (each.by, each.data.get("player"))
        )
        in_words = players.marked()
        ever = {line.data["tournament"]: False for line in lines if "tournament" in line.data}
        titles = {each.id: each.name for each in self._counted(s, also=ever)}

        def title(tournament: str | None) -> object:
            name = titles.get(tournament or "")
            return msg("“{text}”", text=name) if name else msg("A private tournament")

        def entry(key: str) -> object:
            where = title(key.partition(".")[0])
            return msg("{name} in {tournament}", name=people.get(key, "?"), tournament=where)

        return [
            derive(
                AuditLineView,
                line,
                at=to_rfc3339(line.at),
                by=person(line.by, players, viewer) if line.by else None,
                text=viewer.localize(
                    message_of(
                        line,
                        player=in_words.get(line.data.get("player", ""), ERASED),
                        tournament=title(line.data.get("tournament")),
                        entries=[*map(entry, line.data.get("entries", ()))],
                    )
                ),
            )
            for line in lines
        ]

    def _counted(self, s: Season, also: dict[str, bool] | None = None) -> list[v.CountedView]:
        listed, counted = (also or {}) | s.tournaments, []
        for stream, found in self._projector.read(
            [*map(tournament_stream, listed)], OVERVIEW
        ).items():
            t, key = found[OVERVIEW], id_of(stream)
            private = t.visibility == "private" or t.hidden
            shown = not t.hidden and (listed[key] or not private)
            name, status = (t.name, t.status) if shown else (None, None)
            counted.append(v.CountedView(key, name, status, private, status == "finished"))
        return counted

    def _finishes(self, tournament: str, viewer: Viewer) -> Iterator[tuple[Finish, str]]:
        """Partners each get their pair's rank. Built-in bots are left out."""
        found = self._tournaments.read(tournament, ENTRANTS, STANDINGS)
        rows = {row.id: row for row in found[ENTRANTS]}
        holders = (row.holder for row in rows.values())
        known = self._tournaments.names(tournament, holders, viewer.language)
        for standing in found[STANDINGS]:
            row = rows[standing.entrant]
            scores = row.status != "disqualified" and not row.no_show
            for who in (each for each in row.holder.people if not each.bot):
                borne = known.players.get(who.player or ""), known.kept.get(who.name_id)
                plain = tuple(names.plain(name) for name in borne if name)
                entry = f"{tournament}.{who.name_id}"
                yield (
                    Finish(entry, tournament, standing.rank, scores, who.player, plain),
                    known.of(who),
                )


def _summary(season: str, s: Season) -> v.SeasonSummaryView:
    created_at = to_rfc3339(s.created_at)
    return derive(v.SeasonSummaryView, s, id=season, created_at=created_at, **asdict(s.terms))


def _row(total: Total, shown: dict[str, str], bots: Collection[str]) -> v.SeasonStandingView:
    """Under the name of their account, or else the name that they last had."""
    finishes = [each.finish for each in total.results]
    latest = next((each for each in reversed(finishes) if each.player), finishes[-1])
    results = [
        derive(
            v.SeasonResultView,
            finish,
            name=shown[finish.entry],
            points=float(points),
            counted=counted,
        )
        for finish, points, counted in total.results
    ]
    name, points = shown[latest.entry], float(total.points)
    return v.SeasonStandingView(
        total.rank, name, latest.player in bots, latest.player, points, results
    )
