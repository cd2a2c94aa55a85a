"""Rank entrants by how far they have gone in any knockout, and say whether anybody has won."""

from enum import IntEnum

from domain.tournament import elimination, scoring
from domain.tournament.double_elimination import last_finalist
from domain.tournament.drawing import present
from domain.tournament.ranking import Standing, ranked, with_groups
from domain.tournament.stages import qualified
from domain.tournament.state import Round, Tournament

# These stand for a place at a table with no result yet, and for that of somebody who never came.
_UNPLAYED, _ABSENT = 99, 100


class _Fate(IntEnum):
    """A fate says where somebody stands in a knockout's latest round. Lower is better."""

    THROUGH = 0
    YET_TO_PLAY = 1
    SECOND_CHANCE = 2  # They may get a repechage, a lesser final or a place as a best loser.
    OUT = 3


def standings(t: Tournament) -> list[Standing]:
    """Return the standings, in which whoever is still in ranks above whoever is out."""
    points = scoring.points(t)
    return with_groups(t, ranked(t, points, _progress(t)), points)


def is_decided(t: Tournament) -> bool:
    """Say whether the tournament has ended with a winner. One that has a final needs its result."""
    if t.status != "finished":
        return False
    last = t.published[-1]
    if t.terms.format.eliminates or t.terms.format.cut:
        return bool(last_finalist(t) or (elimination.had_its_final(t) and last.heats[0].played))
    return True


def attended(t: Tournament) -> list[str]:
    """Return the entrants who have really played at a table.

    A bye is not that, and neither is a result that a substitute has taken over.
    """
    return sorted(
        {
            entrant
            for heat in t.published_heats
            for seat, entrant in enumerate(heat.entrants)
            if seat not in (*heat.absent, *heat.idle)
            and any(each.name_id in heat.played_by for each in t.entrants[entrant].people)
        }
    )


def _progress(t: Tournament) -> dict[str, tuple[int, ...]]:
    """Return keys that sort by the latest round reached, then by fate or final, then by place.

    The unbeaten come before the beaten, except that a final's places count first.
    """
    reached: dict[str, tuple[int, ...]] = {}
    rounds = t.knockout
    for round_ in rounds:
        fates = _fates(t, round_) if round_ is rounds[-1] and round_.stage != "final" else {}
        beaten = set(round_.beaten)
        for entrant in (*round_.resting, *round_.byes):
            reached[entrant] = -round_.number, fates.get(entrant, 0), entrant in beaten, 0
        for n, heat in enumerate(round_.heats):
            final = n if round_.stage == "final" else 0
            for seat, entrant in enumerate(heat.entrants):
                coming = _UNPLAYED if t.entrants[entrant].status == "active" else _ABSENT
                place = heat.places[seat] if heat.places else coming
                place = _ABSENT if seat in heat.absent else place
                side = entrant in beaten
                order = (place, side) if round_.stage == "final" else (side, place)
                reached[entrant] = -round_.number, fates.get(entrant, final), *order
    if winner := last_finalist(t):
        reached[winner] = (-len(t.published) - 1,)
    return reached


def _fates(t: Tournament, round_: Round) -> dict[str, _Fate]:
    here = present(t)
    if round_.complete and (stage := elimination.next_stage(t, here)):
        through, alive = stage.through_from(round_), {*stage.field, *stage.resting}
    else:
        through, alive = {*qualified(t, round_)}, {*here}.difference(round_.absentees)
    unplayed = (each for heat in round_.heats if not heat.places for each in heat.entrants)
    fates = dict.fromkeys(unplayed, _Fate.YET_TO_PLAY)
    fates |= dict.fromkeys([*round_.resting, *through], _Fate.THROUGH)
    return {
        each: fates.get(each, _Fate.SECOND_CHANCE) if each in alive else _Fate.OUT
        for each in (*round_.resting, *round_.field)
    }
