"""Stand in for a game whose package is gone, so that its tables are still listed and kept."""

from dataclasses import replace
from functools import lru_cache

from domain.kit import Game, Message, Story, msg
from domain.kit.game import UNSAID


class _Absent(Game[dict[str, None]]):
    installed = False

    def own(self, words: Message | str) -> Message:
        return replace(super().own(words), game="")  # Its words are the server's.


@lru_cache
def absent(name: str) -> _Absent:
    return _Absent(
        name=name,
        title=msg("{game} (not installed)", game=name),
        seats=range(1, 13),
        commands=(),
        begin=lambda seats: {},
        to_move=lambda state: None,
        evolve=lambda state, _: state,
        picture=lambda *_: "",
        story=Story(notes=lambda _state, _: (), tell=lambda *_: UNSAID, foretell=lambda *_: None),
    )
