"""The decider of players' boards. A board's name and data are kept outside its log."""

from domain.decider import Context, Decider
from domain.design import events as e
from domain.design.state import Design, replay
from domain.events import Command, Event
from domain.messages import Refusal, not_found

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


def decide(design: Design | None, command: Command, context: Context[None]) -> list[Event]:
    match command:
        case Create() if design:
            return []
        case Create(game, digest, visibility, owned) if context.by:
            if owned >= MOST_BOARDS:
                raise Refusal(
                    "too_many_boards", "You have {most} boards. Delete one.", most=MOST_BOARDS
                )
            created = e.BoardCreated(game, context.by)
            return [created, e.BoardRevised(digest), e.BoardVisibilitySet(visibility)]
        case Delete() if design:
            return [] if (design.deleted if context.by else design.removed) else [e.BoardDeleted()]
        case Hide(hidden) if design and not design.deleted:
            return [] if design.hidden == hidden else [e.BoardHidden(hidden)]
        case Revise() if design and not design.deleted:
            return _revise(design, command)
    raise not_found()


DESIGN_DECIDER = Decider[Design, None](initial=None, decide=decide, evolve=replay)


def _revise(design: Design, change: Revise) -> list[Event]:
    if change.expected_revision not in (None, design.revision):
        stale = Refusal("stale_version", "The board was saved from elsewhere meanwhile.")
        raise stale.with_facts(version=design.revision)
    # Its owner can always take it off the list.
    if design.version >= MOST_CHANGES and (change.digest or change.visibility == "public"):
        raise Refusal("too_many_revisions", "This board has changed too often. Make a copy of it.")
    events: list[Event] = [e.BoardRevised(change.digest)] if change.digest else []
    if change.visibility and change.visibility != design.visibility:
        events.append(e.BoardVisibilitySet(change.visibility))
    return events
