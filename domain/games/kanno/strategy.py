"""The medium and hard bots choose their marches here, and the hard one appraises a player's."""

from collections.abc import Iterator
from random import Random

from domain.games.kanno.commands import March, Pass
from domain.games.kanno.events import Unit
from domain.games.kanno.forecast import force_of
from domain.games.kanno.march import destinations, march, ready
from domain.games.kanno.outlook import Outlook
from domain.games.kanno.plans import Plan, best_first, rivals_can_answer, roughly_best
from domain.games.kanno.war import War
from domain.kit import Appraisal, Command, Refusal

BAND = 0.7  # A band is worth this many points for each turn that it has still to serve.
CHEAP_BAND = 0.15  # The medium bot values a band at only this much.
WHIM = 1.0  # The medium bot overrates a march by up to this share of its gain.
SLIGHT_WHIM = 0.25  # The hard bot does so by this much, so that its openings differ.
TRIFLE = 0.02  # A march must gain more than this many points.
PATIENCE = 0.15  # The hard bot will give up this many points to stay in the phase.


def medium(war: War, random: Random) -> Command:
    """Choose as `hard` does, but spend troops too freely for land, and rank marches roughly."""
    side = war.to_move
    assert side
    if war.marched_this_go and rivals_can_answer(war):
        return Pass()
    plans = [p for p in _plans(war, side, Outlook(war, side, CHEAP_BAND)) if p.gain > TRIFLE]
    return roughly_best(plans, WHIM, random).command() if plans else Pass()


def hard(war: War, random: Random) -> Command:
    """Choose the march that adds most to the lead, but only one a go while a rival can answer."""
    side = war.to_move
    assert side
    return _best_command(war, side, Outlook(war, side, BAND), random)


def appraise(war: War, command: Command) -> Appraisal | None:
    """Weigh a legal march or pass against the hard bot's choice. Return None for anything else."""
    side = war.to_move
    if not side or not isinstance(command, March | Pass):
        return None
    outlook = Outlook(war, side, BAND)
    try:
        gain = _gain(war, side, outlook, command)
    except Refusal:
        return None
    better = _best_command(war, side, outlook)
    loss = max(0.0, _gain(war, side, outlook, better) - gain)
    return Appraisal(round(gain, 2), round(loss, 2), better)


def _best_command(war: War, side: str, outlook: Outlook, whims: Random | None = None) -> Command:
    answerable = rivals_can_answer(war)
    if war.marched_this_go and answerable:
        return Pass()
    # To pass now would give up the last word, so an idle march may be better.
    least = -PATIENCE if answerable and war.marches_left[side] > 1 else TRIFLE
    if not (plans := [plan for plan in _plans(war, side, outlook) if plan.gain > least]):
        return Pass()
    best = roughly_best(plans, SLIGHT_WHIM, whims) if whims else max(plans, key=lambda p: p.gain)
    return best.command()


def _plans(war: War, side: str, outlook: Outlook) -> Iterator[Plan]:
    for origin, units in ready(war, side).items():
        for stack in _stacks(units):
            force = force_of(stack)
            for to in destinations(war, stack):
                yield Plan(outlook.gain(origin, to, force), stack, to)


def _stacks(units: list[Unit]) -> list[list[Unit]]:
    """Return up to seven stacks to try, some of the camp's best units and some of its weakest."""
    ranked = best_first(units)
    count = len(ranked)
    heads = sorted(size for size in {1, count // 2, count - 2, count - 1, count} if size > 0)
    tails = sorted(size for size in {1, count // 2} if 0 < size < count)
    return [ranked[:size] for size in heads] + [ranked[-size:] for size in tails]


def _gain(war: War, side: str, outlook: Outlook, command: Command) -> float:
    if not isinstance(command, March):
        return 0.0
    marched = march(war, side, command)
    force = force_of(unit for unit in war.units if unit.id in command.units)
    return outlook.gain(marched.origin, marched.to, force)
