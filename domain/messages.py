"""Messages are translated for each reader, and refusals are made of them."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True)
class Message:
    """A message is English text with `{blanks}`, translated and filled in for each reader.

    A blank takes a plain value, a Message, a SeatName, a list of those, or a name by language.
    """

    text: str
    blanks: Mapping[str, object]
    plural: str | None = None  # This text is used where the blank `count` is not one.
    game: str = field(default="", compare=False)  # This game's translations apply, to blanks too.


@dataclass(frozen=True)
class SeatName:
    """This stands for a seat's occupant, whose name is looked up on reading and can be erased."""

    seat: int


def msg(text: str, /, **blanks: object) -> Message:
    return Message(text, blanks)


def plural(one: str, many: str, /, count: int, **blanks: object) -> Message:
    return Message(one, blanks | {"count": count}, many)


def sentences(first: Message, *rest: Message) -> Message:
    return msg("{first} {then}", first=first, then=sentences(*rest)) if rest else first


class Refusal(Exception):
    """The rules turn a request down with a stable code, and a reason in the player's words."""

    def __init__(self, code: str, text: str, /, **blanks: object) -> None:
        super().__init__(code)
        self.code = code
        self.reason = self.on_pages = Message(text, blanks)
        self.facts: dict[str, Any] = {}

    def with_facts(self, **facts: object) -> "Refusal":
        """Add what a program needs in order to act on the refusal."""
        self.facts.update(facts)
        return self

    def worded_for_pages(self, words: Message) -> "Refusal":
        """Set what pages say instead, where the reason speaks of fields, headers or JSON."""
        self.on_pages = words
        return self


def invalid(field: str, reason: Message | str) -> Refusal:
    """Refuse a field. A page shows the reason beside the field, so it leaves out the name."""
    refusal = Refusal("invalid_request", "{field}: {reason}", field=field, reason=reason)
    alone = reason if isinstance(reason, Message) else msg("This can’t be used here.")
    return refusal.with_facts(field=field).worded_for_pages(alone)


def not_one_of(field: str, choices: Iterable[object]) -> Refusal:
    refusal = invalid(field, msg("Must be one of: {choices}.", choices=list(choices)))
    return refusal.worded_for_pages(msg("That choice isn’t possible here. Pick another."))


def stale(version: int, reason: Message) -> Refusal:
    """Refuse a command whose sender saw an older version than this one."""
    return Refusal("stale_version", reason.text, **reason.blanks).with_facts(version=version)


def not_found() -> Refusal:
    return Refusal("not_found", "There is nothing at this address.")
