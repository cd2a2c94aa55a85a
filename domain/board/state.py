"""A player's board as it stands, and what its owner may do."""

from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from domain.board import events as e
from domain.events import Event
from domain.log import Entry

KEPT_REVISIONS = 20


class Board(Struct, frozen=True):
    game: str
    owner: str
    created_at: int
    version: int = 1
    visibility: e.Visibility = "private"
    revision: int = 0
    digests: tuple[str, ...] = ()  # of the latest revisions, oldest first
    deleted: bool = False
    hidden: bool = False  # by a moderator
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
        board = replace(evolve(board, entry.event), version=entry.version)
        if isinstance(entry.event, e.BoardDeleted) and entry.cause and not entry.cause.by:
            board = replace(board, removed=True)
    assert board
    return board


def evolve(board: Board, event: Event) -> Board:
    match event:
        case e.BoardRevised(digest):
            digests = (*board.digests, digest)[-KEPT_REVISIONS:]
            return replace(board, revision=board.revision + 1, digests=digests)
        case e.BoardVisibilitySet(visibility):
            return replace(board, visibility=visibility)
        case e.BoardHidden(hidden):
            return replace(board, hidden=hidden)
        case e.BoardDeleted():
            return replace(board, deleted=True)
    return board
