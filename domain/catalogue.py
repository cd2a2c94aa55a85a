"""Every game that the server plays."""

from domain.kanno.game import KANNO
from domain.rules import AnyRules
from domain.spokes.game import SPOKES

_GAMES: list[AnyRules] = [SPOKES, KANNO]
GAMES = {game.name: game for game in _GAMES}
