from collections.abc import Sequence
from dataclasses import dataclass
from hashlib import sha256
from typing import Annotated, NamedTuple

import msgspec

from domain.events import Json
from domain.messages import Refusal
from domain.play.sight import Sight
from domain.table.commands import read_moves
from domain.table.judging import acting_seat, require_active, require_in_play
from domain.table.state import Table
from domain.table.unit_of_work import rehearsal
from projections.overview import GameOverview, overview_of
from projections.review import suppose
from projections.views import View, about
from service.features.coaching.store import AidStore
from service.features.games.commands import live_move
from service.features.games.fair_play import FairPlay, still_playing
from service.features.games.presenter import GamePresenter
from service.features.games.queries import GameQueries
from service.features.games.views import GameCommand, Plan
from service.http.viewer import Me
from service.runtime.semaphores import Semaphores
from service.runtime.threads import run_in_thread
from service.storage.cache import Cache

KEEP_SECONDS = 86_400
_THINKING = Semaphores(1)  # A search may take seconds, so no player gets more than one thread.


class AdviceView(View, frozen=True):
    command: GameCommand
    text: str
    plan: Plan


class HintView(AdviceView, frozen=True):
    version: Annotated[int, about("Send this as `expected_version`.")]
    seat: int


class Advice(NamedTuple):
    table: Table
    seat: int
    command: Json

    def outcome(self) -> GameOverview:
        """Return the game as the seat would see it after the move, before any roll or secret."""
        return overview_of(suppose(*self).table, Sight(self.seat))


@dataclass
class Hints:
    _games: GameQueries
    _fair_play: FairPlay
    _show: GamePresenter
    _aids: AidStore
    _cache: Cache

    def advise(
        self, game: str, table: Table, player: str, asked: int | None, planned: Sequence[Json] = ()
    ) -> Advice:
        """Advise on the seat's next move, after any that it has planned for this turn."""
        seat = acting_seat(table, player, asked)
        if any(other.player not in (None, player) for other in table.seats):
            raise Refusal("no_hints", "There are no hints in a game against other people.")
        if self._fair_play.guards(game, table):
            raise still_playing("no_hints")
        require_active(table)
        require_in_play(table, seat)
        if seat not in table.waiting_for:
            raise Refusal("not_your_turn", "It is not your turn.")
        plan = sha256(msgspec.json.encode(planned)).hexdigest()[:16]
        name = f"hint:{game}:{table.version}:{seat}:{plan}"
        after = _after(table, player, seat, planned) if planned else table
        if not (command := self._cache.get(name, dict)):
            with _THINKING[player]:
                command = run_in_thread(lambda: live_move(after, seat, "expert")).as_json()
            self._cache.put(name, command, KEEP_SECONDS)
        self._aids.note(table, player, "hints", str(table.version))
        return Advice(after, seat, command)

    def hint(self, game: str, me: Me, asked: int | None, planned: Sequence[Json] = ()) -> HintView:
        table = self._games.table(game, me.id)
        _, seat, command = advice = self.advise(game, table, me.id, asked, planned)
        preview = self._show.preview(suppose(*advice), me, seat)
        return HintView(command, "".join(preview.text[:1]), preview.plan, table.version, seat)


def _after(table: Table, player: str, seat: int, planned: Sequence[Json]) -> Table:
    """Return the table after a seat's planned moves, which must leave its turn unfinished."""
    with rehearsal(table) as uow:
        uow.execute_all(read_moves(table.rules, planned), player, seat)
        if uow.table.mid_turn and seat in uow.table.waiting_for:
            return uow.table
    raise Refusal("not_your_turn", "What you have planned leaves nothing more to choose.")
