"""A report adds up the tallies that are projected from finished public games."""

from dataclasses import dataclass
from heapq import nlargest

from domain.catalogue import GAMES
from domain.events import Json
from projections.game import TALLY
from projections.listings import measured
from projections.statistics import GamesReportView, Tally, report
from service.eventstore.projector import Projector
from service.eventstore.views import ViewStore
from service.runtime.threads import run_in_thread

LATEST = 2000  # A report covers this many games at most, so that its cost has a bound.


@dataclass(frozen=True)
class Statistics:
    _projector: Projector
    _views: ViewStore

    def report(
        self, game: str, board: str | None, mode: str | None, seats: int | None, apart: Json
    ) -> GamesReportView:
        """Report on the matching games. Solo games count only if no other kind matches."""
        kinds = [
            (name, size)
            for name, each in GAMES[game].modes.items()
            for size in each.seats
            if mode in (None, name) and seats in (None, size)
        ]
        races = [(name, size) for name, size in kinds if size > 1]
        lists = [measured(game, board, apart | {"mode": each}, n) for each, n in races or kinds]
        latest = nlargest(LATEST, (e for name in lists for e in self._views.listed(name, LATEST)))
        found = self._projector.read([stream for _, stream in latest], TALLY).values()
        total = run_in_thread(lambda: sum((each[TALLY] for each in found), Tally()))
        return report(total, seats or 0)
