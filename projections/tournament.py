"""Everything that is projected from one tournament's stream."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from domain.events import Json, plain
from domain.log import Entry, by_command
from domain.tournament import drafts, drawing, elimination, scoring
from domain.tournament.pairing.field import Pair, count_rematches, pairs_at
from domain.tournament.standings import no_shows, standings
from domain.tournament.state import Heat, Tournament, replay
from projections import audit
from projections.views import Views

ALL = "tournaments"


def tournaments_of(player: str) -> str:
    return f"player:{player}:tournaments"


class TournamentSoFar(NamedTuple):
    tournament: Tournament
    audit: list[Json]


def fold(so_far: TournamentSoFar | None, entries: Sequence[Entry]) -> TournamentSoFar:
    lines = [line for cause, group in by_command(entries) for line in audit.lines(cause, group)]
    tournament = replay(so_far.tournament if so_far else None, entries)
    return TournamentSoFar(tournament, [*(so_far.audit if so_far else []), *lines])


DOCUMENTS: dict[str, Callable[[TournamentSoFar], object]] = {
    "overview": lambda so_far: overview(so_far.tournament),
    "entrants": lambda so_far: entrants(so_far.tournament),
    "rounds": lambda so_far: list(rounds(so_far.tournament)),
    "standings": lambda so_far: [row._asdict() for row in standings(so_far.tournament)],
    "audit": lambda so_far: so_far.audit,
}


def views(so_far: TournamentSoFar) -> Views:
    t = so_far.tournament
    documents = {name: make(so_far) for name, make in DOCUMENTS.items()}
    people = sorted({*t.admins, *(each.player for each in t.entrants.values() if each.player)})
    lists = [] if t.status == "cancelled" else [ALL, *map(tournaments_of, people)]
    return Views(t.version, documents, dict.fromkeys(lists, t.created_at))


def overview(t: Tournament) -> Json:
    return {
        **plain(t.terms),
        "game": t.game,
        "options": t.options,
        "play": t.play,
        "status": t.status,
        "version": t.version,
        "created_at": t.created_at,
        "admins": t.admins,
        "apart": t.apart,
        "entrant_count": sum(each.status == "active" for each in t.entrants.values()),
        "round": len(t.published),
        "points": {
            str(size): [*map(float, scoring.points_by_place(t.terms.scoring, size))]
            for size in t.table_sizes
        },
        "league": _league(t),
        "held": t.held,
    }


def _league(t: Tournament) -> Json | None:
    """The rounds as they were played, and then as they will be if nobody else comes or goes."""
    if not t.league or not t.published:
        return None
    ahead = list(drawing.league_ahead(t, t.league)) if t.status == "active" else []
    played = [[heat.entrants for heat in round_.heats] for round_ in t.published]
    tables = plain([*played, *(each.tables for each in ahead)])
    as_drawn = tables == plain(t.league.rounds)
    return {
        "rounds": tables,
        "byes": [*(list(each.byes) for each in t.published), *(each.byes for each in ahead)],
        "rematches": t.league.rematches if as_drawn else count_rematches(tables),
    }


def entrants(t: Tournament) -> list[Json]:
    absent = no_shows(t)
    return [
        {key: value for key, value in plain(each).items() if key not in ("name_key", "was")}
        | {"no_show": each.id in absent}
        for each in t.entrants.values()
    ]


def rounds(t: Tournament) -> Iterator[Json]:
    met, present = set[Pair](), drawing.present(t)
    for round_ in t.rounds:
        tables = [heat.entrants for heat in round_.heats]
        pairs = pairs_at(*tables)
        yield {
            "number": round_.number,
            "stage": round_.stage,
            "status": "finished" if round_.complete else "playing" if round_.published else "draft",
            "tables": [_table(number, heat) for number, heat in enumerate(round_.heats, start=1)],
            "byes": round_.byes,
            "resting": round_.resting,
            "advance": round_.advance,
            "go_on": round_.go_on,
            "through": elimination.going_on(t, round_, present),
            "rematches": sum(pair in met for pair in pairs),
            "clashes": sum(len(drawing.clashes(t, table)) for table in tables),
            "club_clashes": sum(len(drawing.clashes(t, each, clubs_only=True)) for each in tables),
            "outdated": not round_.published and drafts.outdated(t),
        }
        met.update(pairs)


def _table(number: int, heat: Heat) -> Json:
    return {"number": number, **plain(heat), "places": heat.result or None}
