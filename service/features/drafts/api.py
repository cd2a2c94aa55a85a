from domain.messages import not_found
from service.features.drafts.commands import DraftCommands
from service.features.drafts.queries import DraftQueries, DraftView
from service.features.drafts.store import DraftStore
from service.features.games.access import seated
from service.features.games.requests import CommandList
from service.http import scopes
from service.http.requests import Request
from service.http.routes import Routes, signed_in
from service.http.viewer import Me, Player, Viewer

routes = Routes("drafts", "A private draft of my next turn. It is never played for me", scopes.PLAY)


class NewDraftRequest(Request):
    commands: CommandList


@routes.put("/games/<game>/draft", access=seated)
def save_draft(
    commands: DraftCommands, drafts: DraftQueries, me: Me, game: str, body: NewDraftRequest
) -> DraftView:
    """Save a draft, in place of any other. It may be one that only a coming move makes legal."""
    commands.save(game, me.id, body.commands)
    return show_draft(drafts, me, game)


@routes.get("/games/<game>/draft", access=signed_in, scopes=("play",))
def show_draft(drafts: DraftQueries, viewer: Viewer, game: str) -> DraftView:
    """Show my draft, checked against the board. It is gone once I have played that turn."""
    if draft := drafts.find(game, viewer):
        return draft
    raise not_found()


@routes.delete("/games/<game>/draft", access=signed_in)
def discard_draft(store: DraftStore, me: Player, game: str) -> None:
    """Throw my draft away."""
    store.of(me.id).drop(game)
