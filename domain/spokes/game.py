"""Gather the rules of Spokes for the table."""

from msgspec.structs import replace

from domain.declarations import command_schemas
from domain.lesson import read_lessons
from domain.messages import msg
from domain.rules import Rules
from domain.spokes import bots, commands, finish, race, routes, setup, solver, story, turn
from domain.spokes.survey import SpokesTrack, check_layout, survey
from domain.spokes.track import layouts
from domain.spokes.view_schema import SpokesStateSchema
from domain.workshop import BuiltIn, Workshop

_TRACK_WORDS = {"classic": msg("Classic track"), "endurance": msg("Endurance track")}
_WORKSHOP = Workshop(
    noun=msg("Spokes track"),
    built_in={
        name: BuiltIn(_TRACK_WORDS[name], {"track": name}, layout)
        for name, layout in layouts().items()
    },
    shape=SpokesTrack,
    survey=survey,
    room=lambda options, layout: len(layout["start_spaces"]) // setup.bikes_each(options["mode"]),
    spot=lambda facts: facts.get("fell_back") or facts.get("to"),
    spots_title=msg("Where bikes stop"),
)

SPOKES: Rules[race.Race] = Rules(
    name="spokes",
    title=msg("Spokes"),
    blurb=msg("Swap one spoke, ride its colour as far as it runs, and finish three laps first."),
    modes=race.MODES,
    terrains={"track": _TRACK_WORDS},
    order=1,
    workshop=_WORKSHOP,
    lessons=read_lessons(__package__),
    options=commands.SpokesOptionsSchema(),
    position=commands.SpokesPositionSchema(),
    commands=command_schemas(commands.PlaceBike, commands.TakeTurn),
    check_terrain=check_layout,
    initial=race.initial,
    evolve=race.evolve,
    view=race.view,
    view_schema=SpokesStateSchema(),
    luck=race.luck,
    mid_turn=lambda state: False,
    notes=story.notes,
    tell=story.tell,
    foretell=story.foretell,
    score_title=msg("Spokes to go"),
    scores=finish.scores,
    endings=finish.ENDINGS,
    stalemates=("called",),
    revision=1,
    terrain=lambda options: layouts()[options["track"]],
    start=setup.start,
    decide=turn.decide,
    retire=turn.retire,
    waiting_for=lambda state: [] if state.turn is None else [state.turn],
    suppose_turn=lambda state, seat: replace(state, turn=seat),
    result=finish.result,
    choices=routes.choices,
    bots={"easy": bots.easy, "medium": bots.medium, "hard": bots.hard},
    likeness=lambda state: state.colours,
    side_of=finish.side_of,
    appraise=bots.appraise,
    solve=solver.solve,
)
