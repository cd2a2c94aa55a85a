"""All processes of a store go by one time, whatever their machines' clocks say."""

import socket
import time
from contextlib import suppress

from domain.spans import MINUTE, SECOND
from service.eventstore import queues
from service.eventstore.outbox import Outbox
from service.features.clocks.queries import LONGEST_SILENCE, ClockQueries
from service.features.clocks.store import Heartbeat
from service.runtime.clock import Now, steady_clock, wall_clock
from service.storage.connection import STORAGE_ERRORS
from service.storage.host import HostNotes

HOLD = 10 * MINUTE  # A jump of the date is ignored for this long, in case it is a mistake.
CLOSE = 250  # Clocks that are this many milliseconds apart count as the same.
SYNC_SECONDS = 1  # It is under `LONGEST_SILENCE`, within which all must have taken a new date.


class SharedTime:
    """This `Now` follows Redis's clock, and counts steadily between two looks at it.

    When Redis's date jumps, whoever notices stores the difference. Every process then goes on from
    the old date, until the jump is undone or has lasted for `HOLD`.
    """

    def __init__(
        self,
        heartbeat: Heartbeat,
        notes: HostNotes,
        redis_clock: Now,
        wall: Now = wall_clock,
        steady: Now = steady_clock,
    ) -> None:
        self._heartbeat, self._notes = heartbeat, notes
        self._redis_clock, self._wall, self._steady = redis_clock, wall, steady
        self._offset = wall() - steady()  # Adding this to the steady clock gives the shared time.
        self._last_look: tuple[int, int] | None = None  # It pairs the steady clock with Redis's.
        self._quiet_until = steady()

    def __call__(self) -> int:
        # Where it agrees, the machine's clock is used, so that its processes agree exactly.
        shared, wall = self._steady() + self._offset, self._wall()
        return wall if abs(wall - shared) <= CLOSE else shared

    def keep_in_step(self) -> None:
        while True:
            time.sleep(SYNC_SECONDS)
            with suppress(*STORAGE_ERRORS):
                self.sync()

    def sync(self) -> None:
        notes, asked = self._notes.read(), self._steady()
        redis, wall, steady = self._redis_clock(), self._wall(), self._steady()
        if steady - asked > CLOSE:
            return  # The answer took too long to say what the time is.
        if self._last_look and steady - self._last_look[0] < MINUTE:
            jump = (redis - self._last_look[1]) - (steady - self._last_look[0])
            if abs(jump) > LONGEST_SILENCE:
                self._hold(redis, jump, steady + self._offset)
                notes = self._notes.read()
        held = notes.held_offset
        if held and not -CLOSE <= redis - notes.held_since < HOLD:
            self._notes.release("held_offset", held)  # Otherwise it would apply on that date.
            held = 0
        self._offset, self._last_look = redis + held - steady, (steady, redis)
        if abs(wall - redis) > SECOND and steady >= self._quiet_until:
            self._quiet_until = steady + MINUTE
            machine = socket.gethostname()
            self._notes.note(skewed_at=self(), skewed_by=wall - redis, skewed_machine=machine)

    def _hold(self, redis: int, jump: int, expected: int) -> None:
        if (self._heartbeat.last() or 0) > self() + LONGEST_SILENCE:
            return  # The others saw that time pass, so it was this machine that stood still.
        if abs(expected - redis) > LONGEST_SILENCE:
            self._notes.note(
                held_since=redis, held_offset=expected - redis, jumped_at=expected, jumped_by=jump
            )
        else:
            self._notes.note(held_offset=0)  # The date is right again.


def reschedule_work(clocks: ClockQueries, outbox: Outbox, notes: HostNotes, now: Now) -> None:
    """Make all waiting work due once the date has been set back, since it was timed by the old one.

    A job that finds nothing to do yet asks for its own time again.
    """
    for start, end in clocks.outages().set_backs[-1:]:
        settled = end + LONGEST_SILENCE <= clocks.last_seen_up() != start  # Every process has it.
        if settled and notes.read().rescheduled != end:
            for queue in queues.ALL:
                outbox.add(queue, outbox.pending(queue), now())
            notes.note(rescheduled=end)
