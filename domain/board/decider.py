from domain.board import events as e
from domain.board.state import Board, replay
from domain.decider import Context, Decider
from domain.events import Command, Event
from domain.messages import Refusal, msg, not_found, stale

MOST_BOARDS = 30
MOST_CHANGES = 2000


class Create(Command, type="create"):
    game: str
    digest: str
    visibility: e.Visibility
    owned: int  # Its owner has this many boards already.


class Revise(Command, type="revise"):
    digest: str | None = None
    visibility: e.Visibility | None = None
    expected_revision: int | None = None


class Hide(Command, type="hide"):
    hidden: bool


class Delete(Command, type="delete"):
    """The owner deletes a board. If nobody is named, a moderator removes it, even once deleted."""


def decide(board: Board | None, command: Command, context: Context[None]) -> list[Event]:
    match command:
        case Create() if board:
            return []
        case Create(game, digest, visibility, owned) if context.by:
            if owned >= MOST_BOARDS:
                raise Refusal(
                    "too_many_boards", "You have {most} boards. Delete one.", most=MOST_BOARDS
                )
            created = e.BoardCreated(game, context.by)
            return [created, e.BoardRevised(digest), e.BoardVisibilitySet(visibility)]
        case Delete() if board:
            return [] if (board.deleted if context.by else board.removed) else [e.BoardDeleted()]
        case Hide(hidden) if board and not board.deleted:
            return [] if board.hidden == hidden else [e.BoardHidden(hidden)]
        case Revise() if board and not board.deleted:
            return _revise(board, command)
    raise not_found()


BOARD_DECIDER = Decider[Board, None](initial=None, decide=decide, evolve=replay)


def _revise(board: Board, change: Revise) -> list[Event]:
    if change.expected_revision not in (None, board.revision):
        raise stale(board.revision, msg("The board was saved from elsewhere meanwhile."))
    # Its owner can always take it off the list.
    if board.version >= MOST_CHANGES and (change.digest or change.visibility == "public"):
        raise Refusal("too_many_revisions", "This board has changed too often. Make a copy of it.")
    events: list[Event] = [e.BoardRevised(change.digest)] if change.digest else []
    if change.visibility and change.visibility != board.visibility:
        events.append(e.BoardVisibilitySet(change.visibility))
    return events
