"""In double elimination, an entrant is out after failing twice to go through.

Each round records who came to it beaten once, and the next is drawn from that round alone. So a
correction to an earlier round leaves the brackets as they were played.
"""

from collections.abc import Callable, Collection
from math import inf
from typing import NamedTuple

from domain.tournament.pairing import brackets
from domain.tournament.stages import (
    Stage,
    dealt,
    finals,
    finishing_order,
    heat_sizes,
    places_on,
    qualified,
)
from domain.tournament.state import Tournament

BRACKETS = "brackets"
REMATCH, KEPT_APART, SAME_CLUB = 100, 2, 1  # These are the costs of a match among the losers.


class Left(NamedTuple):
    """These are still in the tournament."""

    unbeaten: list[str]
    fallen: list[str]  # They have just lost for the first time.
    survivors: list[str]  # They lost earlier, and have gone through since.

    @property
    def beaten(self) -> list[str]:
        return [*self.fallen, *self.survivors]


def is_replay_due(t: Tournament) -> bool:
    """Say whether the unbeaten player has just lost a final at a table of two."""
    last = t.published[-1]
    if last.stage != "final" or t.table_size != 2 or len(last.beaten) != 1:
        return False
    places = last.heats[0].result
    return bool(places) and places[last.beaten[0]] < max(places.values())


def last_finalist(t: Tournament) -> str | None:
    """Return who is left, if the other finalist has gone while a second final was to be played."""
    finals = [each for each in t.published if each.stage == "final"]
    if not finals or not (is_replay_due(t) or (finals[1:] and not finals[1].has_result)):
        return None
    left = [each for each in finals[0].field if t.entrants[each].status == "active"]
    return left[0] if len(left) == 1 else None


def next_stage(t: Tournament, present: list[str]) -> Stage:
    if t.published and t.published[-1].stage == "final":
        both = [each for each in present if each in t.published[-1].field]
        return finals(t, both)._replace(beaten=both)
    left = _left(t, present)
    everybody = [*left.unbeaten, *left.beaten]
    # At tables of two, the final waits until one player alone is unbeaten.
    if heat_sizes(t, len(everybody)) == [len(everybody)] and (t.table_size > 2 or left.beaten):
        return finals(t, everybody)._replace(beaten=left.beaten)
    stage = _matches(t, left) if t.table_size == 2 else _heats(t, left)
    playing = set(stage.field)
    resting = [each for each in everybody if each not in playing]
    return stage._replace(
        go_on=places_on(stage, stage.advance), resting=resting, beaten=left.beaten
    )


def _left(t: Tournament, present: list[str]) -> Left:
    """Sort out who is left, best first. At tables of two, they stay in the order of the bracket."""
    if not t.published:
        return Left(present, [], [])
    last, here = t.published[-1], set(present)
    absent, beaten = set(last.absentees), set(last.beaten)
    through = {*last.resting, *qualified(t, last)} - absent
    played = last.field if t.table_size == 2 else finishing_order(t, last)
    order = [each for each in (*last.resting, *played) if each in here]
    left = Left(
        [each for each in order if each in through and each not in beaten],
        [each for each in order if each not in through and each not in beaten],
        [each for each in order if each in through and each in beaten],
    )
    # If too few are left to fill a final, the best of those who have just gone out make it up.
    gone = beaten & here - through - absent
    reserves = [each for each in finishing_order(t, last) if each in gone]
    left.survivors.extend(reserves[: max(0, min(t.table_sizes) - sum(map(len, left)))])
    return left


def _matches(t: Tournament, left: Left) -> Stage:
    """Draw a round of the usual bracket.

    Its rounds alternate. In one, both brackets play within themselves. In the next, the unbeaten
    rest, and those who have just fallen meet the losers' survivors.
    """
    if not t.published:
        byes = brackets.byes_among(len(left.unbeaten))
        seated = left.unbeaten[byes:]
        return Stage(BRACKETS, left.unbeaten[:byes], [(seated, [2] * (len(seated) // 2))], 1)
    first, seeds = t.published[0], t.seeded()
    lines = brackets.lines(first.byes, [heat.entrants for heat in first.heats])
    left.fallen.sort(key=lines.__getitem__)
    if left.fallen and left.survivors:
        crossed = brackets.crossed(left.survivors, left.fallen)
        matches = brackets.untangled(crossed, _cost(t, fallen=set(left.fallen)))
    else:
        upper = brackets.next_matches(left.unbeaten, lines, seeds)
        lower = brackets.down_to(max(1, len(upper)), left.beaten, seeds)
        matches = [*upper, *brackets.untangled(lower, _cost(t))]
    byes_of = [match[0] for match in matches if len(match) == 1]
    return Stage(BRACKETS, byes_of, [(match, [2]) for match in matches if len(match) == 2], 1)


def _cost(t: Tournament, fallen: Collection[str] = ()) -> Callable[[str, str], float]:
    """Return the cost of a losers' match. If any have `fallen`, each match has one of them."""
    met, apart = t.have_met, set(t.apart)

    def cost(one: str, other: str) -> float:
        if fallen and (one in fallen) == (other in fallen):
            return inf
        pair, club = (min(one, other), max(one, other)), t.club_of(one)
        mates = bool(club) and club == t.club_of(other)
        return REMATCH * (pair in met) + KEPT_APART * (pair in apart) + SAME_CLUB * mates

    return cost


def _heats(t: Tournament, left: Left) -> Stage:
    """Draw a round at larger tables. The unbeaten rest once they are as few as go on from one."""
    advance, size = t.terms.format.advance or 1, t.table_size
    upper = dealt(t, BRACKETS, left.unbeaten if len(left.unbeaten) > advance else [])
    sides = [side for side in (upper, dealt(t, BRACKETS, left.beaten)) if side.draws]
    if not sides:  # Neither side can fill a table, so the lowest of both share one.
        sides = [dealt(t, BRACKETS, [*left.unbeaten, *left.beaten][-size:])]
    stage = Stage(
        BRACKETS,
        [each for side in sides for each in side.byes],
        [draw for side in sides for draw in side.draws],
    )
    beaten = set(left.beaten)
    at_risk = [n for field, sizes in stage.draws if beaten.intersection(field) for n in sizes]

    def left_after(going_on: int) -> int:
        return sum(map(len, left)) - sum(n - min(going_on, n - 1) for n in at_risk)

    def more_should_go_on(going_on: int) -> bool:
        too_few_for_a_final = left_after(going_on) < min(t.table_sizes)
        final_has_room = left_after(going_on) < left_after(going_on + 1) <= size
        return too_few_for_a_final or final_has_room

    while advance < size - 1 and more_should_go_on(advance):
        advance += 1
    return stage._replace(advance=advance)
