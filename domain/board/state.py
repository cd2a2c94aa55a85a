from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from domain.board import events as e
from domain.log import Entry

KEPT_REVISIONS = 20


class Board(Struct, frozen=True):
    game: str
    owner: str
    created_at: int
    version: int = 1
    visibility: e.Visibility = "private"
    revision: int = 0
    digests: tuple[str, ...] = ()  # These belong to the latest revisions, oldest first.
    deleted: bool = False
    hidden: bool = False  # A moderator has hidden it.
    removed: bool = False  # A moderator has deleted it, so its words are blanked in games too.

    @property
    def revisions(self) -> dict[int, str]:
        return dict(enumerate(self.digests, start=self.revision + 1 - len(self.digests)))

    def is_seen_by(self, player: str | None, moderator: bool = False) -> bool:
        shown = moderator if self.hidden else self.visibility == "public"
        return not self.deleted and (shown or player == self.owner)


def replay(board: Board | None, entries: Iterable[Entry]) -> Board:
    for entry in entries:
        if isinstance(new := entry.event, e.BoardCreated):
            board = Board(new.game, new.owner, entry.at)
        assert board
        board = replace(_evolve(board, entry), version=entry.version)
    assert board
    return board


def _evolve(board: Board, entry: Entry) -> Board:
    match entry.event:
        case e.BoardRevised(digest):
            digests = (*board.digests, digest)[-KEPT_REVISIONS:]
            return replace(board, revision=board.revision + 1, digests=digests)
        case e.BoardVisibilitySet(visibility):
            return replace(board, visibility=visibility)
        case e.BoardHidden(hidden):
            return replace(board, hidden=hidden)
        case e.BoardDeleted():
            by_moderator = bool(entry.cause and not entry.cause.by)
            return replace(board, deleted=True, removed=board.removed or by_moderator)
    return board
