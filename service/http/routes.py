"""Declaring routes. Each states who may call it, how often, and what it takes.

A handler asks for what it uses, in its annotated parameters:

| Parameter | Gets |
|---|---|
| `body`, `query`, `file`, `invite` | that part of the request, once checked |
| named in the path, as `<game>` | that part of the path |
| of type `Me`, `Player`, `Viewer` or `Origin` | who is asking, and where |
| of the type that its `access` returns | what that loaded in order to decide |
| of any other type | the service of that type |

`access` asks for its parameters in the same way, and raises a Refusal.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple, Required, TypedDict, TypeVar, Unpack

from marshmallow import Schema

from domain.events import Json
from service.http.limits import Rate
from service.http.scopes import Needs, Scope
from service.http.viewer import Player

API_ROOT = "/api/v1"
SVG = "image/svg+xml"
_PAGES = Needs((), ())
Handler = TypeVar("Handler", bound=Callable[..., Any])


def anyone() -> None:
    """Anyone."""


def signed_in(player: Player) -> None:
    """Any player."""


class Upload(NamedTuple):
    """A body that is a file."""

    largest: int
    content: Json  # its media types, as OpenAPI describes them


class Options(TypedDict, total=False):
    access: Required[Callable[..., Any]]
    scopes: tuple[Scope, ...]  # any one will do. By default, what its group needs
    limits: tuple[Rate, ...]  # besides the one for every request
    body: type[Schema]
    query: type[Schema]
    upload: Upload
    idempotent: bool  # it honours Idempotency-Key
    crowded: bool  # a whole hall may ask at once, so those for one address take turns
    status: int
    answers: dict[int, Any]  # for a handler that returns a Response: a view's type, or a media type


@dataclass(frozen=True)
class Route:
    method: str
    path: str
    handler: Callable[..., Any]  # its name is the endpoint and the operationId, so it must stay
    options: Options
    group: "Routes"

    @property
    def scopes(self) -> tuple[Scope, ...]:
        """Empty for a page, which may show anything, and so needs them all."""
        usual = self.group.needs.to_read if self.method == "GET" else self.group.needs.to_change
        return self.options.get("scopes", usual)


class Routes(list[Route]):
    """A group of routes. In the API's document, it is a tag."""

    def __init__(
        self, tag: str = "", description: str = "", needs: Needs = _PAGES, prefix: str = API_ROOT
    ) -> None:
        self.tag, self.description, self.needs, self.prefix = tag, description, needs, prefix
        self.get, self.post, self.put, self.patch, self.delete = (
            _Method(self, name) for name in ("GET", "POST", "PUT", "PATCH", "DELETE")
        )


class _Method(NamedTuple):
    group: Routes
    name: str

    def __call__(self, path: str, **options: Unpack[Options]) -> Callable[[Handler], Handler]:
        def declare(handler: Handler) -> Handler:
            route = Route(self.name, self.group.prefix + path, handler, options, self.group)
            self.group.append(route)
            return handler

        return declare
