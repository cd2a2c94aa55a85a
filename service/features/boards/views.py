"""Boards, as the API shows them."""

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
    hidden: Annotated[bool, about("By a moderator. Only its owner and the moderators see it.")]


class BoardView(BoardSummaryView, frozen=True):
    revisions: Annotated[list[int], about("Those that can still be read.")]
    data: Annotated[Json, about("As `GET /boards/schema.json` describes it.")]


class BoardPageView(View, frozen=True):
    boards: list[BoardSummaryView]
    next: Annotated[str | None, about("A cursor, if there are more public boards.")]


class FaultView(View, frozen=True):
    detail: str
    places: Annotated[list[str], about("The spaces, spokes or areas at fault.")]


class FaultsView(View, frozen=True):
    faults: list[FaultView]
