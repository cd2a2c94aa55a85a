from projections.language import localize
from projections.news import since_last_turn
from service.features.games import views
from service.features.games.access import Seen, may_look, may_watch
from service.features.games.log import GameLog
from service.features.games.presenter import GamePresenter
from service.features.games.queries import GameQueries
from service.features.games.requests import ChoicesQuery, EventsQuery, HistoryQuery
from service.http import scopes
from service.http.routes import Routes

WATCHING = "watching", "Reading a game. A private one needs a seat or its `invite`", scopes.PLAY
routes = Routes(*WATCHING)


@routes.get("/games/<game>", access=may_look)
def show_game(show: GamePresenter, seen: Seen) -> views.GameView:
    """Show the game as it stands. It includes every command that has been answered."""
    return show.game(*seen)


@routes.get("/games/<game>/events", access=may_look)
def list_events(log: GameLog, query: EventsQuery, seen: Seen) -> views.EventsView:
    """List the game's events. Versions run 1, 2, 3 without gaps. A secret is `hidden`."""
    events = log.events(seen.game, seen.overview, query.after, min(query.limit, 1000))
    return views.EventsView(events)


@routes.get("/games/<game>/history", access=may_look)
def show_history(
    log: GameLog, show: GamePresenter, query: HistoryQuery, seen: Seen
) -> views.HistoryView:
    """Describe each turn in a sentence, in the language of `Accept-Language`."""
    game, overview, viewer = seen
    lines = log.history(game, overview)
    if query.since == "my_turn":
        lines = since_last_turn(lines, overview.seats_of(viewer.id))
    return views.HistoryView(show.turns(overview, lines, viewer))


@routes.get("/games/<game>/terrain", access=may_watch)
def show_terrain(seen: Seen) -> views.TerrainView:
    """Show the track or map on which this game is played."""
    return views.TerrainView(seen.overview.terrain)


@routes.get("/games/<game>/choices", access=may_look)
def list_choices(
    games: GameQueries, show: GamePresenter, query: ChoicesQuery, seen: Seen
) -> views.ChoicesView:
    """List the legal moves of the seat that is waited for, each with its `command`.

    With secrets or moves at the same time, they are the caller's own. Moves that end alike are
    merged, so a legal command may be missing from the list.
    """
    game, overview, viewer = seen
    version, found, asked = games.choices(game, viewer.id, query.seat)
    words = localize(asked, viewer.language, show.seat_names(overview, viewer)) if asked else None
    return views.ChoicesView(version, found, words)
