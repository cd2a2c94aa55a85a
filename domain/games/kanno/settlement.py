"""Settle control, the score, the muster, the turn's order and victory. These are house rules."""

from collections.abc import Iterator
from functools import reduce
from itertools import count, cycle

from domain.games.kanno import events as e
from domain.games.kanno.sides import SIDES
from domain.games.kanno.war import EACH_TURN, FINAL, TURNS, War, evolve
from domain.kit import Chance, Option, Result, msg, rank

AREAS_PER_BAND = 3
FEWEST_BANDS = 2
ENDINGS = {
    "points": msg("The highest score after six turns. The capital breaks a tie."),
    "last_left": msg("Both other sides have resigned."),
}
SCORING = Option(
    msg("Scoring"),
    {EACH_TURN: msg("Every turn counts"), FINAL: msg("Only the last turn counts")},
    default=EACH_TURN,
    unset=FINAL,
    apart=True,
)


def changes_of_control(war: War) -> Iterator[e.ControlChanged]:
    for area, (side, *others) in war.camps.items():
        if not others and war.control.get(area) != side:
            yield e.ControlChanged(area, side)


def scoring(war: War) -> Iterator[e.PointsScored]:
    if war.scoring == EACH_TURN:
        points = {side: war.points(side) for side in SIDES}
        yield e.PointsScored(points, {side: war.score_of(side) + points[side] for side in SIDES})


def would_add(war: War) -> dict[str, int]:
    """Return what each side would add to its score, if this turn's control were settled now."""
    if war.ended or (war.scoring == FINAL and war.turn < TURNS):
        return dict.fromkeys(SIDES, 0)
    return held_if_settled(war)


def held_if_settled(war: War) -> dict[str, int]:
    settled = reduce(evolve, changes_of_control(war), war)
    return {side: settled.points(side) for side in SIDES}


def charted_scores(war: War) -> list[int]:
    """Return the scores or, where only the last turn will count, the points that are held."""
    return [war.points(side) if war.scoring == FINAL else war.score_of(side) for side in SIDES]


def charted_gains(war: War) -> list[int]:
    return [*would_add(war).values()] if war.scoring == EACH_TURN else []


def muster(war: War, side: str) -> Iterator[e.BandsMustered]:
    """Deal the side's new bands to its generals in turn, starting with the most skilled."""
    generals = [unit for unit in war.units if unit.side == side and unit.kind == "general"]
    if generals:
        due = max(FEWEST_BANDS, len(war.held_by(side)) // AREAS_PER_BAND)
        taken = {unit.id for unit in war.units}
        names = (name for n in count(1) if (name := f"{side}-{war.turn}-{n}") not in taken)
        leaders = cycle(sorted(generals, key=lambda general: -general.skill))
        bands = (e.Unit(next(names), side, "band", next(leaders).area) for _ in range(due))
        yield e.BandsMustered(side, tuple(bands))


def begin_turn(war: War, turn: int, chance: Chance) -> e.TurnBegan:
    standing: dict[str, tuple[int, ...]] = {side: (war.points(side),) for side in SIDES}
    rolls: list[e.Dice] = []
    while len(set(standing.values())) < len(SIDES):
        rolls.append(chance.roll(len(SIDES)))
        for side, die in zip(SIDES, rolls[-1], strict=True):
            standing[side] += (die,)
    order = sorted(SIDES, key=standing.__getitem__, reverse=True)
    return e.TurnBegan(turn, tuple(order), tuple(rolls))


def result(war: War) -> Result | None:
    if not war.ended and len(war.abandoned) < len(SIDES) - 1:
        return None
    in_capital = war.control.get(war.realm.capital)
    standing = {seat: (-war.score_of(side), side != in_capital) for seat, side in enumerate(SIDES)}
    retired = [SIDES.index(side) for side in war.abandoned]
    return rank(standing, retired, "points" if war.ended else "last_left")
