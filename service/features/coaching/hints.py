from dataclasses import dataclass
from random import Random
from typing import Annotated, NamedTuple

from domain.events import Json
from domain.messages import Refusal
from domain.table.commands import Resign
from domain.table.play import acting_seat, require_active, require_in_play
from domain.table.state import Table
from projections import pictures
from projections.overview import overview_of
from projections.review import headline, suppose
from projections.views import View, about
from service.features.coaching.store import AidStore
from service.features.games.fair_play import FairPlay, still_playing
from service.features.games.presenter import GamePresenter
from service.features.games.queries import GameQueries
from service.features.games.views import GameCommand, Plan
from service.http.viewer import Viewer
from service.runtime.threads import run_in_thread
from service.storage.cache import Cache

KEEP_SECONDS = 86_400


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

    def picture(self, language: str) -> str:
        return pictures.draw_board(overview_of(suppose(*self).table), language)


@dataclass
class Hints:
    _games: GameQueries
    _fair_play: FairPlay
    _show: GamePresenter
    _aids: AidStore
    _cache: Cache

    def advise(self, game: str, player: str) -> Advice:
        table = self._games.table(game, player)
        seat = acting_seat(table, player)
        if any(other.player not in (None, player) for other in table.seats):
            raise Refusal("no_hints", "There are no hints in a game against other people.")
        if self._fair_play.guards(game, table):
            raise still_playing("no_hints")
        require_active(table)
        require_in_play(table, seat)
        if seat not in table.waiting_for:
            raise Refusal("not_your_turn", "It is not your turn.")
        name = f"hint:{game}:{table.version}"
        if not (command := self._cache.get(name, dict)):
            *_, strongest = table.rules.bots.values()
            chosen = run_in_thread(lambda: strongest(table.play, Random()))
            command = (chosen or Resign()).as_json()
            self._cache.put(name, command, KEEP_SECONDS)
        self._aids.note(table, player, "hints", str(table.version))
        return Advice(table, seat, command)

    def hint(self, game: str, player: str, viewer: Viewer) -> HintView:
        table, seat, command = advice = self.advise(game, player)
        uow = suppose(*advice)
        [turn] = self._show.turns(overview_of(table), [headline(table, uow.entries)], viewer)
        return HintView(command, turn.text, self._show.plan(uow, viewer), table.version, seat)
