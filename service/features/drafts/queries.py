from dataclasses import dataclass
from typing import Annotated

from domain.messages import Refusal
from domain.table.compound import GiveCommands
from projections.views import View, about
from service.features.drafts.store import DraftStore
from service.features.games.presenter import GamePresenter
from service.features.games.queries import GameQueries
from service.features.games.requests import by_field
from service.features.games.views import GameCommand, Plan
from service.http.viewer import Viewer


class DraftView(View, frozen=True):
    commands: list[GameCommand]
    legal: Annotated[bool, about("Whether it is legal on the board as it is now.")]
    code: Annotated[str | None, about("The code of the refusal, if it is not legal.")]
    text: Annotated[str, about("What it does, or why it can't.")]
    plan: Plan | None = None


@dataclass
class DraftQueries:
    _store: DraftStore
    _games: GameQueries
    _show: GamePresenter

    def find(self, game: str, viewer: Viewer) -> DraftView | None:
        if not viewer.id or not (draft := self._store.of(viewer.id).get(game)):
            return None
        table = self._games.table(game, viewer.id)
        if draft.is_spent(table, viewer.id):
            return None
        play = GiveCommands(table.version, by_field(draft.commands))
        try:
            uow = self._games.preview(game, viewer.id, play, ahead=True)
        except Refusal as refusal:
            return DraftView(draft.commands, False, refusal.code, viewer.localize(refusal.reason))
        preview = self._show.preview(uow, viewer)
        return DraftView(draft.commands, True, None, " ".join(preview.text), preview.plan)
