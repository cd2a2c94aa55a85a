"""A tally is a season's standings with their names. It is added up once for each change."""

from collections.abc import Collection, Hashable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from typing import NamedTuple

from msgspec.structs import asdict

from domain.season.people import Account, Finish, Results
from domain.season.standings import Total, paid_as, standings
from domain.season.state import Season, entry_id
from projections.holders import Names
from projections.names import Directory
from projections.tournament import ATTENDED, ENTRANTS, OVERVIEW, STANDINGS
from projections.tournament_views import Overview
from projections.views import derive
from service.eventstore.projector import Documents
from service.eventstore.streams import Streams
from service.features.accounts import names
from service.features.accounts.former_names import NameHistory
from service.features.accounts.queries import PlayerQueries
from service.features.seasons import views as v
from service.features.tournaments import sheets
from service.features.tournaments.queries import TournamentQueries
from service.features.tournaments.store import Tournaments, TypedNames
from service.runtime.memo import Memo
from service.runtime.threads import run_in_thread

KEPT = 16


@dataclass(frozen=True)
class Tally:
    key: Hashable  # It differs whenever anything here may.
    counting: list[v.CountedView]
    results: Results
    names: dict[str, str]  # By entry, these are the names that the public may see.
    standings: list[v.SeasonStandingView]

    def entries_called(self, name: str) -> set[str]:
        return {entry for entry, called in self.names.items() if called == name}

    @cached_property
    def sheet(self) -> bytes:
        columns = {key: key for key in ("rank", "name", "player", "points")}
        columns |= {each.id: str(each.name) for each in self.counting}
        if any(not each.counted for row in self.standings for each in row.results):
            columns["discarded"] = "discarded"
        blank = dict.fromkeys(columns)
        rows = (blank | asdict(row) | _cells(row, columns) for row in self.standings)
        return sheets.write(columns, rows)


class _Source(NamedTuple):
    """A source is a tournament that the season counts or remembers."""

    view: v.CountedView
    version: int


class _Read(NamedTuple):
    view: v.CountedView
    documents: Documents
    names: Names


@dataclass
class Tallies:
    _tournaments: TournamentQueries
    _streams: Streams
    _typed: TypedNames
    _players: PlayerQueries

    def __post_init__(self) -> None:
        self._sources, self._tallies = Memo(KEPT), Memo(KEPT)

    def tournaments(self, season: str, s: Season) -> list[v.CountedView]:
        return [each.view for each in self._sources_of(season, s) if each.view.id in s.tournaments]

    def of(self, season: str, s: Season, language: str) -> Tally:
        """Return the standings as they are now. A tournament that is still running is not read."""
        remembered, found = s.remembered, self._sources_of(season, s)
        sources = tuple(each for each in found if each.view.counts or each.view.id in remembered)
        name, version = (season, language), (s.version, sources, self._players.names_revision())
        key, views = (name, version), [each.view for each in sources]
        return self._tallies.latest(*key, lambda: self._add_up(key, s, views, language))

    def _sources_of(self, season: str, s: Season) -> list[_Source]:
        ids = dict.fromkeys([*s.tournaments, *sorted(s.remembered)])

        def read() -> list[_Source]:
            found = self._tournaments.overviews(ids).items()
            return [
                _Source(counted_view(s, key, t), t.version) for key, t in found if not t.deleted
            ]

        versions = self._streams.versions([*map(Tournaments.stream, ids)])
        return self._sources.latest(season, (s.version, *versions), read)

    def _add_up(
        self, key: Hashable, s: Season, sources: list[v.CountedView], language: str
    ) -> Tally:
        # One tournament is read at a time, so that other requests are served in between.
        wanted = OVERVIEW, ENTRANTS, STANDINGS, ATTENDED
        found = {each.id: self._tournaments.read(each.id, *wanted) for each in sources}
        rows = (row for each in found.values() for row in each[ENTRANTS])
        ids = {player for row in rows for player in row.holder.players}
        players, histories = self._players.names(ids), self._players.name_histories(ids)
        read = [
            _Read(each, found[each.id], Names(players, self._typed.of(each.id), language))
            for each in sources
        ]
        return run_in_thread(lambda: _tally(key, s, read, histories, players))


def counted_view(s: Season, tournament: str, t: Overview) -> v.CountedView:
    """Show a tournament as the season may. A private one needs the leave of one of its admins."""
    private = t.visibility == "private" or t.hidden
    shown = not t.hidden and (s.tournaments.get(tournament) or not private)
    name, status = (t.name, t.status) if shown else (None, None)
    counts = status == "finished" and tournament in s.tournaments
    return v.CountedView(tournament, name, status, private, counts)


def _tally(
    key: Hashable,
    s: Season,
    sources: list[_Read],
    histories: Mapping[str, NameHistory],
    living: Directory,
) -> Tally:
    counted, uncounted, shown = list[Finish](), list[Finish](), dict[str, str]()
    ended_at, plain = dict[str, int](), cache(names.plain)
    for source in sources:
        t = source.documents[OVERVIEW]
        ended_at[source.view.id] = t.finished_at or t.created_at
        for finish, called in _finishes(source):
            (counted if source.view.counts else uncounted).append(finish)
            if source.view.name:
                shown[finish.entry] = called
    accounts = {
        player: Account(
            history.created_at,
            {each: plain(name) for each, at in ended_at.items() if (name := history.until(at))},
        )
        for player, history in histories.items()
    }
    results = Results(counted, uncounted, ended_at, accounts)
    totals = standings(s, results)
    for total in totals:
        _hide_if_erased(total, shown, living)
    rows = [_row(each, shown, living.bots) for each in totals]
    return Tally(key, [each.view for each in sources if each.view.counts], results, shown, rows)


def _hide_if_erased(total: Total, shown: dict[str, str], living: Collection[str]) -> None:
    """Show an erased account's results under no roster name, unless an admin has chosen one."""
    finishes = [each.finish for each in total.results]
    accounts = [each for each in finishes if each.player]
    if accounts and not (total.named_after or any(each.player in living for each in accounts)):
        shown |= dict.fromkeys((each.entry for each in finishes), shown[accounts[0].entry])


def _finishes(source: _Read) -> Iterator[tuple[Finish, str]]:
    """Yield each person's finish and name, but no built-in bot's. Partners share a rank."""
    tournament, t = source.view.id, source.documents[OVERVIEW]
    rows = {row.id: row for row in source.documents[ENTRANTS]}
    attended = set(source.documents[ATTENDED])
    for standing in source.documents[STANDINGS]:
        row, rank = rows[standing.entrant], standing.rank
        played = row.id in attended and row.status != "disqualified"
        paid = paid_as(rank, played=played, decided=t.decided)
        for who in (each for each in row.holder.people if not each.bot):
            entry, typed = entry_id(tournament, who.name_id), source.names.kept.get(who.name_id)
            finish = Finish(entry, tournament, rank, paid, who.player, typed and names.plain(typed))
            yield finish, source.names.of(who)


def _row(total: Total, shown: dict[str, str], bots: Collection[str]) -> v.SeasonStandingView:
    """Name a person as an admin chose, or else by their account, or else as they last played."""
    finishes = [each.finish for each in total.results]
    accounts = [each for each in finishes if each.player]
    chosen = (each for each in accounts if each.entry == total.named_after)
    latest = next(chosen, (accounts or finishes)[-1])
    results = [
        derive(v.SeasonResultView, f, name=shown[f.entry], points=float(points), counted=counted)
        for f, points, counted in total.results
    ]
    name, points = shown.get(total.named_after or "", shown[latest.entry]), float(total.points)
    player = latest.player
    return v.SeasonStandingView(total.rank, name, player in bots, player, points, results)


def _cells(row: v.SeasonStandingView, headings: Mapping[str, str]) -> dict[str, object]:
    """Return a person's points by tournament, and a cell that names the discarded results."""
    discarded = (each for each in row.results if not each.counted)
    names = "; ".join(f"{headings[each.tournament]} ({each.points:.15g})" for each in discarded)
    best_last = sorted(row.results, key=lambda each: each.counted)
    return {each.tournament: each.points for each in best_last} | {"discarded": names}
