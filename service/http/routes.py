"""A route is declared with who may call it, and how often. Its parameters say what it takes.

| A parameter that is | Gets |
|---|---|
| named in the path, as `<game>` | that part of the path |
| a `Request` or a `Query` | the body or the query string, once checked |
| `bytes` | the uploaded file |
| a `Me`, `Player`, `Viewer` or `Origin` | who is asking, and where |
| of the type that the route's `access` returns | what that loaded in order to decide |
| of any other type | the service of that type |

`access` asks for its parameters in the same way, and raises a Refusal. A POST that takes `Me`
honours `Idempotency-Key`, since `Me` carries the key to the handler of commands.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from inspect import signature
from typing import Any, NamedTuple, Required, TypedDict, TypeVar, Unpack, get_type_hints

from domain.events import Json
from service.http.limits import Rate
from service.http.requests import Input, Query, Request
from service.http.scopes import Needs, Scope
from service.http.viewer import Me, Player

API_ROOT = "/api/v1"
SVG = "image/svg+xml"
_PAGES = Needs((), ())

Function = TypeVar("Function", bound=Callable[..., Any])


def anyone() -> None:
    """Anyone."""


def signed_in(player: Player) -> None:
    """Any player."""


class Upload(NamedTuple):
    """The route's body is a file."""

    largest: int
    content: Json  # These are its media types, as OpenAPI describes them.


class Options(TypedDict, total=False):
    access: Required[Callable[..., Any]]  # Its docstring goes into the API's document.
    scopes: tuple[Scope, ...]  # Any one will do. By default they are those of the group.
    limits: tuple[Rate, ...]  # These apply besides the limit on every request.
    upload: Upload
    crowded: bool  # A whole hall may ask at once, so those for one address take turns.
    status: int
    answers: dict[int, Any]  # If it returns a Response, each status has a view or a media type.


@dataclass(frozen=True, eq=False)
class Route:
    method: str
    path: str
    function: Callable[..., Any]  # Its name is the endpoint and the operationId, so it must stay.
    options: Options
    group: "Routes"

    @property
    def scopes(self) -> tuple[Scope, ...]:
        """Return the scopes that will do. A page has none, since it needs them all."""
        usual = self.group.needs.to_read if self.method == "GET" else self.group.needs.to_change
        return self.options.get("scopes", usual)

    @cached_property
    def hints(self) -> tuple[Json, Json]:
        """Return the parameters of `access` and of the function, with their types, and `return`."""
        return _hints(self.options["access"]), _hints(self.function)

    @cached_property
    def body(self) -> type | None:
        return self._widest(Request)

    @cached_property
    def query(self) -> type | None:
        return self._widest(Query)

    @property
    def needs_token(self) -> bool:
        return any(kind in (Player, Me) for kind in self.hints[0].values())

    @property
    def idempotent(self) -> bool:
        return self.method == "POST" and any(Me in each.values() for each in self.hints)

    def _widest(self, base: type[Input]) -> type | None:
        """Return the class to load. `access` and the function may each ask for one of its bases."""
        hints = (kind for each in self.hints for kind in each.values())
        kinds = [kind for kind in hints if isinstance(kind, type) and issubclass(kind, base)]
        widest = [kind for kind in kinds if all(issubclass(kind, other) for other in kinds)]
        if kinds and not widest:
            raise TypeError(f"{self.function.__name__} takes two kinds of {base.__name__}")
        return widest[0] if widest else None


class Routes(list[Route]):
    """A group of routes is a tag in the API's document."""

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

    def __call__(self, path: str, **options: Unpack[Options]) -> Callable[[Function], Function]:
        def declare(function: Function) -> Function:
            route = Route(self.name, self.group.prefix + path, function, options, self.group)
            self.group.append(route)
            return function

        return declare


def _hints(function: Callable[..., Any]) -> Json:
    return dict.fromkeys(signature(function).parameters) | get_type_hints(function)
