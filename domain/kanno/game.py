"""Gather the rules of Kannō no Jōran for the table."""

from domain.declarations import command_schemas
from domain.events import plain
from domain.kanno import bots, commands, march, sequence, settlement, setup, story, strategy, war
from domain.kanno.chart import charted
from domain.kanno.realm import standard_realm
from domain.kanno.sides import SIDE_WORDS, SIDES
from domain.kanno.survey import KannoScenario, check_realm, survey
from domain.kanno.view_schema import KannoStateSchema
from domain.lesson import read_lessons
from domain.messages import msg
from domain.rules import Mode, Rules
from domain.workshop import BuiltIn, Workshop

_WORKSHOP = Workshop(
    noun=msg("Kannō scenario"),
    built_in={"japan": BuiltIn(msg("Japan, 1350"), {}, plain(charted(standard_realm())))},
    shape=KannoScenario,
    survey=survey,
    complete=charted,
    room=lambda options, realm: len(SIDES),
    spot=lambda facts: facts["area"] if "attacks" in facts else None,
    spots_title=msg("Where battles fall"),
)

KANNO: Rules[war.War] = Rules(
    name="kanno",
    title=msg("Kannō no Jōran"),
    blurb=msg("Japan, 1350. Three sides march in turn, pin each other, and fight for the land."),
    modes={"standard": Mode(msg("Standard"), (3,), sides=True)},
    terrains={},
    order=2,
    seat_titles=tuple(SIDE_WORDS.values()),
    workshop=_WORKSHOP,
    lessons=read_lessons(__package__),
    options=commands.KannoOptionsSchema(),
    position=commands.KannoPositionSchema(),
    commands=command_schemas(commands.March, commands.Pass),
    check_terrain=check_realm,
    initial=war.initial,
    evolve=war.evolve,
    view=war.view,
    view_schema=KannoStateSchema(),
    luck=war.luck,
    mid_turn=lambda state: state.marched_this_go,
    notes=story.notes,
    tell=story.tell,
    foretell=story.foretell,
    highlights=("battle", "retreat"),
    score_title=msg("Points"),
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
    likeness=war.likeness,
    appraise=strategy.appraise,
    appraisal_unit=msg("the hard bot’s own estimate of the position, not the game’s score"),
)
