"""Decide who plays in the next round of a knockout or a keirin, and how many go on from it."""

from collections.abc import Sequence
from math import ceil

from msgspec.structs import replace

from domain.messages import Refusal, msg
from domain.tournament import double_elimination
from domain.tournament.ranking import through_the_cut
from domain.tournament.stages import Stage, dealt, finals, finishing_order, heat_sizes, places_on
from domain.tournament.state import Round, Tournament

SMALLEST_KEIRIN = 12
TIE_RULE = msg(
    "A tie for the last place that goes on is settled by more points in the tournament so far, "
    "and then by the better seed."
)
CUT_TIE_RULE = msg("A tie for the last place that goes on is settled by the rank before the cut.")


def had_its_final(t: Tournament) -> bool:
    """Say whether the latest round is a final that will not be played again."""
    last = t.published[-1:]
    return bool(last) and last[0].stage == "final" and not double_elimination.is_replay_due(t)


def next_stage(t: Tournament, present: list[str]) -> Stage | None:
    """Return the next stage, or None after the final. `present` lists who may play, by seed."""
    if had_its_final(t):
        return None
    if t.terms.format.type == "double_elimination":
        return double_elimination.next_stage(t, present)
    if t.knockout:  # Whoever didn't turn up is out, even where losers get another chance.
        absent = set(t.published[-1].absentees)
        present = [each for each in present if each not in absent]
    return (_keirin if t.terms.format.type == "keirin" else _knockout)(t, present)


def going_on(t: Tournament, round_: Round, present: list[str]) -> list[str]:
    """Return who went on to the next round or, until that is published, who would."""
    if not round_.go_on or not round_.complete:
        return []
    later = t.published[round_.number :]
    stage = _stage_of(later[0]) if later else next_stage(t, present)
    assert stage
    through = stage.through_from(round_)
    then = replace(t, rounds=t.rounds[: round_.number])  # Later points must not change the order.
    return [each for each in finishing_order(then, round_) if each in through]


def _stage_of(round_: Round) -> Stage:
    draws = [(heat.entrants, [len(heat.entrants)]) for heat in round_.heats]
    return Stage(round_.stage, round_.byes, draws, resting=round_.resting, beaten=round_.beaten)


def _knockout(t: Tournament, present: list[str]) -> Stage:
    form, here = t.terms.format.cut or t.terms.format, set(present)
    field, losers = present, list[str]()
    if t.knockout:
        last = t.published[-1]
        order = finishing_order(t, last)
        through = [each for each in order[: last.go_on] if each in here]
        reserves = [each for each in order[last.go_on :] if each in here]
        # Where the game can't seat that number, the best losers make it up, short of all of them.
        most = len(reserves) - (len(through) >= min(t.table_sizes))
        extra = next((n for n in range(most + 1) if _all_seated(t, len(through) + n)), 0)
        field, losers = through + reserves[:extra], reserves[extra:]
    elif t.terms.format.cut:
        field = through_the_cut(t, present)
    if heat_sizes(t, len(field)) == [len(field)]:
        return finals(t, field, losers if form.third_place else ())
    stage, advance = dealt(t, "heats", field), form.advance or 1
    return stage._replace(advance=advance, go_on=places_on(stage, advance))


def _keirin(t: Tournament, present: list[str]) -> Stage:
    size = t.table_size

    def stage(name: str, field: list[str], go_on: int, resting: Sequence[str] = ()) -> Stage:
        seated, heats = dealt(t, name, field), len(heat_sizes(t, len(field)))
        advance = max(0, go_on - len(seated.byes)) // max(1, heats)
        return seated._replace(advance=advance, go_on=go_on, resting=resting)

    def places(field: list[str], each_heat: int) -> int:
        sizes = heat_sizes(t, len(field))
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
        return finals(t, through, others)
    name = {2: "semi_finals", 3: "quarter_finals", 4: "quarter_finals"}.get(heats, "heats_again")
    return stage(name, through, size * (1 if heats == 2 else max(2, heats * 2 // 3)))


def _all_seated(t: Tournament, count: int) -> bool:
    return count > 0 and sum(heat_sizes(t, count)) == count
