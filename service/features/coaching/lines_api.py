from typing import Annotated

from domain.schemas import Between, Length
from domain.table.variation import LONGEST, Variation
from projections.views import about
from service.features.coaching.lines import Lines, TriedLineView
from service.features.games.access import Seen, may_watch
from service.features.games.views import GameCommand
from service.http import scopes
from service.http.limits import MINUTE, Rate
from service.http.requests import Request, Version
from service.http.routes import Routes

routes = Routes("lines", "Trying other moves in a finished game", scopes.PLAY)
LINES = Rate("lines", MINUTE, player=600, address=600)

LineCommands = Annotated[
    tuple[GameCommand, ...], Length(0, LONGEST), about("Each is for the seat that is to move.")
]


class VariationRequest(Request):
    version: Annotated[Version, about("The moment of the game from which the line starts.")]
    commands: LineCommands = ()
    rolls: Annotated[
        tuple[Annotated[int, Between(0, 9999)], ...],
        Length(0, LONGEST),
        about("By command. 0 keeps the game's own dice, and each other number is another roll."),
    ] = ()

    @property
    def variation(self) -> Variation:
        return Variation(self.version, self.commands, self.rolls)


class LineRequest(VariationRequest):
    advice: Annotated[bool, about("False leaves out `chances` and `best`, which take time.")] = True


@routes.post("/games/<game>/lines", access=may_watch, scopes=scopes.PLAY.to_read, limits=(LINES,))
def try_line(lines: Lines, seen: Seen, body: LineRequest) -> TriedLineView:
    """Play commands from a moment of a finished game, and weigh the outcome. Nothing is stored."""
    return lines.line(lines.play(seen.game, body.variation), seen.viewer, advice=body.advice)
