"""A game in mid-play, to illustrate the home page and the rules."""

from functools import cache
from random import Random

from domain.catalogue import GAMES
from domain.chance import RandomChance
from domain.events import Json
from domain.table.commands import AddBot
from domain.table.seating import agree_terms
from domain.table.sitting import Sitting
from projections.board import board_view


@cache
def sample_board(game: str) -> Json:
    rules, random = GAMES[game], Random(3)
    seats = max(n for n in next(iter(rules.modes.values())).seats if n <= 4)
    sitting = Sitting(agree_terms(game, {}, seats), 0, RandomChance(random))
    for _ in range(seats):
        sitting.give(AddBot("easy"))
    for _ in range(3 * seats):
        if command := rules.bots["easy"](sitting.table.play, random):
            sitting.give(command, seat=sitting.table.waiting_for[0])
    return board_view(sitting.table)
