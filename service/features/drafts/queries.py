"""A draft, checked against the board as it is now. It is never played."""

from typing import Annotated

from domain.messages import Refusal
from projections.views import View, about
from service.features.drafts.store import DraftStore
from service.features.games.commands import GameCommands
from service.features.games.presenter import GamePresenter
from service.features.games.views import GameCommand, Plan
from service.http.viewer import Viewer


class DraftView(View, frozen=True):
    commands: list[GameCommand]
    legal: Annotated[bool, about("On the board as it is now.")]
    code: Annotated[str | None, about("The refusal's.")]
    text: Annotated[str, about("What it does, or why it can't.")]
    plan: Plan | None = None


class DraftQueries:
    def __init__(self, store: DraftStore, games: GameCommands, show: GamePresenter) -> None:
        self._store, self._games, self._show = store, games, show

    def find(self, game: str, viewer: Viewer) -> DraftView | None:
        if not viewer.id or not (draft := self._store.get(viewer.id, game)):
            return None
        table = self._games.load(game, viewer.id)
        if draft.is_spent(table, viewer.id):
            return None
        trial = {"expected_version": table.version, "commands": draft.commands, "ahead": True}
        try:
            uow = self._games.preview(game, viewer.id, trial)
        except Refusal as refusal:
            return DraftView(draft.commands, False, refusal.code, viewer.localize(refusal.reason))
        text = " ".join(self._show.outcome(uow, viewer))
        return DraftView(draft.commands, True, None, text, self._show.plan(uow, viewer))
