"""The stronger bots, and their opinion of a player's command."""

from random import Random

from domain.events import Command
from domain.kanno.commands import March, Pass
from domain.kanno.forecast import force_of
from domain.kanno.march import march
from domain.kanno.outlook import Outlook
from domain.kanno.planning import TRIFLE, best_campaign, gain_of, options
from domain.kanno.war import War
from domain.table.game import Appraisal
from domain.words import Refusal

WHIM = 1.0  # how far `medium` may overrate a march
PATIENCE = 0.15  # in points, what `hard` will pay to stay in the phase


def medium(war: War, random: Random) -> Command:
    """Judges as `hard` does, but roughly, and one march at a time."""
    side = war.to_move
    assert side
    if war.marched_this_go and _rivals_can_answer(war):
        return Pass()
    gainful = [each for each in options(war, side, Outlook(war, side)) if each.gain > TRIFLE]
    if not gainful:
        return Pass()
    return max(gainful, key=lambda each: each.gain * (1 + WHIM * random.random())).command()


def hard(war: War, random: Random) -> Command:
    """Plans all its marches, makes one, and plans again when its rivals have answered."""
    return _best_command(war)


def appraise(war: War, command: Command) -> Appraisal | None:
    """None for anything but a legal march or pass."""
    side = war.to_move
    if not side or not isinstance(command, March | Pass):
        return None
    outlook = Outlook(war, side)
    try:
        gain = _gain(war, side, outlook, command)
    except Refusal:
        return None
    better = _best_command(war)
    loss = max(0.0, _gain(war, side, outlook, better) - gain)
    return Appraisal(round(gain, 2), round(loss, 2), better)


def _best_command(war: War) -> Command:
    side = war.to_move
    assert side
    if war.marched_this_go and _rivals_can_answer(war):
        return Pass()
    outlook = Outlook(war, side)
    ranked, left = options(war, side, outlook), war.marches_left[side]
    if marches := best_campaign(outlook, ranked, left).marches:
        return max(marches, key=lambda each: each.gain).command()
    if ranked and left > 1 and _rivals_can_answer(war) and ranked[0].gain > -PATIENCE:
        return ranked[0].command()  # to pass now would give up the last word
    return Pass()


def _gain(war: War, side: str, outlook: Outlook, command: Command) -> float:
    if not isinstance(command, March):
        return 0.0
    marched = march(war, side, command)
    force = force_of(unit for unit in war.units if unit.id in command.units)
    gain = gain_of(outlook, outlook.garrisons, marched.origin, marched.to, force)
    return gain + outlook.pin(marched.to)


def _rivals_can_answer(war: War) -> bool:
    return any(left for side, left in war.marches_left.items() if side != war.to_move)
