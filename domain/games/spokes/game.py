"""Declare Spokes to the server."""

from msgspec.structs import replace

from domain.games.spokes import bots, commands, finish, race, routes, setup, story, turn
from domain.games.spokes.coach import COACH
from domain.games.spokes.expert import expert
from domain.games.spokes.orders import calls_off
from domain.games.spokes.picture import board
from domain.games.spokes.survey import SpokesTrack, check_layout, survey
from domain.games.spokes.track import layouts
from domain.games.spokes.view_schema import SpokesStateSchema
from domain.kit import (
    BuiltIn,
    Game,
    Option,
    Page,
    Position,
    Story,
    Workshop,
    msg,
    read_lessons,
    read_translations,
)

_TRACK_WORDS = {
    "classic": msg("Classic track"),
    "endurance": msg("Endurance track"),
    "wide": msg("Wide track"),
}
_WORKSHOP = Workshop(
    noun=msg("Spokes track"),
    built_in={
        name: BuiltIn(_TRACK_WORDS[name], {"track": name}, layout)
        for name, layout in layouts().items()
    },
    terrain=lambda options: layouts()[options["track"]],
    check=check_layout,
    draw=board.draw_empty,
    shape=SpokesTrack,
    survey=survey,
    room=setup.room,
    spot=lambda facts: facts.get("fell_back") or facts.get("to"),
    spots_title=msg("Where bikes stop"),
)

SPOKES: Game[race.Race] = Game(
    name="spokes",
    seats=range(1, 7),
    commands=[commands.PlaceBike, commands.TakeTurn],
    begin_with=lambda setting: race.initial(setting.options, setting.terrain),
    to_move=lambda state: state.turn,
    moves=routes.moves,
    decide_for=turn.decide,
    evolve=race.evolve,
    scores=finish.scores,
    scores_add_up=False,
    picture_for=board.draw,
    options={"track": Option(msg("Track"), _TRACK_WORDS, "classic")},
    modes=race.MODES,
    set_up=setup.start,
    result=finish.result,
    endings=finish.ENDINGS,
    stalemates=("called",),
    title=msg("Spokes"),
    blurb=msg("Swap one spoke, ride its colour as far as it runs, and finish three laps first."),
    score_title=msg("Spokes to go"),
    translations=read_translations(__package__),
    bots={"easy": bots.easy, "medium": bots.medium, "hard": bots.hard},
    expert=expert,
    judges_moves=True,
    choices=routes.choices,
    luck=race.luck,
    mid_turn=lambda state: False,
    suppose_turn=lambda state, seat: replace(state, turn=seat),
    calls_off=calls_off,
    retire=turn.retire,
    halt=lambda state: replace(state, turn=None),
    side_of=finish.side_of,
    schema_prefix="",
    order=1,
    position=Position(
        view=race.view,
        schema=SpokesStateSchema(),
        given=commands.SpokesPositionSchema(),
        likeness=lambda state: state.colours,
    ),
    story=Story(notes=story.notes, tell=story.tell, foretell=story.foretell),
    coach=COACH,
    lessons=read_lessons(__package__),
    workshop=_WORKSHOP,
    page=Page(__package__, art=board),
)
