"""A tournament has a stream. Its typed names and its webhook are kept apart, so they can go."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from msgspec import Struct

from domain.log import Entry
from domain.tournament.decider import TOURNAMENT
from domain.tournament.events import EntrantAdded
from domain.tournament.founding import reminder_due
from domain.tournament.rounds import start_due
from domain.tournament.state import Tournament
from projections.tournament import fold, project
from service.eventstore.projector import Projection
from service.eventstore.queues import ANNOUNCEMENTS, FLOW, FOLLOW_UPS, NOTICES, RATINGS, VIEWS
from service.eventstore.repository import Repository
from service.storage.hashes import Hashes, JsonHash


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
        if t.delayed:
            due[ANNOUNCEMENTS] = now
        if begun and t.terms.rated:
            due[RATINGS] = now
        return due


TYPED_NAMES = "entrants"  # Each tournament has a hash of this kind, with the names by `name_id`.


@dataclass
class TypedNames:
    _hashes: Hashes

    def of(self, tournament: str) -> dict[str, str]:
        return self._hashes.read(f"{TYPED_NAMES}:{tournament}")

    def keep(self, tournament: str, names: Mapping[str, str]) -> None:
        if names:
            self._hashes.put(f"{TYPED_NAMES}:{tournament}", names)

    def drop(self, tournament: str, *name_ids: str) -> None:
        self._hashes.drop(f"{TYPED_NAMES}:{tournament}", *name_ids)


class Miss(Struct, frozen=True):
    kind: str
    at: int
    error: str
    status: int | None
    tries: int
    given_up: bool


class Hook(Struct, frozen=True):
    url: str
    secret: str
    cursor: int  # This is the last version that has been dealt with.
    tries: int = 0  # So many have failed since the last delivery.
    retry_at: int | None = None
    delivered_at: int | None = None
    last_failure: Miss | None = None


@dataclass
class Hooks:
    _hashes: Hashes

    def get(self, tournament: str) -> Hook | None:
        return self._of(tournament).get("hook")

    def put(self, tournament: str, hook: Hook) -> None:
        self._of(tournament).put("hook", hook)

    def swap(self, tournament: str, old: Hook, new: Hook) -> bool:
        return self._of(tournament).swap("hook", old, new)

    def remove(self, tournament: str) -> None:
        self._of(tournament).erase()

    def _of(self, tournament: str) -> JsonHash[Hook]:
        return JsonHash(self._hashes, f"webhook:{tournament}", Hook)
