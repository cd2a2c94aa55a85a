"""Decide who rides in the next round of a knockout or a keirin, and how many go on from it."""

from collections.abc import Sequence
from fractions import Fraction
from math import ceil
from typing import NamedTuple

from msgspec.structs import replace

from domain.messages import Refusal, msg
from domain.tournament import scoring
from domain.tournament.ranking import seeding
from domain.tournament.state import Round, Tournament

SMALLEST_KEIRIN = 12
TIE_RULE = msg(
    "A tie for the last place that goes on is settled by more points in the tournament so far, "
    "and then by the better seed."
)
CUT_TIE_RULE = msg("A tie for the last place that goes on is settled by the rank before the cut.")


class Stage(NamedTuple):
    name: str
    field: list[str]  # The best come first.
    sizes: list[int]  # These are the tables' sizes. If they seat too few, the best have byes.
    advance: int = 0
    go_on: int = 0
    resting: tuple[str, ...] = ()

    @property
    def through(self) -> list[str]:
        """Return who went on to this stage. A repechage or a lesser final is for the others."""
        if self.name == "repechage":
            return list(self.resting)
        return self.field[: sum(self.sizes[:1])] if self.name == "final" else self.field


def next_stage(t: Tournament, present: list[str]) -> Stage | None:
    """Return the next stage, or None after the final. `present` lists who may play, by seed."""
    if t.published and t.published[-1].stage == "final":
        return None
    if t.knockout:  # Whoever didn't turn up is out, even where losers get another chance.
        absent = set(t.published[-1].absentees)
        present = [each for each in present if each not in absent]
    return (_keirin if t.terms.format.type == "keirin" else _knockout)(t, present)


def finishing_order(t: Tournament, round_: Round) -> list[str]:
    """Order a round's entrants: the byes, those who go on by their place, and then the rest."""
    merit = _merit(t, round_)
    return [*round_.byes, *sorted(merit, key=merit.__getitem__)]


def qualified(t: Tournament, round_: Round) -> list[str]:
    """Return those who go on by a bye or by their place, whatever the other tables bring."""
    merit = _merit(t, round_).items()
    return [*round_.byes, *(each for each, (missed_out, *_) in merit if not missed_out)]


def _merit(t: Tournament, round_: Round) -> dict[str, tuple[Fraction | int, ...]]:
    """Return a key that sorts the best first, for everybody whose table has a result."""
    points, seeds = scoring.points(t), {entrant: n for n, entrant in enumerate(seeding(t))}
    merit: dict[str, tuple[Fraction | int, ...]] = {}
    for heat in round_.heats:
        table = sorted(
            (place, -points[each], seeds[each], each) for each, place in heat.result.items()
        )
        for n, (place, behind, seed, entrant) in enumerate(table):
            missed_out = n >= min(round_.advance, len(table) - 1)
            merit[entrant] = missed_out, n, place, behind, seed
    return merit


def going_on(t: Tournament, round_: Round, present: list[str]) -> list[str]:
    """Return who went on to the next round or, until that is published, who would."""
    if not round_.go_on or not round_.complete:
        return []
    later = t.published[round_.number :]
    stage = _stage_of(later[0]) if later else next_stage(t, present)
    assert stage
    through = set(stage.through)
    then = replace(t, rounds=t.rounds[: round_.number])  # Later points must not change the order.
    return [each for each in finishing_order(then, round_) if each in through]


def _stage_of(round_: Round) -> Stage:
    sizes = [len(heat.entrants) for heat in round_.heats]
    return Stage(round_.stage, round_.field, sizes, resting=round_.resting)


def _heat_sizes(t: Tournament, count: int) -> list[int]:
    """Size the fewest heats that seat the most people, as evenly as the game allows."""
    largest = t.table_size
    sizes = sorted(size for size in t.table_sizes if size <= largest)
    for seated in range(count, 0, -1):
        heats = ceil(seated / largest)
        for small in reversed(sizes):
            for large in (size for size in sizes if size >= small):
                spare, step = seated - heats * small, large - small
                if spare == 0 or (step and spare % step == 0 and 0 < spare <= heats * step):
                    more = spare // step if spare else 0
                    return [small] * (heats - more) + [large] * more
    return []


def _knockout(t: Tournament, present: list[str]) -> Stage:
    cut, here = t.terms.format.cut, set(present)
    field, advance = present, cut.advance if cut else t.terms.format.advance or 1
    if cut and not t.knockout:
        field = [each for each in seeding(t) if each in here][: cut.top]
    if t.knockout:
        last = t.published[-1]
        order = finishing_order(t, last)
        through = [each for each in order[: last.go_on] if each in here]
        reserves = [each for each in order[last.go_on :] if each in here]
        # Where the game can't seat that number, the best losers make it up, short of all of them.
        most = len(reserves) - (len(through) >= min(t.table_sizes))
        extra = next((n for n in range(most + 1) if _all_seated(t, len(through) + n)), 0)
        field = through + reserves[:extra]
    sizes = _heat_sizes(t, len(field))
    if sizes == [len(field)]:
        return Stage("final", field, sizes)
    go_on = len(field) - sum(sizes) + sum(min(advance, each - 1) for each in sizes)
    return Stage("heats", field, sizes, advance, go_on)


def _keirin(t: Tournament, present: list[str]) -> Stage:
    size = t.table_size

    def stage(name: str, field: list[str], go_on: int, resting: Sequence[str] = ()) -> Stage:
        sizes = _heat_sizes(t, len(field))
        byes = len(field) - sum(sizes)
        advance = max(0, go_on - byes) // max(1, len(sizes))
        return Stage(name, field, sizes, advance, go_on, tuple(resting))

    def places(field: list[str], each_heat: int) -> int:
        sizes = _heat_sizes(t, len(field))
        return len(field) - sum(sizes) + each_heat * len(sizes)

    if not t.published:
        if len(present) < SMALLEST_KEIRIN:
            raise Refusal(
                "too_few_entrants", "A keirin needs {least} riders at least.", least=SMALLEST_KEIRIN
            )
        return stage("heats", present, places(present, max(1, size // 3)))
    last, here = t.published[-1], set(present)
    order = [each for each in [*last.resting, *finishing_order(t, last)] if each in here]
    cut = len(last.resting) + last.go_on
    through, others = order[:cut], order[cut:]
    if last.stage == "heats" and len(others) >= min(t.table_sizes):
        # Enough go on to fill whole heats, and the winner of each repechage at least.
        wanted = ceil((len(through) + places(others, 1)) / size) * size
        return stage("repechage", others, min(len(others), wanted - len(through)), through)
    heats = ceil(len(through) / size)
    if heats <= 1:
        finals = [_heat_sizes(t, len(each)) for each in (through, others[:size])]
        sizes = [each[0] for each in finals if each]
        return Stage("final", order[: sum(sizes)], sizes)
    name = {2: "semi_finals", 3: "quarter_finals", 4: "quarter_finals"}.get(heats, "heats_again")
    return stage(name, through, size * (1 if heats == 2 else max(2, heats * 2 // 3)))


def _all_seated(t: Tournament, count: int) -> bool:
    return count > 0 and sum(_heat_sizes(t, count)) == count
