"""A play holds a game's whole state, and what each seat knows of it."""

from collections.abc import Callable, Sequence
from copy import deepcopy
from typing import Any, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from domain.events import Command, Event
from domain.kit.game import AnyGame
from domain.kit.parts import Setting
from domain.play.events import SeatRetired, SecretsKept
from domain.play.sight import Sight
from domain.result import Result, rank


class Foreseen(NamedTuple):
    """These are the moves that a seat may have at its next turn."""

    seat: int
    moves: tuple[Command, ...]


class Play(Struct, frozen=True):
    rules: AnyGame
    setting: Setting
    state: Any  # Only `decide`, whose turn it is and the result may be given this.
    known: dict[Sight, Any] = {}  # With secrets, it has the fold of what each sight has seen.
    mover: int | None = None  # This seat made the last move.
    retired: tuple[int, ...] = ()
    together: tuple[tuple[int, ...], ...] = ()  # The seats of each group left at the same moment.
    foreseen: Foreseen | None = None  # A seat is planning, in a game that can't give it the turn.

    @property
    def secret(self) -> bool:
        return bool(self.known)

    @property
    def waiting_for(self) -> Sequence[int]:
        return (self.foreseen.seat,) if self.foreseen else self.rules.waiting_for(self.state)

    @property
    def mid_turn(self) -> bool:
        """Say whether the seat to act has begun its turn. By default, that is if it moved last."""
        if self.rules.mid_turn:
            return self.rules.mid_turn(self.state)
        return self.setting.seats > 1 and [*self.waiting_for] == [self.mover]

    @property
    def result(self) -> Result | None:
        """Return the result, if there is one. Whoever has left is placed last."""
        rules, seats = self.rules, self.setting.seats
        own = rules.result(self.state) if rules.result else None
        if rules.retire or (own and not self.retired):
            return own
        if own:
            placed = self._placed(dict(enumerate(own.places)), own.reason)
            return placed if own.winners else replace(placed, winners=())
        out = [*rules.eliminated(self.state)] if rules.eliminated else []
        one_left = len({*self.retired, *out}) >= max(1, seats - 1)
        still_leaving = any(seat not in self.retired for group in self.together for seat in group)
        if still_leaving or (self.waiting_for and not one_left):
            return None
        scores = rules.scores(self.state) if rules.scores else [0] * seats
        standing = {seat: (0, -(score or 0)) for seat, score in enumerate(scores)}
        standing |= {seat: (1, -order) for order, seat in enumerate(out)}
        return self._placed(standing, "last_left" if one_left else "score")

    def seen(self, sight: Sight) -> Any:
        """Return the state as far as a sight shows it."""
        return self.known[sight] if self.known and not sight.whole else self.state

    def scores(self, sight: Sight) -> list[int | None]:
        return list(self.rules.scores(self.seen(sight))) if self.rules.scores else []

    def after(self, event: Event) -> "Play":
        if event.stored_game == self.rules.name:
            evolve, known = self.rules.evolve, self.known
            if known:
                known = {
                    s: evolve(old, event) if s.sees(event) else old for s, old in known.items()
                }
            return replace(self, state=evolve(self.state, event), known=known)
        if isinstance(event, SeatRetired):
            return replace(self, retired=(*self.retired, event.seat))
        return self._keeping_secrets() if isinstance(event, SecretsKept) else self

    def changed(self, change: Callable[[Any], Any]) -> "Play":
        """Make a change that is no event, and that everybody knows of."""
        known = {sight: change(old) for sight, old in self.known.items()}
        return replace(self, state=change(self.state), known=known)

    def _placed(self, standing: dict[int, Any], reason: str) -> Result:
        """Place seats by their standing, and then those who left, the earliest lowest."""
        stayed = {seat: (0, value) for seat, value in standing.items()}
        left = {seat: (1, -order) for order, seat in enumerate(self.retired)}
        left |= {seat: left[group[0]] for group in self.together for seat in group}
        result = rank(stayed | left, (), reason)
        return replace(result, winners=tuple(seat for seat in result.winners if seat not in left))

    def _keeping_secrets(self) -> "Play":
        sights = map(Sight, [None, *range(self.setting.seats)])
        # Each has a copy, so that not even an `evolve` that changes its state can share a secret.
        return replace(self, known=self.known or {sight: deepcopy(self.state) for sight in sights})


def new_play(rules: AnyGame, setting: Setting) -> Play:
    defaults = {name: option.default for name, option in rules.options.items()}
    setting = setting._replace(options=defaults | rules.as_stored(setting.options))
    play = Play(rules, setting, rules.first_state(setting))
    return play.after(SecretsKept()) if rules.has_secrets else play
