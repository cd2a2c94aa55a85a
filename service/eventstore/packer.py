"""The packer packs the streams that ended long enough ago, oldest first."""

from collections.abc import Sequence
from dataclasses import dataclass

from domain.spans import MINUTE, SECOND
from projections.views import TO_PACK
from service.eventstore.outbox import Done, Outbox
from service.eventstore.projector import Projector
from service.eventstore.queues import PACKING
from service.eventstore.views import ViewStore
from service.runtime.clock import Now
from service.settings import Settings

SWEEP = "packing:sweep"  # This is the queue's one entry, which is always due again.
AT_ONCE = 50  # It is few, since the thinking bots wait in the same process.
# An upgrade or a restore may list games that ended long ago, so the list is looked at now and then.
LONGEST_REST = 10 * MINUTE


@dataclass(frozen=True)
class Packer:
    _views: ViewStore
    _projector: Projector
    _outbox: Outbox
    _settings: Settings
    _now: Now

    def start(self) -> None:
        self._outbox.retry(PACKING, [SWEEP], self._now())

    def job(self, sweeps: Sequence[str]) -> dict[str, Done]:
        return {each: self.sweep() for each in sweeps}

    def sweep(self) -> Done:
        now, age = self._now(), self._settings.pack_after * SECOND
        oldest = self._views.lowest_ranks([TO_PACK], AT_ONCE)
        for stream in (stream for ended, stream in oldest if ended + age <= now):
            if not self._views.pack(stream):  # Unmended, it would stay at the head of the list.
                self._projector.rebuild([stream])
                self._views.pack(stream)
        waiting = [ended for ended, _ in oldest if ended + age > now]
        if len(oldest) == AT_ONCE and not waiting:
            return Done(0, now)
        rest = min(waiting, default=now) + age - now
        return Done(0, now + max(SECOND, min(rest, LONGEST_REST)))
