"""Every game that the server plays."""

from typing import Any

from domain.kanno.game import KANNO
from domain.spokes.game import SPOKES
from domain.table.game import Game

_GAMES: list[Game[Any]] = [SPOKES, KANNO]
GAMES = {game.name: game for game in _GAMES}
