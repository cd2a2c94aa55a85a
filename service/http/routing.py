"""An endpoint counts a request, checks who sent it and what it holds, and calls its route."""

import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from operator import attrgetter
from time import monotonic
from typing import Any, TypeVar

import msgspec
from flask import Response, request

from domain.declarations import schema_of
from domain.events import Json
from domain.messages import Refusal
from domain.schemas import load
from service.http.bodies import json_body, raw_body
from service.http.event_streams import EventStream, StreamGuard
from service.http.identity import Identity, token, viewer
from service.http.limits import RateLimiter
from service.http.requests import Query, Request
from service.http.routes import Route
from service.http.scopes import SCOPES, require_all, require_any
from service.http.viewer import Me, Origin, Player, Viewer
from service.runtime.semaphores import Semaphores

T = TypeVar("T")
SLOW_SECONDS = 1
PATH_PARAMETER = re.compile(r"<(?:(int):)?(\w+)>")


@dataclass(slots=True)
class _Call:
    """These are the parts of one request, as far as they have been read."""

    path: Json
    player: Player | None
    sent: object = None
    body: object = None
    query: object = None
    granted: object = None
    file: bytes = b""

    def fingerprint(self) -> bytes:
        """JSON is sorted, so that a retry which orders or spaces it otherwise is still a repeat."""
        return msgspec.json.encode(self.sent, order="sorted") if self.body else raw_body()


class Endpoint:
    def __init__(self, route: Route, services: Mapping[Any, Any]) -> None:
        """Raise a TypeError if the route has a parameter that nothing could fill."""
        self._route, self._services, self._crowds = route, services, Semaphores(1)
        self._identity: Identity = services[Identity]
        self._limiter: RateLimiter = services[RateLimiter]
        self._needs_token = route.needs_token
        self._body = route.body and schema_of(route.body)
        self._query = route.query and schema_of(route.query, in_address=True)
        of_access, of_function = route.hints
        self._access = self._bind(route.options["access"], of_access, None)
        self._function = self._bind(route.function, of_function, of_access["return"])

    def __call__(self, **path: object) -> Any:
        if not self._route.options.get("crowded"):
            return self._serve(path)
        with self._crowds[request.path]:
            return self._serve(path)

    def _serve(self, path: Json) -> Any:
        options = self._route.options
        if self._limiter.enabled:
            self._limiter.count(options.get("limits", ()), self._proven_player())
        call = _Call(path, self._identity.player() if self._needs_token else None)  # 401 is first.
        if "HTTP_AUTHORIZATION" in request.environ:  # A cookie holds every scope.
            self._check_scopes()
        if self._body:
            call.sent = self._received(json_body)
            call.body = load(self._body, call.sent, "")
        if self._query:
            call.query = load(self._query, request.args.to_dict(), "")
        access = self._access(call)
        call.granted = access()
        if upload := options.get("upload"):
            call.file = self._received(partial(raw_body, upload.largest))
        answer = self._function(call)()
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

    def _received(self, read: Callable[[], T]) -> T:
        """Read the body. Whoever was slow to send it may have been shut out meanwhile."""
        began, body = monotonic(), read()
        if self._needs_token and monotonic() - began > SLOW_SECONDS:
            self._identity.check_again()
        return body

    def _check_scopes(self) -> None:
        holder = self._proven_holder()
        if holder and holder.scopes != SCOPES:
            wanted = self._route.scopes
            (require_any if wanted else require_all)(holder.scopes, *(wanted or SCOPES))

    def _bind(
        self, function: Callable[..., Any], hints: Json, granted: object
    ) -> Callable[[_Call], Callable[[], Any]]:
        """Return what fills in a function's arguments. The call can then outlive the request."""
        services, sources = {}, []
        for name, kind in hints.items():
            if name == "return":
                continue
            if kind in self._services:
                services[name] = self._services[kind]
            elif source := self._source(name, kind, granted):
                sources.append((name, source))
            else:
                raise TypeError(f"nothing fills {name} of {function.__name__}: {self._route.path}")
        return lambda call: partial(function, **services, **{n: get(call) for n, get in sources})

    def _source(self, name: str, kind: Any, granted: object) -> Callable[[_Call], object] | None:
        route, identity = self._route, self._identity
        if ({int: "int", str: ""}.get(kind), name) in PATH_PARAMETER.findall(route.path):
            return lambda call: call.path[name]
        if isinstance(kind, type) and issubclass(kind, Request | Query):
            return attrgetter("body" if issubclass(kind, Request) else "query")
        sources: dict[object, Callable[[Any], object]] = {
            Viewer: lambda call: viewer(call.player or identity.holder()),
            Origin: lambda _: identity.origin(),
        }
        if route.needs_token:
            sources[Player] = attrgetter("player")
            sources[Me] = lambda call: identity.me(call.player, call.fingerprint)
        if upload := route.options.get("upload"):
            sources[bytes] = attrgetter("file")
            if route.needs_token:  # `access` may ask for `Me` before the file has been read.
                file = partial(raw_body, upload.largest)
                sources[Me] = lambda call: identity.me(call.player, file)
        return attrgetter("granted") if kind and kind == granted else sources.get(kind)

    def _proven_player(self) -> str | None:
        """A token begins with a player's id, so only a checked one may be counted against them."""
        holder = self._proven_holder()
        return holder.id if holder else None

    def _proven_holder(self) -> Player | None:
        with suppress(Refusal):  # The route meets the same refusal, if it asks.
            return self._identity.holder()
        return None
