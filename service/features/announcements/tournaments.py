"""A tournament announces its rounds, its results and its end."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import partial

from domain.events import Event, Json, plain
from domain.log import Entry
from domain.messages import msg
from domain.tournament import events as e
from domain.tournament.standings import standings
from domain.tournament.state import Tournament
from projections.tournament import entrants
from service.eventstore.follow_ups import Difference
from service.eventstore.outbox import Done
from service.features.announcements import wording
from service.features.announcements.sender import Announcement, Announcer, Said
from service.features.announcements.store import Hooks
from service.features.tournaments.queries import TournamentQueries
from service.features.tournaments.store import Tournaments
from service.runtime.clock import Now

EVENTS_PER_JOB = 500
_ANNOUNCED = (
    e.StartDelayed | e.RoundPublished | e.RoundWithdrawn | e.ResultReported | e.TournamentFinished
)


@dataclass(frozen=True)
class TournamentAnnouncements:
    _tournaments: Tournaments
    _queries: TournamentQueries
    _hooks: Hooks
    _announcer: Announcer
    _now: Now

    def announce(self, tournament: str) -> Done:
        t, slot = self._tournaments.load(tournament), self._hooks.of_tournament(tournament)
        if not (hook := slot.get()) or t.deleted:
            return Done(t.version)
        read_to = min(t.version, hook.cursor + EVENTS_PER_JOB)
        news = [
            Announcement(
                *(entry.version, entry.event.stored_name, entry.at),
                partial(self._data, tournament, t, entry),
                partial(self._lines, tournament, t, entry, hook.language),
                msg("News of a tournament"),
            )
            for entry in self._tournaments.entries(tournament, hook.cursor, EVENTS_PER_JOB)
            if entry.version <= read_to and isinstance(entry.event, _ANNOUNCED)
        ]
        again = self._announcer.post(slot, hook, Tournaments.stream(tournament), news, read_to)
        return Done(t.version, again or (self._now() if read_to < t.version else None))

    def hook_of_deleted(self, tournament: str) -> Iterator[Difference]:
        slot = self._hooks.of_tournament(tournament)
        if self._tournaments.load(tournament).deleted and slot.get():
            yield Difference(Tournaments.stream(tournament), "still has a webhook", slot.remove)

    def _data(self, tournament: str, t: Tournament, entry: Entry) -> Json:
        rows = entrants(t)
        known = self._queries.names(tournament, (row.holder for row in rows), "en")
        names = {row.id: known.known(row.holder) for row in rows}
        details = _details(self._as_it_was(tournament, t, entry), entry.event, names)
        return {"tournament": {"id": tournament, "name": t.terms.name}} | details

    def _lines(self, tournament: str, t: Tournament, entry: Entry, language: str) -> list[Said]:
        rows = entrants(t)
        known = self._queries.names(tournament, (row.holder for row in rows), language).marked()
        names = {row.id: known.of(row.holder) for row in rows}
        then, page = self._as_it_was(tournament, t, entry), f"/tournaments/{tournament}"
        return wording.about_tournament(t.terms.name, page, then, entry.event, names)

    def _as_it_was(self, tournament: str, t: Tournament, entry: Entry) -> Tournament:
        """Return the state at an entry, since a round may have changed. A result's never does."""
        is_result = isinstance(entry.event, e.ResultReported)
        return t if is_result else self._tournaments.at(tournament, entry.version)


def _details(t: Tournament, event: Event, names: Mapping[str, str | None]) -> Json:
    def table(round_: int, number: int, result: e.ResultReported | None = None) -> Json:
        heat = t.heat(round_, number)
        return {
            "number": number,
            "game": heat.game,
            "entrants": [{"id": each, "name": names[each]} for each in heat.entrants],
            "places": result and dict(zip(heat.entrants, result.places, strict=True)),
            "scores": (result and heat.by_entrant(result.scores)) or None,
        }

    match event:
        case e.RoundPublished(number):
            round_ = t.round(number)
            return {
                "round": number,
                "stage": round_.stage,
                "tables": [table(number, n + 1) for n in range(len(round_.heats))],
                "byes": [{"id": each, "name": names[each]} for each in round_.byes],
            }
        case e.StartDelayed():
            return {}
        case e.RoundWithdrawn(number):
            return {"round": number}
        case e.ResultReported(number, at_table, ruled=ruled):
            return {"round": number, "table": table(number, at_table, event), "ruled": ruled}
    return {"standings": [plain(row) | {"name": names[row.entrant]} for row in standings(t)]}
