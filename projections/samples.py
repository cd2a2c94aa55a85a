"""Play the first moves of a game, to illustrate the home page and the rules."""

from functools import cache
from random import Random

from domain.catalogue import GAMES
from domain.chance import RandomChance
from domain.play.bots import choose
from domain.play.sight import Sight
from domain.table.commands import AddBot, Resign
from domain.table.seating import agree_terms
from domain.table.unit_of_work import UnitOfWork
from projections.overview import GameOverview, overview_of


@cache
def sample_overview(game: str) -> GameOverview:
    rules, random = GAMES[game], Random(3)
    sizes = next(iter(rules.modes.values())).seats
    seats = max((n for n in sizes if n <= 4), default=sizes[0])
    uow = UnitOfWork(agree_terms(game, {}, seats), 0, RandomChance(random))
    for _ in range(seats):
        uow.execute(AddBot("easy"))
    for _ in range(3 * seats):
        for seat in uow.table.waiting_for[:1]:
            uow.execute(choose(uow.table.play, seat, "easy", random) or Resign(), seat=seat)
    return overview_of(uow.table, Sight(0))
