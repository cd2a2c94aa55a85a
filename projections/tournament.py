"""Everything that is projected from one tournament's stream."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import asdict

from domain.events import plain
from domain.log import Entry, by_command
from domain.tournament import drawing, elimination, scoring
from domain.tournament.pairing.field import Pair, count_rematches, pairs_at
from domain.tournament.standings import Standing, no_shows, standings
from domain.tournament.state import Tournament, replay
from projections import audit
from projections.tournament_views import EntrantRow, LeagueView, Overview, RoundView, TableView
from projections.views import Document, Projected, derive

ALL = "tournaments"


def tournaments_of(player: str) -> str:
    return f"player:{player}:tournaments"


class TournamentSoFar(NamedTuple):
    tournament: Tournament
    audit: list[audit.AuditLine]


def fold(so_far: TournamentSoFar | None, entries: Sequence[Entry]) -> TournamentSoFar:
    lines = [line for cause, group in by_command(entries) for line in audit.lines(cause, group)]
    tournament = replay(so_far.tournament if so_far else None, entries)
    return TournamentSoFar(tournament, [*(so_far.audit if so_far else []), *lines])


OVERVIEW = Document("overview", Overview, lambda so_far: overview(so_far.tournament))
ENTRANTS = Document("entrants", list[EntrantRow], lambda so_far: entrants(so_far.tournament))
ROUNDS = Document("rounds", list[RoundView], lambda so_far: list(rounds(so_far.tournament)))
STANDINGS = Document("standings", list[Standing], lambda so_far: standings(so_far.tournament))
AUDIT = Document("audit", list[audit.AuditLine], lambda so_far: so_far.audit)


def project(so_far: TournamentSoFar) -> Projected:
    t = so_far.tournament
    documents = {
        each.name: each.make(so_far) for each in (OVERVIEW, ENTRANTS, ROUNDS, STANDINGS, AUDIT)
    }
    people = sorted({*t.admins, *(each.player for each in t.entrants.values() if each.player)})
    lists = [] if t.status == "cancelled" else [ALL, *map(tournaments_of, people)]
    return Projected(t.version, documents, dict.fromkeys(lists, t.created_at))


def overview(t: Tournament) -> Overview:
    points = {size: scoring.points_by_place(t.terms.scoring, size) for size in t.table_sizes}
    return derive(
        Overview,
        t,
        **asdict(t.terms),
        entrant_count=sum(each.status == "active" for each in t.entrants.values()),
        round=len(t.published),
        points={str(size): [*map(float, by_place)] for size, by_place in points.items()},
        league=_league(t),
    )


def _league(t: Tournament) -> LeagueView | None:
    if not t.league or not t.published:
        return None
    ahead = list(drawing.league_ahead(t, t.league)) if t.status == "active" else []
    played = [[heat.entrants for heat in round_.heats] for round_ in t.published]
    tables = plain([*played, *(each.tables for each in ahead)])
    byes = [*(list(each.byes) for each in t.published), *(each.byes for each in ahead)]
    as_drawn = tables == plain(t.league.rounds)
    return LeagueView(tables, byes, t.league.rematches if as_drawn else count_rematches(tables))


def entrants(t: Tournament) -> list[EntrantRow]:
    absent = no_shows(t)
    return [derive(EntrantRow, each, no_show=each.id in absent) for each in t.entrants.values()]


def rounds(t: Tournament) -> Iterator[RoundView]:
    met, present = set[Pair](), drawing.present(t)
    for round_ in t.rounds:
        tables = [heat.entrants for heat in round_.heats]
        pairs = pairs_at(*tables)
        yield derive(
            RoundView,
            round_,
            status="finished" if round_.complete else "playing" if round_.published else "draft",
            tables=[
                derive(TableView, heat, number=number, places=heat.result or None)
                for number, heat in enumerate(round_.heats, start=1)
            ],
            through=elimination.going_on(t, round_, present),
            rematches=sum(pair in met for pair in pairs),
            clashes=sum(len(drawing.clashes(t, table)) for table in tables),
            club_clashes=sum(len(drawing.clashes(t, each, clubs_only=True)) for each in tables),
            outdated=not round_.published and drawing.draft_outdated(t),
        )
        met.update(pairs)
