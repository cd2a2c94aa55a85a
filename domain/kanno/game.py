"""Kannō no Jōran, as the table sees it."""

from domain.kanno import bots, commands, march, sequence, settlement, setup, story, strategy, war
from domain.kanno.realm import check_realm, standard_realm
from domain.kanno.sides import SIDES
from domain.kanno.view_shape import KannoViewShape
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
    check_terrain=check_realm,
    initial=war.initial,
    evolve=war.evolve,
    view=war.view,
    view_shape=KannoViewShape(),
    luck=war.luck,
    mid_turn=lambda state: state.marched_this_go,
    notes=story.notes,
    tell=story.tell,
    highlights=("battle", "retreat"),
    score_title=say("Points"),
    scores=lambda state: [state.points(side) for side in SIDES],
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
    bots={"easy": bots.easy, "medium": strategy.medium, "hard": strategy.hard},
    appraise=strategy.appraise,
    appraisal_unit=say("the hard bot’s own estimate of the position, not the game’s score"),
)
