"""A tournament has a stream. What admins type about people is kept apart, so that it can go."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import ClassVar

from domain.log import Entry
from domain.tournament.decider import TOURNAMENT
from domain.tournament.events import EntrantAdded, MessageSent
from domain.tournament.founding import reminder_due
from domain.tournament.rounds import start_due
from domain.tournament.state import Tournament
from projections.tournament import fold, project
from service.eventstore.projector import Projection
from service.eventstore.queues import ANNOUNCEMENTS, FLOW, FOLLOW_UPS, NOTICES, RATINGS, VIEWS
from service.eventstore.repository import Repository
from service.storage.hashes import Hashes


class Tournaments(Repository[Tournament]):
    kind, decider, projection = "tournament", TOURNAMENT, Projection(fold, project, slow=True)

    def work(self, t: Tournament, entries: Sequence[Entry]) -> dict[str, int]:
        now, begun = entries[-1].at, t.published or t.withdrawn
        due = {VIEWS: now}
        if begun:
            due |= {FLOW: now, ANNOUNCEMENTS: now}
        elif start := start_due(t):
            due[FLOW] = max(start, now)
        if t.blanked or (begun and t.play == "online"):
            due[FOLLOW_UPS] = now
        if reminder := reminder_due(t):
            due[NOTICES] = max(reminder, now)
        if any(isinstance(each.event, EntrantAdded) and each.event.awaited for each in entries):
            due[NOTICES] = now
        if isinstance(entries[-1].event, MessageSent):
            due[NOTICES] = now
        if t.delayed:
            due[ANNOUNCEMENTS] = now
        if begun and t.terms.rated:
            due[RATINGS] = now
        return due


@dataclass
class Texts:
    """Each tournament has a hash of each kind of text, by the ids that its events hold."""

    _hashes: Hashes

    kind: ClassVar[str]

    def of(self, tournament: str) -> dict[str, str]:
        return self._hashes.read(f"{self.kind}:{tournament}")

    def keep(self, tournament: str, texts: Mapping[str, str]) -> None:
        if texts:
            self._hashes.put(f"{self.kind}:{tournament}", texts)

    def drop(self, tournament: str, *ids: str) -> None:
        self._hashes.drop(f"{self.kind}:{tournament}", *ids)


class TypedNames(Texts):
    kind = "entrants"  # They are kept by `name_id`.


class ExternalIds(Texts):
    kind = "external-ids"  # They too are kept by `name_id`, so a substitute takes over none.


class MessageTexts(Texts):
    kind = "bulletins"


TEXTS = TypedNames, ExternalIds, MessageTexts
