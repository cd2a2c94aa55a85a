"""This is the one rule for what a reader may see of a game's log."""

from collections.abc import Iterable
from typing import NamedTuple

from msgspec.structs import replace

from domain.events import Event
from domain.log import Entry
from domain.play.events import SecretMoveMade

HIDDEN = "hidden"


class Hidden(Event, name=HIDDEN, stored=False):
    """This takes the place of an event that a reader may not see."""


class Sight(NamedTuple):
    """A sight says who is looking. With no arguments it is a spectator's, who sees no secret."""

    seat: int | None = None
    whole: bool = False  # The game has no secrets, or they have been opened.

    def sees(self, event: Event) -> bool:
        return self.whole or (seats := event.seen_by()) is None or self.seat in seats

    def shown(self, entries: Iterable[Entry]) -> list[Entry]:
        return list(entries if self.whole else map(self._shown, entries))

    def _shown(self, entry: Entry) -> Entry:
        event, cause = entry.event, entry.cause
        if cause and isinstance(event, SecretMoveMade) and event.seat != self.seat:
            return replace(entry, cause=replace(cause, command={"type": HIDDEN}))
        return entry if self.sees(event) else replace(entry, event=Hidden())


SPECTATOR, WHOLE = Sight(), Sight(whole=True)
