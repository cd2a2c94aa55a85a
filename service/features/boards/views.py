from typing import Annotated

from domain.board.events import Visibility
from domain.events import Json
from projections.views import View, about
from service.features.accounts.queries import PersonView


class BoardSummaryView(View, frozen=True):
    id: str
    name: str
    game: str
    revision: int
    visibility: Visibility
    owner: Annotated[PersonView | None, about("Null for a built-in board.")]
    hidden: Annotated[bool, about("A moderator hid it from all but its owner and moderators.")]


class BoardView(BoardSummaryView, frozen=True):
    revisions: Annotated[list[int], about("The revisions that can still be read.")]
    data: Annotated[Json, about("`GET /boards/schema.json` describes this.")]


class BoardPageView(View, frozen=True):
    boards: list[BoardSummaryView]
    next: Annotated[str | None, about("A cursor, if there are more public boards.")]


class FaultView(View, frozen=True):
    detail: str
    places: Annotated[list[str], about("The spaces, spokes or areas at fault.")]


class FaultsView(View, frozen=True):
    faults: list[FaultView]
