"""Every game that the server plays."""

from typing import Any

from domain.kanno.game import KANNO
from domain.rules import Rules
from domain.spokes.game import SPOKES

_GAMES: list[Rules[Any]] = [SPOKES, KANNO]
GAMES = {game.name: game for game in _GAMES}
