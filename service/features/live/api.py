from functools import partial
from typing import Annotated

from flask import Response

from projections.views import about
from service.features.games.access import Seen, may_look
from service.features.games.log import GameLog
from service.features.games.requests import SeatQuery
from service.features.games.watching_api import WATCHING
from service.features.live.personal import CHANGED, PersonalStreams
from service.features.live.queries import LiveQueries
from service.http import event_streams
from service.http.requests import Query, StreamQuery
from service.http.routes import Routes, signed_in
from service.http.viewer import Player

routes = Routes(*WATCHING)


class GameStreamQuery(StreamQuery, SeatQuery):
    pass


class MyStreamQuery(Query):
    extras: Annotated[bool, about("Also send `changed` events.")] = False


@routes.get("/games/<game>/stream", access=may_look, answers=event_streams.EVENT_STREAM)
def stream_game(live: LiveQueries, log: GameLog, seen: Seen, query: GameStreamQuery) -> Response:
    """Follow a game's events as server-sent events, after `Last-Event-ID` or else `after`."""
    game, overview, viewer = seen
    after, extras = event_streams.resumed(query.after), query.extras
    # A stream stays open for long, so it must not keep the overview, which holds the whole board.
    shown = partial(log.just_read, game, overview.rules, viewer.id, query.seat)
    updates = live.follow(game, after, viewer.id) if extras else live.follow_events(game, after)
    batches = (
        [event_streams.event(event.version, event) for event in shown(update.entries)]
        + [event_streams.named_event(*each) for each in update.extras.items()]
        for update in updates
    )
    return event_streams.EventStream(batches, extras=extras)


@routes.get("/me/stream", access=signed_in, answers=event_streams.EVENT_STREAM)
def stream_me(streams: PersonalStreams, me: Player, query: MyStreamQuery) -> Response:
    """Follow all my games as server-sent events, starting with waiting challenges and turns."""
    extras = query.extras
    batches = (
        [event_streams.message(each) for each in news if extras or each.type != CHANGED]
        for news in streams.follow(me.id)
    )
    return event_streams.EventStream(batches, extras=extras)
