"""A decider holds the rules of one kind of stream, such as a game's or a tournament's."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Generic, NamedTuple, TypeVar

from domain.events import Command, Event
from domain.log import Cause, Entry

State = TypeVar("State")
Lookups = TypeVar("Lookups")

# A command that stands for several others returns whole entries, since each has its own cause.
Decision = Sequence[Event | Entry]


class Context(NamedTuple, Generic[Lookups]):
    """A context is all that a decision may know besides the state and the command."""

    by: str | None  # This is the player who asked, or None if the server acts by itself.
    now: int
    lookups: Lookups  # These were looked up beforehand, since `decide` does no I/O.


@dataclass(frozen=True)
class Decider(Generic[State, Lookups]):
    """`decide` judges a command or raises a Refusal, and `evolve` applies what was stored."""

    initial: State | None
    decide: Callable[[State | None, Command, Context[Lookups]], Decision]
    evolve: Callable[[State | None, Sequence[Entry]], State]

    def entries(
        self, state: State | None, version: int, command: Command, context: Context[Lookups]
    ) -> list[Entry]:
        """Decide a command, and return the entries that are to follow `version`."""
        entries: list[Entry] = []
        for n, each in enumerate(self.decide(state, command, context), start=version + 1):
            if isinstance(each, Entry):
                entries.append(each)
            else:
                cause = None if entries else Cause(command.as_json(), context.by)
                entries.append(Entry(n, context.now, each, cause))
        return entries
