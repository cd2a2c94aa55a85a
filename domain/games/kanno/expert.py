"""The expert bot plays each of its best marches out to the end of the phase."""

from collections.abc import Callable
from contextlib import suppress
from heapq import nlargest
from random import Random

from domain.games.kanno import events as e
from domain.games.kanno import strategy
from domain.games.kanno.commands import Pass
from domain.games.kanno.outlook import Outlook
from domain.games.kanno.plans import rivals_can_answer
from domain.games.kanno.sequence import Play
from domain.games.kanno.war import War
from domain.kit import Command, DiceAhead, NoChance

SHORTLIST = 6
PRIOR = 0.5  # What a march gains at once counts this much, beside how the phase ends.
WHIM = 0.02  # A march is overrated by up to this many points, so that openings differ.
_MARCHING = e.StackMarched, e.SidePassed, e.SideHalted, e.GoBegan


def expert(war: War, random: Random, in_time: Callable[[], bool]) -> Command:
    """Choose the march or pass after which the phase ends best, if all sides then play greedily."""
    side = war.to_move
    assert side
    if war.marched_this_go and rivals_can_answer(war):
        return Pass()
    plans = nlargest(SHORTLIST, strategy.plans_of(war, strategy.BAND), key=lambda plan: plan.gain)
    gains: dict[Command, float] = {plan.command(): plan.gain for plan in plans} | {Pass(): 0}
    worth: dict[Command, float] = {}
    for command in sorted(gains, key=gains.__getitem__, reverse=True):
        if worth and not in_time():
            break
        lead = Outlook(_before_the_battles(war, command), side, strategy.BAND).total()
        worth[command] = lead + PRIOR * gains[command] + WHIM * random.random()
    return max(worth, key=worth.__getitem__)


def _before_the_battles(war: War, command: Command) -> War:
    """Play a command and every side's replies by the rules, until the phase's marching is over."""
    play = Play(war, NoChance())
    with suppress(DiceAhead):
        while war.to_move:
            for event in play.obey(war.to_move, command):
                if not isinstance(event, _MARCHING):
                    return war
                war = play.war
            command = strategy.greediest(war)
    return war
