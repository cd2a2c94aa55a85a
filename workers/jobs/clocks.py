"""Time a seat out, or look again when it could next have run out."""

from collections.abc import Sequence

from domain.table.commands import TimeOut
from domain.table.unit_of_work import UnitOfWork
from service.lanes import SOONEST_AGAIN
from service.storage.marks import Done
from service.stream_names import id_of
from service.wiring import Velodrome


def watch(velodrome: Velodrome, streams: Sequence[str]) -> dict[str, Done]:
    return {stream: _watch(velodrome, stream) for stream in streams}


def _watch(velodrome: Velodrome, stream: str) -> Done:
    timekeeping = velodrome.timekeeping

    def time_out(uow: UnitOfWork) -> None:
        # Judged at the last pulse, not now: nobody runs out while the site can't be reached.
        for seat, left in timekeeping.time_left(uow.table, timekeeping.last_seen_up()).items():
            if not left:
                return uow.execute(TimeOut(), seat=seat)
        return None

    table = velodrome.games.sit(id_of(stream), None, time_out)
    # Not the deadline itself, since a holiday that puts it off may be cut short at any moment.
    left = timekeeping.time_left(table).values()
    return Done(table.version, velodrome.now() + max(SOONEST_AGAIN, min(left)) if left else None)
