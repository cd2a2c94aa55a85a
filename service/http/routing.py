"""Serving a route: count it, check who is asking and what they sent, and call its handler."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import cached_property, partial
from typing import Any, get_type_hints

import msgspec
from flask import Response, request
from marshmallow import EXCLUDE

from domain.events import Json
from domain.messages import Refusal
from domain.schemas import load
from service.http.bodies import json_body, raw_body
from service.http.event_streams import EventStream, StreamGuard
from service.http.identity import Identity, token, viewer
from service.http.limits import RateLimiter
from service.http.routes import Route
from service.http.scopes import SCOPES, require_all, require_any
from service.http.viewer import Me, Origin, Player, Viewer
from service.runtime.semaphores import Semaphores

# From a request's parts to a call with all its arguments, which can outlive the request.
Binding = Callable[[Json], Callable[[], Any]]


def needs_token(route: Route) -> bool:
    return bool({Player, Me} & {*get_type_hints(route.options["access"]).values()})


class Endpoint:
    def __init__(self, route: Route, services: Mapping[Any, Any]) -> None:
        self._route, self._services = route, services
        self._identity: Identity = services[Identity]
        self._limiter: RateLimiter = services[RateLimiter]
        body, query = route.options.get("body"), route.options.get("query")
        self._crowds = Semaphores(1)
        self._body = body() if body else None
        self._query = query(unknown=EXCLUDE) if query else None

    def __call__(self, **path: object) -> Any:
        if not self._route.options.get("crowded"):
            return self._serve(path)
        with self._crowds[request.path]:
            return self._serve(path)

    def _serve(self, path: Json) -> Any:
        options, (needs_player, check_access, handler) = self._route.options, self._plan
        if self._limiter.enabled:
            self._limiter.count(options.get("limits", ()), self._proven_player())
        player = self._identity.player() if needs_player else None  # a 401 comes before any 400
        if "HTTP_AUTHORIZATION" in request.environ:  # a cookie holds every scope
            self._check_scopes()
        given = self._given(path) | {"signed in": player}
        access = check_access(given)
        given["granted"] = access()
        if upload := options.get("upload"):
            given["file"] = raw_body(upload.largest)
        answer = handler(given)()
        if answer is None:
            return Response(status=204)
        if isinstance(answer, msgspec.Struct):
            status = options.get("status", 200)
            return Response(msgspec.json.encode(answer), status, content_type="application/json")
        if isinstance(answer, EventStream):
            reader = self._proven_player()
            self._services[StreamGuard].watch(answer, token() if reader else None, access)
            if self._limiter.enabled:
                self._limiter.hold(answer, reader)
        return answer

    def _check_scopes(self) -> None:
        holder = self._proven_holder()
        if holder and holder.scopes != SCOPES:
            wanted = self._route.scopes
            (require_any if wanted else require_all)(holder.scopes, *(wanted or SCOPES))

    def _given(self, path: Json) -> Json:
        given: Json = path | {"invite": None}
        if self._body:
            given["sent"] = json_body()
            given["body"] = load(self._body, given["sent"], "")
            given["invite"] = given["body"].get("invite")
        if self._query:
            given["query"] = load(self._query, request.args.to_dict(), "")
            given["invite"] = given["query"].get("invite")
        return given

    @cached_property
    def _plan(self) -> tuple[bool, Binding, Binding]:
        access = self._route.options["access"]
        handler = self._bind(self._route.handler, get_type_hints(access)["return"])
        return needs_token(self._route), self._bind(access), handler

    def _bind(self, function: Callable[..., Any], granted: object = None) -> Binding:
        by_type: dict[object, Callable[[Json], object]] = {
            Player: lambda given: given["signed in"],
            Viewer: lambda given: viewer(given["signed in"] or self._identity.holder()),
            Origin: lambda _: self._identity.origin(),
            Me: lambda given: self._identity.me(given["signed in"], partial(_fingerprint, given)),
            granted: lambda given: given["granted"],
        }
        hints = {name: kind for name, kind in get_type_hints(function).items() if name != "return"}
        services = {
            name: self._services[kind] for name, kind in hints.items() if kind in self._services
        }
        others = [(name, by_type.get(kind)) for name, kind in hints.items() if name not in services]
        return lambda given: partial(
            function,
            **services,
            **{name: find(given) if find else given[name] for name, find in others},
        )

    def _proven_player(self) -> str | None:
        """A token begins with a player's id, so only a checked one may be counted against them."""
        holder = self._proven_holder()
        return holder.id if holder else None

    def _proven_holder(self) -> Player | None:
        with suppress(Refusal):  # the route meets the same refusal, if it asks
            return self._identity.holder()
        return None


def _fingerprint(given: Json) -> bytes:
    """JSON is sorted, so that a retry which orders or spaces it differently is still a repeat."""
    return msgspec.json.encode(given["sent"], order="sorted") if "sent" in given else raw_body()
