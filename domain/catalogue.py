"""Every game that the server plays."""

from typing import Any

from domain.spokes.game import SPOKES
from domain.table.game import Game

GAMES: dict[str, Game[Any]] = {game.name: game for game in [SPOKES]}
