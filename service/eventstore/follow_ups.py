"""A request records a decision, and one job carries out whatever follows from it.

The job remembers no step. It asks each feature to compare what it holds with the decision, and
mends the differences. So it may be cut short, repeated, or run twice at once.
"""

import logging
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextvars import ContextVar
from time import monotonic
from typing import NamedTuple

from service.eventstore.outbox import Done, Outbox
from service.eventstore.queues import FLOW, FOLLOW_UPS, NOTICES, VIEWS
from service.eventstore.streams import id_of, kind_of
from service.runtime.clock import Now
from service.storage.connection import is_outage

log = logging.getLogger(__name__)

# A mend may record further decisions. Their subjects are added here, and share the job's time.
_subjects: ContextVar[list[str] | None] = ContextVar("subjects", default=None)


class Difference(NamedTuple):
    """Something has yet to follow from a decision, and `mend` makes it do so."""

    about: str  # This is the stream or hash that is out of step.
    what: str  # These words follow its name in what `velodrome verify` prints.
    mend: Callable[[], object]


Compare = Callable[[str], Iterable[Difference]]  # It is given a subject's id, and only reads.


class FollowUps:
    """A subject is the stream or the hash in which a decision is stored, named `kind:id`."""

    def __init__(self, outbox: Outbox, now: Now) -> None:
        self._outbox, self._now = outbox, now
        self.comparisons = defaultdict[str, list[Compare]](list)  # Features add these, by kind.
        self.seconds = 1.0  # A request, or a worker, turns to other things after this long.

    def differences(self, subject: str) -> Iterator[Difference]:
        for compare in self.comparisons.get(kind_of(subject), ()):
            yield from compare(id_of(subject))

    def record(
        self, name: str, fields: Mapping[str, str], expected: Mapping[str, str] = {}
    ) -> bool:
        """Store a decision in a hash, with its outbox entry, if `expected` holds. Then hurry."""
        if stored := self._outbox.put(FOLLOW_UPS, name, fields, self._now(), expected):
            self.hurry(name)
        return stored

    def check_later(self, subject: str, after: int) -> None:
        self._outbox.add(FOLLOW_UPS, [subject], self._now() + after)

    def hurry(self, subject: str) -> None:
        """Run the job now, as far as time allows. The outbox entry stays, for a worker to check."""
        if (waiting := _subjects.get()) is not None:
            waiting.append(subject)
            return
        try:
            self.mend(subject)
        except Exception as error:
            if is_outage(error):
                raise
            log.exception("What follows from %s is left to a worker", subject)

    def job(self, subjects: Sequence[str]) -> dict[str, Done]:
        """Settle each entry here, since a hash has no version for `Outbox.settle` to compare."""
        for subject in subjects:
            leased_until = self._outbox.due_at(FOLLOW_UPS, subject)
            if self.mend(subject):
                self._outbox.remove_if_due_at(FOLLOW_UPS, subject, leased_until)
            else:
                self._outbox.add(FOLLOW_UPS, [subject], self._now())
        return {}

    def neglected(self, subject: str) -> list[Difference]:
        """Return the differences that no job is due to mend."""
        if not (found := list(self.differences(subject))):
            return []
        menders = FOLLOW_UPS, FLOW, VIEWS, NOTICES
        due = {each for queue in menders for each in self._outbox.pending(queue)}
        unattended = {each[:2] for each in found if due.isdisjoint([subject, each.about])}
        # They are compared again, in case a worker has just mended them and left the outbox.
        return [each for each in self.differences(subject) if each[:2] in unattended]

    def mend(self, subject: str) -> bool:
        """Mend differences until the time is up, and return whether none is left.

        A mend that fails doesn't hold up the others. Its error is raised once they are done.
        """
        waiting, until, failure = [subject], monotonic() + self.seconds, None
        token = _subjects.set(waiting)
        try:
            while waiting:
                for difference in self.differences(waiting.pop(0)):
                    try:
                        difference.mend()
                    except Exception as error:
                        if is_outage(error):
                            raise
                        log.warning("%s %s, and mending that failed: %r", *difference[:2], error)
                        failure = error
                        continue
                    if monotonic() > until:
                        return False
        finally:
            _subjects.reset(token)
        if failure:
            raise failure
        return True
