"""Everything that is projected from one tournament's stream."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from domain.events import Json, plain
from domain.log import Entry, by_command
from domain.tournament import drawing, elimination, scoring
from domain.tournament.pairing.field import Pair, pairs_at
from domain.tournament.standings import standings
from domain.tournament.state import Heat, Round, Tournament, replay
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
    league = t.league if t.published else None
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
            str(size): scoring.points_by_place(t.terms.scoring, size) for size in t.table_sizes
        },
        "league": league and {"rounds": league.rounds, "rematches": league.rematches},
    }


def entrants(t: Tournament) -> list[Json]:
    return [
        {key: value for key, value in plain(each).items() if key != "name_key"}
        for each in t.entrants.values()
    ]


def rounds(t: Tournament) -> Iterator[Json]:
    met = set[Pair]()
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
            "through": _through(t, round_),
            "rematches": sum(pair in met for pair in pairs),
            "clashes": sum(len(drawing.clashes(t, table)) for table in tables),
        }
        met.update(pairs)


def _table(number: int, heat: Heat) -> Json:
    return {"number": number, **plain(heat), "places": heat.result or None}


def _through(t: Tournament, round_: Round) -> list[str]:
    """Who has earned a place in the next stage, by the results as they now stand."""
    if not round_.go_on or not round_.complete:
        return []
    return elimination.finishing_order(t, round_)[: round_.go_on]
