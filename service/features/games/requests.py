"""Each game checks its own options, positions and commands, so these requests don't."""

from collections.abc import Sequence
from dataclasses import field
from typing import Annotated, Literal

from domain.events import Json
from domain.messages import invalid
from domain.schemas import Between, Length
from domain.table.clock import ClockTerms
from domain.table.compound import GiveCommands
from projections.views import about, described_by
from service.features.games.views import GameCommand
from service.http.requests import BotLevel, GameName, InviteQuery, Name, Positive, Request, Version

GameOptions = Annotated[Json, described_by("Options")]
CommandList = Annotated[tuple[GameCommand, ...], Length(1, 20)]
Seats = Annotated[int | None, Between(1, 12), about("The fewest that the game allows, by default.")]
SeatNumber = Annotated[int | None, Between(0, 11)]


class NewGameRequest(Request):
    clock: ClockTerms | None = None
    game: GameName
    seats: Seats = None
    options: GameOptions = field(default_factory=dict)
    hot_seat: bool = False
    position: Annotated[Json | None, described_by("GivenPosition")] = None
    visibility: Literal["public", "private"] = "public"
    shuffle_seats: bool = False
    bots: Annotated[tuple[BotLevel, ...], Length(0, 11), about("Bots to seat at once.")] = ()
    challenge: Annotated[tuple[str, ...], Length(0, 11), about("Player ids to challenge.")] = ()
    challenge_names: Annotated[tuple[Name, ...], Length(0, 11), about("Names to challenge.")] = ()
    rated: Annotated[bool, about("False for a casual game.")] = True


class SeatToGiveRequest(Request):
    instead_of: Annotated[str | None, about("The player whose seat it was.")] = None


class NewBotRequest(SeatToGiveRequest):
    level: BotLevel = "easy"


class NewChallengeRequest(SeatToGiveRequest):
    player: str | None = None
    name: Annotated[Name | None, about("The player's name, in place of `player`.")] = None


class CommandsRequest(Request):
    expected_version: Version
    command: GameCommand | None = None
    commands: CommandList | None = None
    seat: Annotated[SeatNumber, about("Which seat acts, if I have several.")] = None

    def __post_init__(self) -> None:
        if (self.command is None) == (self.commands is None):
            raise invalid("command", "Send either command or commands.")

    def as_command(self) -> GiveCommands:
        listed = by_field(self.commands) if self.commands else {"command": self.command or {}}
        return GiveCommands(self.expected_version, listed, self.seat)


class CommandsPreviewRequest(CommandsRequest):
    ahead: Annotated[bool, about("Judge as if it were my turn already.")] = False


class SeatQuery(InviteQuery):
    seat: Annotated[SeatNumber, about("See secrets as this seat does. Mine, by default.")] = None


class EventsQuery(SeatQuery):
    after: Version = 0
    limit: Annotated[Positive, about("A page holds 1000 at most.")] = 1000


class ChoicesQuery(SeatQuery):
    seat: Annotated[SeatNumber, about("List as if it were this seat's turn.")] = None


class HistoryQuery(SeatQuery):
    since: Literal["start", "my_turn"] = "start"


def by_field(commands: Sequence[Json]) -> dict[str, Json]:
    """Key each command by its place in a request's `commands`, which a refusal then names."""
    return {f"commands.{n}": each for n, each in enumerate(commands)}
