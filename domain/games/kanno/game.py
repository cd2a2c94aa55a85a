"""Declare Kannō no Jōran to the server."""

from domain.games.kanno import (
    art,
    bots,
    commands,
    march,
    orders,
    sequence,
    settlement,
    setup,
    story,
    strategy,
    war,
)
from domain.games.kanno.chart import charted
from domain.games.kanno.coach import COACH
from domain.games.kanno.expert import expert
from domain.games.kanno.picture import board
from domain.games.kanno.realm import standard_realm
from domain.games.kanno.sides import SIDE_WORDS, SIDES
from domain.games.kanno.survey import KannoScenario, check_realm, survey
from domain.games.kanno.view import view
from domain.games.kanno.view_schema import KannoStateSchema
from domain.kit import (
    BuiltIn,
    Game,
    Page,
    Position,
    Story,
    Workshop,
    msg,
    plain,
    read_lessons,
    read_translations,
)

_WORKSHOP = Workshop(
    noun=msg("Kannō scenario"),
    built_in={"japan": BuiltIn(msg("Japan, 1350"), {}, plain(charted(standard_realm())))},
    terrain=lambda options: standard_realm(final=options["scoring"] == war.FINAL),
    check=check_realm,
    draw=board.draw_empty,
    shape=KannoScenario,
    survey=survey,
    complete=charted,
    room=lambda options, realm: len(SIDES),
    spot=lambda facts: facts["area"] if "attacks" in facts else None,
    spots_title=msg("Where battles fall"),
)

KANNO: Game[war.War] = Game(
    name="kanno",
    seats=[len(SIDES)],
    commands=[commands.March, commands.Pass],
    begin_with=lambda setting: war.initial(setting.options, setting.terrain),
    to_move=lambda state: SIDES.index(state.to_move) if state.to_move else None,
    moves=march.moves,
    decide_for=sequence.decide,
    evolve=war.evolve,
    scores=settlement.charted_scores,
    gains=settlement.charted_gains,
    picture_for=board.draw,
    options={"scoring": settlement.SCORING},
    set_up=setup.start,
    result=settlement.result,
    endings=settlement.ENDINGS,
    title=msg("Kannō no Jōran"),
    blurb=msg("Japan, 1350. Three sides march in turn, pin each other, and fight for the land."),
    sides=tuple(SIDE_WORDS.values()),
    colours=("#d9452f", "#4a72d9", "#2a9455"),  # They are lighter than the map's, for dark pages.
    translations=read_translations(__package__),
    bots={"easy": bots.easy, "medium": strategy.medium, "hard": strategy.hard},
    expert=expert,
    judges_moves=True,
    luck=war.luck,
    mid_turn=lambda state: state.marched_this_go,
    suppose_turn=sequence.suppose_turn,
    calls_off=orders.calls_off,
    retire=sequence.retire,
    halt=war.ended,
    schema_prefix="",
    order=2,
    position=Position(
        view=view,
        schema=KannoStateSchema(),
        given=commands.KannoPositionSchema(),
        likeness=war.likeness,
    ),
    story=Story(
        notes=story.notes,
        tell=story.tell,
        foretell=story.foretell,
        highlights=("battle", "retreat"),
    ),
    coach=COACH,
    lessons=read_lessons(__package__),
    workshop=_WORKSHOP,
    page=Page(__package__, art=art),
)
