"""The route on which a game is followed as it happens."""

from flask import Response

from domain.events import Json
from projections.log import event_view
from service.features.games.access import may_watch
from service.features.games.watching_api import WATCHING
from service.features.live.queries import LiveQueries
from service.http.event_streams import EVENT_STREAM, event, named_event, resumed, server_sent
from service.http.routes import Routes
from service.http.schemas import StreamQuerySchema
from service.http.viewer import Viewer

routes = Routes(*WATCHING)


@routes.get("/games/<game>/stream", access=may_watch, query=StreamQuerySchema, answers=EVENT_STREAM)
def stream_game(live: LiveQueries, viewer: Viewer, game: str, query: Json) -> Response:
    """Server-sent events, from after `Last-Event-ID`, or else from after `after`."""
    after, extras = resumed(query["after"]), query["extras"]
    updates = live.follow(game, after, viewer.id) if extras else live.follow_events(game, after)
    batches = (
        [event(entry.version, event_view(entry)) for entry in update.entries]
        + [named_event(*each) for each in update.extras.items()]
        for update in updates
    )
    return server_sent(batches, extras=extras)
