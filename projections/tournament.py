"""Project one tournament's stream into its documents and lists."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from msgspec import UNSET
from msgspec.structs import asdict

from domain.events import plain
from domain.log import Entry, by_command
from domain.timestamps import to_rfc3339
from domain.tournament import drawing, elimination, scoring
from domain.tournament.double_elimination import BRACKETS
from domain.tournament.events import TournamentBlanked
from domain.tournament.evolving import replay
from domain.tournament.pairing.field import Pair, count_rematches, pairs_at
from domain.tournament.ranking import Standing, group_numbers, no_shows
from domain.tournament.standings import attended, is_decided, standings
from domain.tournament.state import Heat, Round, Tournament, Verdict
from projections import audit
from projections import tournament_views as v
from projections.holders import holder_of
from projections.rated_results import TournamentResults, tournament_results
from projections.tournament_views import EntrantRow, LeagueView, Overview, RoundView, TableView
from projections.views import Document, Projected, derive

ALL = "tournaments"


def tournaments_of(player: str) -> str:
    return f"player:{player}:tournaments"


def rounds_of(player: str) -> str:
    """Name the list of a player's running tournaments, ordered by when their latest round began."""
    return f"player:{player}:rounds"


def asked_in(player: str) -> str:
    """Name the list of the tournaments in which a pair waits for the player to accept."""
    return f"player:{player}:asked"


class TournamentSoFar(NamedTuple):
    tournament: Tournament
    audit: list[audit.AuditLine]


def fold(so_far: TournamentSoFar | None, entries: Sequence[Entry]) -> TournamentSoFar:
    t, lines = so_far.tournament if so_far else None, list(so_far.audit if so_far else [])
    for cause, group in by_command(entries):
        for entry in group:
            before, t = t, replay(t, [entry])
            lines.append(audit.line(before or t, t, cause, entry))
            if isinstance(entry.event, TournamentBlanked):
                lines = [*map(audit.blanked, lines)]
            elif t.blanked:
                lines[-1] = audit.blanked(lines[-1])
    assert t
    return TournamentSoFar(t, lines)


OVERVIEW = Document("overview", Overview, lambda so_far: overview(so_far.tournament))
ENTRANTS = Document("entrants", list[EntrantRow], lambda so_far: entrants(so_far.tournament))
ROUNDS = Document("rounds", list[RoundView], lambda so_far: list(rounds(so_far.tournament)))
STANDINGS = Document("standings", list[Standing], lambda so_far: standings(so_far.tournament))
ATTENDED = Document("attended", list[str], lambda so_far: attended(so_far.tournament))
AUDIT = Document("audit", list[audit.AuditLine], lambda so_far: so_far.audit)
RESULTS = Document("hall", TournamentResults, lambda so_far: tournament_results(so_far.tournament))
GAMES_PLAYED = Document("games", dict[str, int], lambda so_far: _games_played(so_far.tournament))
_DOCUMENTS = OVERVIEW, ENTRANTS, ROUNDS, STANDINGS, ATTENDED, AUDIT, RESULTS, GAMES_PLAYED


def project(so_far: TournamentSoFar) -> Projected:
    t = so_far.tournament
    documents = {each.name: each.make(so_far) for each in _DOCUMENTS}
    entered = (player for each in t.entrants.values() for player in each.players)
    named = {*t.admins, *entered, *t.confirmed.values(), *(each.admin for each in t.messages)}
    lists = [*map(tournaments_of, sorted(named))]
    if t.deleted:
        return Projected(t.version, documents, {})
    if t.running and not t.hidden:
        pending = (each for each in t.entrants.values() if each.status == "pending")
        lists += [asked_in(str(each.awaited)) for each in pending]
    if t.terms.visibility == "public" and t.status != "cancelled" and not t.hidden:
        lists.insert(0, ALL)
    return Projected(t.version, documents, dict.fromkeys(lists, t.created_at) | _round_lists(t))


def _round_lists(t: Tournament) -> dict[str, int]:
    if t.status != "active":
        return {}
    active = (each for each in t.entrants.values() if each.status == "active")
    lists = (rounds_of(player) for each in active for player in each.players)
    return dict.fromkeys(lists, t.published[-1].began_at)


def overview(t: Tournament) -> Overview:
    sizes = sorted({*t.table_sizes, *(len(heat.entrants) for heat in t.published_heats)})
    points = {size: scoring.points_by_place(t.terms.scoring, size) for size in sizes}
    return derive(
        Overview,
        t,
        **asdict(t.terms),
        entrant_count=sum(each.status == "active" for each in t.entrants.values()),
        round=len(t.published),
        points={str(size): [*map(float, by_place)] for size, by_place in points.items()},
        league=_league(t),
        decided=is_decided(t),
        claims=[v.ClaimRow(player, *claim) for player, claim in t.claims.items()],
    )


def _games_played(t: Tournament) -> dict[str, int]:
    return {heat.game: heat.finished_at for heat in t.published_heats if heat.game and heat.places}


def _league(t: Tournament) -> LeagueView | None:
    if not t.league or not t.published:
        return None
    goes_on = t.status == "active" and not t.eliminating
    ahead = list(drawing.league_ahead(t, t.league)) if goes_on else []
    played = [[heat.entrants for heat in round_.heats] for round_ in t.scored]
    tables = plain([*played, *(each.tables for each in ahead)])
    byes = [*(list(each.byes) for each in t.scored), *(each.byes for each in ahead)]
    as_drawn = tables == plain(t.league.rounds)
    return LeagueView(tables, byes, t.league.rematches if as_drawn else count_rematches(tables))


def entrants(t: Tournament, only: Iterable[str] | None = None) -> list[EntrantRow]:
    absent = no_shows(t)
    return [
        derive(EntrantRow, each, no_show=each.id in absent, holder=holder_of(t, each.id))
        for each in map(t.entrants.__getitem__, t.entrants if only is None else only)
    ]


def rounds(t: Tournament, first: int = 1) -> Iterator[RoundView]:
    earlier = (heat.entrants for round_ in t.rounds[: first - 1] for heat in round_.heats)
    met, present = set[Pair](pairs_at(*earlier)), drawing.present(t)
    for round_ in t.rounds[first - 1 :]:
        tables = [heat.entrants for heat in round_.heats]
        pairs = pairs_at(*tables)
        yield derive(
            RoundView,
            round_,
            status="finished" if round_.complete else "playing" if round_.published else "draft",
            tables=table_views(round_),
            replay=t.is_replay(round_),
            through=elimination.going_on(t, round_, present),
            rematches=sum(pair in met for pair in pairs),
            clashes=sum(len(drawing.clashes(t, table)) for table in tables),
            club_clashes=sum(len(drawing.clashes(t, each, clubs_only=True)) for each in tables),
            outdated=not round_.published and drawing.draft_outdated(t),
            began_at=to_rfc3339(round_.began_at or None),
            timer=_timer(t, round_),
            private=round_.published and t.is_private(round_),
        )
        met.update(pairs)


def one_round(t: Tournament, number: int) -> RoundView:
    return next(rounds(t, first=number))


def table_views(round_: Round, only: int | None = None) -> list[TableView]:
    group_of, beaten = group_numbers(round_.groups), set(round_.beaten)

    def view(number: int, heat: Heat) -> TableView:
        sides = {"losers" if each in beaten else "winners" for each in heat.entrants}
        return derive(
            TableView,
            heat,
            number=number,
            places=heat.result or None,
            absent=heat.absentees,
            scores=heat.by_entrant(heat.scores) or None,
            group=group_of.get(heat.entrants[0]),
            bracket=sides.pop() if round_.stage == BRACKETS and len(sides) == 1 else None,
            reports=[_report_view(heat, *each) for each in heat.reported.items()],
            invite=UNSET,
        )

    return [view(n, heat) for n, heat in enumerate(round_.heats, start=1) if only in (None, n)]


def _report_view(heat: Heat, seat: int, said: Verdict) -> v.ReportView:
    places = dict(zip(heat.entrants, said.places, strict=True))
    absent = [heat.entrants[n] for n in said.absent]
    return v.ReportView(seat, places, absent, heat.by_entrant(said.scores) or None)


def _timer(t: Tournament, round_: Round) -> v.TimerView | None:
    if t.play == "online" or not (t.terms.round_minutes and round_.published):
        return None
    ends_at = round_.began_at + t.terms.round_minutes * 60_000 + round_.extended
    return v.TimerView(to_rfc3339(ends_at), to_rfc3339(round_.paused_at))
