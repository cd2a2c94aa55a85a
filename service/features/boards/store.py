"""A board has a stream, and a hash of the same name with its name and its revisions' data."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import compress

from domain.board.decider import BOARD_DECIDER
from domain.board.state import Board, replay
from domain.log import Entry
from projections.board import project
from service.eventstore.outbox import Outbox
from service.eventstore.projector import Projection
from service.eventstore.queues import FOLLOW_UPS, VIEWS
from service.eventstore.repository import Repository
from service.runtime.clock import Now
from service.storage.hashes import Hashes

_NAME = "name"  # Every other field is a digest.
_PATIENCE = 60_000  # A worker erases data that has no stream after this many milliseconds.


class Boards(Repository[Board]):
    kind, decider, projection = "board", BOARD_DECIDER, Projection(replay, project)

    def work(self, state: Board, entries: Sequence[Entry]) -> dict[str, int]:
        return dict.fromkeys([VIEWS, FOLLOW_UPS], entries[-1].at)


@dataclass
class BoardStore:
    _hashes: Hashes
    _outbox: Outbox
    _now: Now

    def names(self, boards: Sequence[str]) -> list[str | None]:
        return self._hashes.gather([*map(Boards.stream, boards)], _NAME)

    def name_and_data(self, board: str, digest: str) -> list[str | None]:
        return self._hashes.get(Boards.stream(board), _NAME, digest)

    def revisions(self, board: str) -> int:
        return self._hashes.size(Boards.stream(board)) - 1

    def create(self, board: str, name: str, data: Mapping[str, str]) -> None:
        due = self._now() + _PATIENCE
        self._outbox.put(FOLLOW_UPS, Boards.stream(board), {_NAME: name, **data}, due, {})

    def update(self, board: str, name: str | None, data: Mapping[str, str]) -> None:
        if fields := ({_NAME: name} if name else {}) | dict(data):
            self._hashes.update(Boards.stream(board), fields)

    def holding(self, board: str, digests: Sequence[str]) -> list[str]:
        return [*compress(digests, self._hashes.get(Boards.stream(board), _NAME, *digests)[1:])]

    def drop(self, board: str, digest: str) -> None:
        self._hashes.drop(Boards.stream(board), digest)

    def erase(self, board: str) -> None:
        self._hashes.erase(Boards.stream(board))
