from dataclasses import dataclass
from typing import Annotated

from domain.messages import Message, Refusal
from domain.table import orders
from domain.table.compound import GiveCommands
from domain.table.judging import acting_seat
from domain.table.state import Table
from projections.views import View, about
from service.features.drafts.store import Draft, DraftStore
from service.features.games.presenter import GamePresenter
from service.features.games.queries import GameQueries
from service.features.games.requests import by_field
from service.features.games.store import Tables
from service.features.games.views import GameCommand, Plan
from service.http.viewer import Viewer

_NO_ORDER = orders.Verdict(stands=False, reason=None)


class DraftView(View, frozen=True):
    commands: list[GameCommand]
    seat: Annotated[int | None, about("The seat that it is for, if it is for just one of mine.")]
    legal: Annotated[bool, about("Whether it is legal on the board as it is now.")]
    code: Annotated[str | None, about("The code of the refusal, if it is not legal.")]
    text: Annotated[str, about("What it does, or why it can't.")]
    plan: Plan | None
    play: Annotated[bool, about("It is a standing order, and has not been called off.")]
    reason: Annotated[
        str | None, about("Why the order was called off, or would be if my turn came now.")
    ]
    played: Annotated[bool, about("It was my turn, so saving the order has played it.")] = False


@dataclass
class DraftQueries:
    _store: DraftStore
    _games: GameQueries
    _tables: Tables
    _show: GamePresenter

    def find(self, game: str, viewer: Viewer) -> DraftView | None:
        if not viewer.id or not (draft := self._store.of(viewer.id).get(game)):
            return None
        table = self._games.table(game, viewer.id)
        return None if draft.is_spent(table, viewer.id) else self.view(game, table, draft, viewer)

    def view(self, game: str, table: Table, draft: Draft, viewer: Viewer) -> DraftView:
        assert viewer.id
        order = draft.order_of(viewer.id)
        stands, reason = self.judge(game, table, draft.version, order) if order else _NO_ORDER
        standing = stands, viewer.localize(reason) if reason else None
        play = GiveCommands(table.version, by_field(draft.commands), draft.seat)
        try:
            uow = self._games.preview(table, viewer.id, play, ahead=True)
        except Refusal as refusal:
            words = viewer.localize(refusal.reason)
            return DraftView(
                draft.commands, draft.seat, False, refusal.code, words, None, *standing
            )
        preview = self._show.preview(uow, viewer, draft.seat)
        text = " ".join(preview.text)
        return DraftView(draft.commands, draft.seat, True, None, text, preview.plan, *standing)

    def orders_ruled_out(self, game: str, player: str) -> Message | None:
        table = self._games.table(game, player)
        return orders.ruled_out(table, acting_seat(table, player))

    def judge(self, game: str, table: Table, given: int, order: orders.Order) -> orders.Verdict:
        """Judge, at this table, an order that was given at an earlier version."""
        return orders.judge(self._tables.entries(game, 0, table.version), given, order)

    def why_called_off(self, game: str, table: Table, player: str) -> Message | None:
        """Return why the player's order for this turn was not played, if they had one."""
        draft = self._store.of(player).get(game)
        order = draft and not draft.is_spent(table, player) and draft.order_of(player)
        return self.judge(game, table, draft.version, order).reason if draft and order else None
