from collections.abc import Sequence
from typing import Annotated

from msgspec import UNSET, UnsetType

from domain.events import Json
from domain.result import Result
from projections.clocks import ClockView
from projections.history import LineFacts
from projections.overview import Awaited, GameFacts
from projections.views import Timestamp, View, about, described_by
from service.features.accounts.queries import PersonView

GamePosition = Annotated[Json, described_by("GamePosition")]
GameCommand = Annotated[Json, described_by("Command")]
Events = Sequence[Annotated[object, described_by("ShownEvent")]]
Plan = Annotated[str, about("The move, worded as an instruction since it is not yet made.")]


class SeatView(View, frozen=True):
    player: PersonView | None
    bot: str | None
    retired: bool


class GameSummaryView(GameFacts, frozen=True, kw_only=True):
    id: str
    seats: list[SeatView]
    clock: ClockView | None
    awaits: Annotated[Awaited | None, about("What the game needs from me.")]
    your_turn: bool
    for_rating: Annotated[bool, about("Its terms make it rated, once people fill its seats.")]
    may_delete: Annotated[bool, about("I imported this game, so I may delete it.")]
    created_at: Timestamp
    updated_at: Timestamp
    finished_at: Timestamp | None
    invite: Annotated[str | UnsetType, about("A private game's invite, for its players.")] = UNSET


class GameView(GameSummaryView, frozen=True, kw_only=True):
    position: GamePosition


class GameListView(View, frozen=True):
    games: list[GameSummaryView]


class EventsView(View, frozen=True):
    events: Events


class PositionView(View, frozen=True):
    version: int
    position: GamePosition


class PreviewView(PositionView, frozen=True):
    events: Events
    result: Result | None
    text: list[str]
    plan: Plan


class ChoicesView(View, frozen=True):
    version: int
    choices: list[Annotated[Json, described_by("Choice")]]
    prompt: Annotated[str | None, about("What the game asks of the seat, if it says.")] = None


class TurnView(LineFacts, frozen=True, kw_only=True):
    at: Timestamp
    text: str


class HistoryView(View, frozen=True):
    turns: list[TurnView]


class TerrainView(View, frozen=True):
    terrain: Json
