"""Draw a tournament's next round, in any format."""

from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from random import Random

from domain.events import Event
from domain.messages import Refusal
from domain.tournament import elimination, groups, scoring
from domain.tournament import events as e
from domain.tournament.pairing.field import Contender, Draw, Pair, count_rematches, pairs_at
from domain.tournament.pairing.foresight import Hall, with_foresight
from domain.tournament.pairing.heats import seeded_heats
from domain.tournament.pairing.league import league
from domain.tournament.pairing.mending import rounds_ahead
from domain.tournament.pairing.swaps import kept_apart
from domain.tournament.pairing.swiss import byes_due
from domain.tournament.ranking import before_the_cut
from domain.tournament.state import Tournament


def present(t: Tournament) -> list[str]:
    """Return who may be paired, best seed first.

    For the first round, reserves who have checked in take the places of those who have not.
    """
    ready = [each for each in t.entrants.values() if each.checked_in or not t.terms.check_in]
    here = {each.id for each in ready if each.status == "active"}
    if t.terms.check_in and t.terms.cap and not t.published:
        reserves = [each.id for each in ready if each.status == "waiting"]
        here.update(reserves[: max(0, t.terms.cap - len(here))])
    return [each for each in t.seeded() if each in here]


def due_to_play(t: Tournament) -> list[str]:
    here = present(t)
    stage = elimination.next_stage(t, here) if t.eliminating else None
    return stage.field if stage else here


def is_played_out(t: Tournament) -> bool:
    """Say whether the last round has all its results, so that nothing is left to play."""
    if not t.published or not t.published[-1].complete:
        return False
    if t.eliminating:
        return elimination.had_its_final(t)
    return len(t.published) >= (t.terms.format.rounds or 0)


def draw(t: Tournament, random: Random) -> list[Event]:
    number, form = len(t.rounds) + 1, t.terms.format
    if len(due_to_play(t)) < min(t.table_sizes):
        raise _too_few(t)
    if t.eliminating:
        return [_draw_stage(t, number, random)]
    events, ahead, in_groups = list[Event](), list[Draw](), groups_now(t)
    if form.type == "swiss":
        field, rounds = contenders(t, present(t), scored=True), form.rounds or 1
        sides = t.mode.sides and rounds <= t.table_size
        hall = Hall(t.size_for(len(field)), t.table_sizes, sides)
        spare = t.published[-1].ahead if t.published else ()
        drawn, *ahead = with_foresight(field, hall, rounds - number + 1, spare, random)
    else:
        plan = t.league if number > 1 and t.league else _draw_league(t, random)
        events += [plan] if number == 1 else []
        drawn = next(league_ahead(t, plan))
    if not drawn.tables:
        raise _too_few(t)
    round_ = e.RoundDrawn(
        number,
        "round",
        _frozen(drawn.tables),
        tuple(drawn.byes),
        resting=(),
        advance=0,
        go_on=0,
        ahead=tuple(_frozen(each.tables) for each in ahead),
        groups=in_groups,
    )
    return [*events, round_]


def groups_now(t: Tournament) -> tuple[e.Ids, ...]:
    """Return the groups for a league's next round, if it has any."""
    if not (count := t.terms.format.groups):
        return ()
    if t.published:
        return groups.with_latecomers(t.groups, present(t))
    return groups.first_groups(t, count, contenders(t, present(t)))


def league_ahead(t: Tournament, plan: e.LeagueDrawn) -> Iterator[Draw]:
    """Yield a league's unpublished rounds, adapted to the entrants who are present now."""
    played = [[heat.entrants for heat in round_.heats] for round_ in t.scored]
    planned, in_groups = plan.rounds[len(played) : t.terms.format.rounds], groups_now(t)

    def schedule(group: set[str], field: Sequence[Contender]) -> Iterator[Draw]:
        behind, ahead = (
            [[table for table in tables if table[0] in group] for tables in rounds]
            for rounds in (played, planned)
        )
        drawn, size = group.intersection(plan.field), t.size_for(len(field))
        return rounds_ahead(behind, ahead, drawn, field, size, t.table_sizes)

    members = [*map(set, in_groups)] or [set(t.entrants)]
    fields = groups.fields_of(in_groups, contenders(t, present(t)))
    return groups.side_by_side(map(schedule, members, fields))


def contenders(t: Tournament, field: Sequence[str], *, scored: bool = False) -> list[Contender]:
    points = scoring.points(t) if scored else {}
    ranks = {row.entrant: row.rank for row in before_the_cut(t, points)} if scored else {}
    seats: dict[str, list[tuple[int, int]]] = {entrant: [] for entrant in t.entrants}
    met = {entrant: Counter[str]() for entrant in t.entrants}
    apart = {entrant: set[str]() for entrant in t.entrants}
    for heat in t.published_heats:
        for seat, entrant in enumerate(heat.entrants):
            seats[entrant].append((seat, len(heat.entrants)))
            met[entrant].update(other for other in heat.entrants if other != entrant)
    for one, other in t.apart:
        apart[one].add(other)
        apart[other].add(one)
    byes = Counter(entrant for round_ in t.published for entrant in round_.byes)
    return [
        Contender(
            each,
            points.get(each, Fraction()),
            seats[each],
            byes[each],
            met[each],
            apart[each],
            t.club_of(each),
            ranks.get(each, 0),
        )
        for each in field
    ]


def clashes(t: Tournament, table: Sequence[str], *, clubs_only: bool = False) -> list[Pair]:
    """Return the pairs at a table who were to be kept apart."""
    apart = set() if clubs_only else set(t.apart)
    return [
        (one, other)
        for one, other in pairs_at(table)
        if (one, other) in apart or (t.club_of(one) and t.club_of(one) == t.club_of(other))
    ]


def _draw_stage(t: Tournament, number: int, random: Random) -> e.RoundDrawn:
    stage = elimination.next_stage(t, present(t))
    if not stage or not stage.draws:
        raise _too_few(t)
    mates = {each: group for group in map(set, t.groups) for each in group}
    known = {  # Group mates are kept apart for as long as they can be.
        each.id: each._replace(apart=each.apart | mates.get(each.id, set()))
        for each in contenders(t, stage.field)
    }
    tables = [
        table
        for field, sizes in stage.draws
        for table in seeded_heats([known[each] for each in field], sizes, random)
    ]
    return e.RoundDrawn(
        number,
        stage.name,
        _frozen(tables),
        tuple(stage.byes),
        tuple(stage.resting),
        stage.advance,
        stage.go_on,
        beaten=tuple(stage.beaten),
    )


def _draw_league(t: Tournament, random: Random) -> e.LeagueDrawn:
    field, rounds = present(t), t.terms.format.rounds or 1
    schedules = groups.schedules(
        groups.fields_of(groups_now(t), contenders(t, field)),
        lambda group: league(group, t.size_for(len(group)), t.table_sizes, rounds, random),
    )
    tables = [drawn.tables for drawn in groups.side_by_side(schedules)]
    return e.LeagueDrawn(tuple(map(_frozen, tables)), tuple(field), count_rematches(tables))


def _frozen(tables: Sequence[Sequence[str]]) -> tuple[e.Ids, ...]:
    return tuple(map(tuple, tables))


def _too_few(t: Tournament) -> Refusal:
    if t.terms.check_in:
        return Refusal("too_few_entrants", "Too few entrants are checked in to fill a table.")
    return Refusal("too_few_entrants", "There are too few entrants to fill a table.")


def draft_outdated(t: Tournament) -> bool:
    """Say whether anything that the draft was drawn from has changed since."""
    try:
        return t.drawn_from is not None and _basis(t) != _basis(t.drawn_from)
    except Refusal:  # Too few are left for a keirin.
        return True


def _basis(t: Tournament) -> tuple[object, ...]:
    """Return all that a draw reads and that can change later. A league's draw reads no results."""
    form, here = t.terms.format, present(t)
    stage = elimination.next_stage(t, here) if t.eliminating else None
    field = contenders(t, stage.field if stage else here, scored=form.type == "swiss")
    size = t.size_for(len(field))
    return (
        stage,
        [(each.id, each.score) for each in field],
        byes_due(field, size, t.table_sizes) if form.type == "swiss" and not stage else [],
        [(apart, club or [n]) for n, apart, club in kept_apart(field)],
        [heat.places for heat in t.published_heats if form.type != "league"],
    )
