"""These commands make and revise a board. Its data is stored before the event that names it."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, replace
from functools import partial
from hashlib import sha256

import msgspec

from domain.board.decider import Create, Delete, Revise
from domain.board.events import BoardRevised, Visibility
from domain.board.state import Board
from domain.catalogue import GAMES
from domain.events import Command, Json
from service.eventstore.follow_ups import Difference
from service.eventstore.handler import Handler
from service.eventstore.idempotency import Caller
from service.eventstore.projector import Projector
from service.features.boards.queries import WORKSHOPS, BoardQueries
from service.features.boards.store import Boards, BoardStore
from service.http.limits import DAY, Rate, RateLimiter
from service.runtime.threads import run_in_thread
from service.storage.locks import Locks

BOARDS_A_DAY = Rate("boards", DAY, player=100, shared=True)


@dataclass
class BoardCommands(Handler[Board]):
    _repository: Boards
    _store: BoardStore
    _boards: BoardQueries
    _projector: Projector
    _limiter: RateLimiter
    _locks: Locks

    def lock(self, stream: str, command: Command) -> AbstractContextManager[object]:
        """Hold the lock for a revision, since it may overwrite the name."""
        return self._locks.hold(stream) if isinstance(command, Revise) else nullcontext()

    def create(self, caller: Caller, game: str, name: str, data: Json, shown: Visibility) -> str:
        board = caller.new_id()
        with self._limiter.creating(Boards.stream(board), BOARDS_A_DAY, caller.id):
            [(digest, written)] = _checked(game, data, 0).items()
            command = Create(game, digest, shown, owned=len(self._boards.ids_of(caller.id)))
            keep = partial(self._store.create, board, name, {digest: written})
            self.handle(board, command, caller, keep=keep)
        return board

    def revise(
        self, board: str, caller: Caller, name: str | None, data: Json | None, change: Revise
    ) -> None:
        state = self._repository.load(board)
        kept = {} if data is None else _checked(state.game, data, state.revision)
        keep = partial(self._store.update, board, name, kept)
        self.handle(board, replace(change, digest=next(iter(kept), None)), caller, keep=keep)

    def differences(self, board: str) -> Iterator[Difference]:
        """Compare a board's hash and its places on lists with its stream."""
        state, stream = self._repository.find(board), Boards.stream(board)
        if state:
            yield from self._projector.outstanding(stream, state.version)
        stored = self._store.revisions(board)
        if not state or state.deleted:
            if stored >= 0:
                yield Difference(stream, "is gone, but has data", partial(self._store.erase, board))
        elif stored < 0:  # Earlier releases erased the data first, and could be cut short.
            yield from self.outstanding(board, Delete(), Caller(state.owner))
        elif stored > len({*state.digests}):
            events = (each.event for each in self._repository.entries(board, 0, state.version))
            past = {each.digest for each in events if isinstance(each, BoardRevised)}
            for digest in self._store.holding(board, [*past.difference(state.digests)]):
                mend = partial(self._store.drop, board, digest)
                yield Difference(stream, "has a revision too many", mend)

    def left_by(self, player: str) -> Iterator[Difference]:
        for board in self._boards.ids_of(player):
            yield from self.outstanding(board, Delete(), Caller(player))
            yield from self.differences(board)


def _checked(game: str, data: Json, revision: int) -> dict[str, str]:
    """Check a board's data, and return it as JSON under its digest.

    The digest covers the revision, so data that comes back isn't dropped as an old revision's.
    """
    GAMES[game].require_installed()
    written = msgspec.json.encode(run_in_thread(lambda: WORKSHOPS[game].checked(data)))
    return {sha256(b"%d" % revision + written).hexdigest()[:32]: written.decode()}
