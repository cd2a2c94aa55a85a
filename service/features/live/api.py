"""The routes on which a game, or all that concerns a player, is followed as it happens."""

from flask import Response
from marshmallow import Schema, fields

from domain.events import Json
from projections.log import event_view
from service.features.games.access import may_watch
from service.features.games.watching_api import WATCHING
from service.features.live.personal import CHANGED, PersonalStreams
from service.features.live.queries import LiveQueries
from service.http.event_streams import (
    EVENT_STREAM,
    event,
    message,
    named_event,
    resumed,
    server_sent,
)
from service.http.routes import Routes, signed_in
from service.http.schemas import StreamQuerySchema
from service.http.viewer import Player, Viewer

routes = Routes(*WATCHING)


class MyStreamQuerySchema(Schema):
    extras = fields.Boolean(load_default=False, metadata={"description": "Also `changed` events."})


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


@routes.get("/me/stream", access=signed_in, query=MyStreamQuerySchema, answers=EVENT_STREAM)
def stream_me(streams: PersonalStreams, me: Player, query: Json) -> Response:
    """Server-sent events about all my games. It opens with each challenge and turn that waits."""
    extras = query["extras"]
    batches = (
        [message(each) for each in news if extras or each.type != CHANGED]
        for news in streams.follow(me.id)
    )
    return server_sent(batches, extras=extras)
