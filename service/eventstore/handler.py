"""Every command is written by `Handler.handle`: it loads, decides, appends and follows up."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext, suppress
from dataclasses import dataclass
from functools import partial
from typing import ClassVar, Generic

from msgspec.structs import replace

from domain.decider import Context, State
from domain.events import Command
from domain.log import Entry
from domain.messages import Refusal, not_found
from service.eventstore.follow_ups import Difference, FollowUps
from service.eventstore.idempotency import Caller, IdempotencyKey, key_reused
from service.eventstore.queues import FOLLOW_UPS
from service.eventstore.replayer import Loaded
from service.eventstore.repository import Repository, Written
from service.runtime.clock import Now
from service.runtime.threads import run_in_thread


@dataclass
class Handler(Generic[State]):
    """A feature's `commands.py` has a subclass, which names its repository."""

    _repository: Repository[State]
    _follow_ups: FollowUps
    _now: Now

    slow: ClassVar[tuple[type[Command], ...]] = ()  # These are decided in a thread.

    def handle(
        self,
        id: str,
        command: Command,
        caller: Caller | None = None,
        *,
        keep: Callable[[], object] | None = None,
        expected_version: int | None = None,
    ) -> State:
        """Store what the decider decides. With no caller, the server itself is acting.

        `keep` stores words that the events will refer to, and that must stay outside the log. It
        is called between an accepted decision and its append. If it overwrites anything, the
        command must hold the `lock`, or it could lose a race and then be refused. An
        `expected_version` that is cached saves the first read, since the append checks it anyway.
        """
        stream, replayer = self._repository.stream(id), self._repository.replayer
        attempt, written = partial(self._attempt, id, command, caller, keep), None
        with self.lock(stream, command):
            if (cached := replayer.cached(stream)) and cached.version == expected_version:
                with suppress(Refusal):
                    written = attempt(cached)
                if written and not written.due:  # Only an append shows that the cache was right.
                    written = None
            while not written:  # Whoever loses a race decides again, on what the winner left.
                written = attempt(replayer.find(stream))
        if FOLLOW_UPS in written.due:
            self._follow_ups.hurry(stream)
        return written.state

    def judge(self, id: str, command: Command, caller: Caller | None = None) -> list[Entry]:
        """Return what the command would store, or raise its refusal. Nothing is stored."""
        known = self._repository.replayer.find(self._repository.stream(id))
        return self._decide(id, known, command, caller)

    def outstanding(
        self, id: str, command: Command, caller: Caller | None = None
    ) -> Iterator[Difference]:
        """Yield the command as a difference, if it would be accepted and change something."""
        with suppress(Refusal):
            if self.judge(id, command, caller):
                mend = partial(self.handle, id, command, caller)
                yield Difference(self._repository.stream(id), f"awaits {command.type}", mend)

    def look_up(self, id: str, state: State | None, command: Command, by: str | None) -> object:
        """Look up what the decider needs to know. This may only read, since it may be repeated."""
        return None

    def lock(self, stream: str, command: Command) -> AbstractContextManager[object]:
        """Return what is held while the command is written. Most need nothing."""
        return nullcontext()

    def _attempt(
        self,
        id: str,
        command: Command,
        caller: Caller | None,
        keep: Callable[[], object] | None,
        known: Loaded[State] | None,
    ) -> Written[State] | None:
        """Decide on what is known, and append. Return None if another writer came first."""
        key = caller.idempotency if caller else None
        if known and key and key.key in known.answered:
            return Written(self._first_answer(id, known, key), {})
        entries = _with_key(self._decide(id, known, command, caller), key)
        if keep:
            keep()
        if entries:
            return self._repository.append(self._repository.stream(id), known, entries)
        if not known:
            raise not_found()
        return Written(known.state, {})

    def _decide(
        self, id: str, known: Loaded[State] | None, command: Command, caller: Caller | None
    ) -> list[Entry]:
        decider, by = self._repository.decider, caller.id if caller else None
        state, version = (known.state, known.version) if known else (decider.initial, 0)
        lookups = self.look_up(id, state, command, by)
        decide = partial(
            decider.entries, state, version, command, Context(by, self._now(), lookups)
        )
        return run_in_thread(decide) if isinstance(command, self.slow) else decide()

    def _first_answer(self, id: str, known: Loaded[State], key: IdempotencyKey) -> State:
        request, version = known.answered[key.key]
        if request != key.request:
            raise key_reused()
        return known.state if version == known.version else self._repository.at(id, version)


def _with_key(entries: Sequence[Entry], key: IdempotencyKey | None) -> list[Entry]:
    """Put the key on the request's last command, so that the same write uses it up."""
    keyed, causes = list(entries), [(n, each.cause) for n, each in enumerate(entries) if each.cause]
    if key and causes:
        n, cause = causes[-1]
        keyed[n] = replace(keyed[n], cause=replace(cause, idempotency_key=str(key)))
    return keyed
