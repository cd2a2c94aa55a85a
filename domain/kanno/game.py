"""Kannō no Jōran, as the table sees it."""

from domain.kanno import bots, commands, march, sequence, settlement, setup, story, war
from domain.kanno.realm import standard_realm
from domain.table.game import Game, Mode
from domain.words import say

KANNO: Game[war.War] = Game(
    name="kanno",
    title=say("Kannō no Jōran"),
    blurb=say("Japan, 1350. Three sides march in turn, pin each other, and fight for the land."),
    modes={"standard": Mode(say("Standard"), (3,))},
    terrains={},
    options=commands.KannoOptionsShape(),
    position=commands.KannoPositionShape(),
    commands=[commands.MarchShape(), commands.PassShape()],
    initial=war.initial,
    evolve=war.evolve,
    view=war.view,
    luck=war.luck,
    mid_turn=lambda state: state.marched_this_go,
    notes=story.notes,
    tell=story.tell,
    endings=settlement.ENDINGS,
    revision=1,
    terrain=lambda options: standard_realm(),
    start=setup.start,
    decide=sequence.decide,
    retire=sequence.retire,
    waiting_for=sequence.waiting_for,
    suppose_turn=sequence.suppose_turn,
    result=settlement.result,
    choices=march.choices,
    bots={"easy": bots.easy},
)
