"""Move for a bot."""

from collections.abc import Sequence
from random import Random

from domain.table.commands import Resign
from domain.table.unit_of_work import UnitOfWork
from service.lanes import BOTS, bot_lane
from service.storage.marks import Done
from service.stream_names import id_of
from service.wiring import Velodrome


def move(velodrome: Velodrome, streams: Sequence[str], lane: str = BOTS) -> dict[str, Done]:
    return {stream: _move(velodrome, stream, lane) for stream in streams}


def _move(velodrome: Velodrome, stream: str, lane: str) -> Done:
    table = velodrome.games.tables.load(stream).state
    seat = next(iter(table.waiting_for), None)
    if seat is None or not (level := table.bot_at(seat)) or bot_lane(level) != lane:
        return Done(table.version)
    command = table.rules.bots[level](table.play, Random()) or Resign()

    def act(uow: UnitOfWork) -> None:
        if uow.table.version == table.version:  # else another prompt got there first
            uow.execute(command, seat=seat)

    velodrome.games.sit(id_of(stream), None, act)
    return Done(table.version)  # the stream has moved on, so it is looked at again
