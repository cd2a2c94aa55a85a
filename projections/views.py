"""Views are what people and programs read. The API's document is made from their types."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Annotated, Any, Generic, NamedTuple, TypeVar

from msgspec import Meta, Struct

# Raise this when a stored view changes. Older ones are ignored, and the workers replace them.
VIEW_FORMAT = 13
TO_PACK = "to-pack"  # This lists the streams that have ended, by when they last moved.

T = TypeVar("T")
V = TypeVar("V", bound=Struct)

Timestamp = Annotated[str, Meta(extra_json_schema={"format": "date-time"})]


class View(Struct, frozen=True, gc=False):  # Views form no cycles, and come by the thousand.
    pass


def about(description: str) -> Meta:
    """Describe a field in the API's document."""
    return Meta(description=description)


def described_by(component: str) -> Meta:
    """Describe JSON whose form depends on the game, by a component of the API's document."""
    return Meta(extra_json_schema={"allOf": [{"$ref": f"#/components/schemas/{component}"}]})


def derive(view: type[V], source: object, /, **given: object) -> V:
    """Make a view from the given fields, and take the others from `source`."""
    copied = {name: getattr(source, name) for name in view.__struct_fields__ if name not in given}
    return view(**copied, **given)


@dataclass(frozen=True)
class Document(Generic[T]):
    """A document is one of a stream's stored views. `make` is given the folded stream."""

    name: str
    type: type[T]
    make: Callable[[Any], T]


class Edition(NamedTuple):
    """An edition names the rules that made a stream's views. Views of an old one are ignored."""

    document: Document[str]
    is_current: Callable[[str], bool]


class Projected(NamedTuple):
    """This holds all the views that are stored for one stream."""

    version: int
    documents: Mapping[str, object]
    listings: Mapping[str, int]  # The stream is on these lists, at these ranks.
