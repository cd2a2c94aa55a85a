from domain.messages import invalid, msg
from domain.table.play import as_if_waiting_for
from projections.history import since_last_turn
from projections.log import event_view
from service.features.games import views
from service.features.games.access import Seen, may_watch
from service.features.games.presenter import GamePresenter
from service.features.games.queries import GameQueries
from service.features.games.requests import ChoicesQuery, EventsQuery, HistoryQuery
from service.features.games.store import Tables
from service.http import scopes
from service.http.routes import Routes
from service.runtime.threads import run_in_thread

WATCHING = "watching", "Reading a game. A private one needs a seat or its `invite`", scopes.PLAY
routes = Routes(*WATCHING)


@routes.get("/games/<game>", access=may_watch)
def show_game(show: GamePresenter, seen: Seen) -> views.GameView:
    """Show the game as it stands. It includes every command that has been answered."""
    return show.game(*seen)


@routes.get("/games/<game>/events", access=may_watch)
def list_events(tables: Tables, game: str, query: EventsQuery) -> views.EventsView:
    """List the game's events. Versions run 1, 2, 3 without gaps."""
    entries = tables.entries(game, query.after, min(query.limit, 1000))
    return views.EventsView([event_view(entry) for entry in entries])


@routes.get("/games/<game>/history", access=may_watch)
def show_history(
    games: GameQueries, show: GamePresenter, query: HistoryQuery, seen: Seen
) -> views.HistoryView:
    """Describe each turn in a sentence, in the language of `Accept-Language`."""
    game, overview, viewer = seen
    lines = games.history(game, overview)
    if query.since == "my_turn":
        lines = since_last_turn(lines, overview.seats_of(viewer.id))
    return views.HistoryView(show.turns(overview, lines, viewer))


@routes.get("/games/<game>/terrain", access=may_watch)
def show_terrain(seen: Seen) -> views.TerrainView:
    """Show the track or map on which this game is played."""
    return views.TerrainView(seen.overview.terrain)


@routes.get("/games/<game>/choices", access=may_watch)
def list_choices(tables: Tables, game: str, query: ChoicesQuery) -> views.ChoicesView:
    """List the legal moves of the seat that is waited for, each with its `command`.

    Moves that end alike are merged, so a legal command may be missing from the list.
    """
    table = tables.load(game)
    if query.seat is not None:
        if query.seat >= len(table.seats):
            raise invalid("seat", msg("There is no such seat."))
        table = as_if_waiting_for(table, query.seat)
    found = run_in_thread(lambda: table.rules.choices(table.play)) if table.waiting_for else []
    return views.ChoicesView(table.version, found)
