"""Making, revising and deleting a board. Its data is stored before the event that names it."""

from dataclasses import dataclass

from domain.design import events as e
from domain.design.state import Design, revise
from domain.events import Event, Json
from domain.log import Cause, Entry, numbered
from domain.messages import Refusal, not_found
from service.eventstore.idempotency import Caller
from service.eventstore.projector import Projector
from service.eventstore.repository import Repository
from service.features.boards.queries import WORKSHOPS, BoardQueries
from service.features.boards.store import NAME, as_field, board_stream
from service.runtime.clock import Now
from service.runtime.threads import run_in_thread
from service.storage.hashes import Hashes

MOST_BOARDS = 30


@dataclass(frozen=True)
class BoardCommands:
    _repository: Repository[Design]
    _boards: BoardQueries
    _projector: Projector
    _hashes: Hashes
    _now: Now

    def create(
        self, caller: Caller, game: str, name: str, data: Json, visibility: e.Visibility = "private"
    ) -> str:
        board = caller.new_id()
        stream, (digest, written) = board_stream(board), _checked(game, data)

        def decide(design: Design | None) -> list[Entry]:
            if design:
                return []
            if len(self._boards.ids_of(caller.id)) >= MOST_BOARDS:
                raise Refusal(
                    "too_many_boards", "You have {most} boards. Delete one.", most=MOST_BOARDS
                )
            self._hashes.put(stream, {NAME: name, digest: written})
            events = e.BoardRevised(digest), e.BoardVisibilitySet(visibility)
            return self._entries("create", caller.id, 0, e.BoardCreated(game, caller.id), *events)

        self._repository.execute(stream, decide, caller.idempotency)
        self._projector.update([stream])  # so that it is listed, and counted, at once
        return board

    def revise(self, board: str, player: str, changes: Json) -> None:
        stream = board_stream(board)
        before = self._repository.load(stream).state
        digest, written = _checked(before.game, changes["data"]) if "data" in changes else ("", "")

        def decide(design: Design | None) -> list[Entry]:
            if not design or design.deleted:
                raise not_found()
            expected = changes.get("expected_revision")
            events = revise(design, digest, changes.get("visibility"), expected)
            if digest:
                self._hashes.update(stream, {digest: written})
            return self._entries("revise", player, design.version, *events)

        after = self._repository.execute(stream, decide)
        if "name" in changes:
            self._hashes.update(stream, {NAME: changes["name"]})
        self._hashes.drop(stream, *set(before.digests) - set(after.digests))
        self._projector.update([stream])

    def hide(self, board: str, *, hidden: bool) -> None:
        def decide(design: Design | None) -> list[Entry]:
            if not design or design.deleted:
                raise not_found()
            events = [] if design.hidden == hidden else [e.BoardHidden(hidden)]
            return self._entries("hide", None, design.version, *events)

        self._repository.execute(board_stream(board), decide)
        self._projector.update([board_stream(board)])

    def delete(self, board: str, player: str | None) -> None:
        """With no player, a moderator removes the board, even one that its owner has deleted."""

        def decide(design: Design | None) -> list[Entry]:
            if not design:
                raise not_found()
            events = [] if (design.deleted if player else design.removed) else [e.BoardDeleted()]
            return self._entries("delete", player, design.version, *events)

        stream = board_stream(board)
        self._hashes.erase(stream)  # first, so that a crash leaves nothing of it to read
        self._repository.execute(stream, decide)
        self._projector.update([stream])

    def forget(self, player: str) -> None:
        for board in self._boards.ids_of(player):
            self.delete(board, player)

    def _entries(self, command: str, player: str | None, after: int, *events: Event) -> list[Entry]:
        return numbered(Cause({"type": command}, player), events, after, self._now())


def _checked(game: str, data: Json) -> tuple[str, str]:
    return as_field(run_in_thread(lambda: WORKSHOPS[game].checked(data)))
