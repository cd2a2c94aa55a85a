from msgspec.structs import replace

from domain.messages import not_found
from service.features.drafts.commands import DraftCommands, NewDraftRequest
from service.features.drafts.queries import DraftQueries, DraftView
from service.features.drafts.store import DraftStore
from service.features.games.access import seated
from service.features.games.queries import GameQueries
from service.http import scopes
from service.http.routes import Routes, signed_in
from service.http.viewer import Me, Player, Viewer

routes = Routes("drafts", "A private draft of my next turn, or a standing order", scopes.PLAY)


@routes.put("/games/<game>/draft", access=seated)
def save_draft(
    commands: DraftCommands,
    drafts: DraftQueries,
    games: GameQueries,
    me: Me,
    game: str,
    body: NewDraftRequest,
) -> DraftView:
    """Save a draft, in place of any other. It may be one that only a coming move makes legal.

    With `play` it is a standing order, and must be legal as if it were my turn. If it is my turn,
    it is played at once.
    """
    table = games.table(game, me.id)
    draft = commands.check(game, table, me.id, body)
    shown = drafts.view(game, table, draft, me)
    return replace(shown, played=commands.save(game, me.id, draft))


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
