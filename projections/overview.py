"""An overview is the stored view of a game as it stands."""

from typing import Annotated, Literal

from domain.catalogue import GAMES
from domain.events import Json
from domain.kit.game import AnyGame
from domain.play.position import position_of
from domain.play.sight import Sight
from domain.result import Result
from domain.table.audience import may_see, sight_of
from domain.table.clock import Clocks, ClockTerms
from domain.table.events import Fixture
from domain.table.state import Seat, Table
from domain.table.takeback import can_take_back, yet_to_agree
from projections.views import View, about

Awaited = Literal["move", "takeback", "rematch", "reclaim", "challenge"]


class ForkPoint(View, frozen=True):
    game: str
    version: int


class TakebackView(View, frozen=True):
    seat: int
    to: int
    waiting_for: list[int]


class GameFacts(View, frozen=True):
    """These facts about a game are stored just as they are shown."""

    game: str
    options: Json
    status: Literal["open", "active", "finished", "cancelled"]
    version: int
    host: str | None
    visibility: str
    hidden: Annotated[bool, about("A moderator hid it, so only its players and moderators see it.")]
    hot_seat: bool
    waiting_for: list[int]
    result: Result | None
    moves: Annotated[int, about("How many moves stand, as a replay counts them.")]
    imported: Literal["verified", "unverified"] | None
    given_position: bool
    invited: Annotated[list[str], about("Those whose seats are held, and who have not answered.")]
    declined: Annotated[list[str], about("Those who declined. The creator gives their seats away.")]
    open_seats: Annotated[int, about("How many seats anybody may take.")]
    casual: Annotated[bool, about("It was opened with `rated` false.")]
    forked_from: ForkPoint | None
    tournament: Fixture | None
    rated: bool
    struck: Annotated[bool, about("A moderator has taken its result out of the ratings.")]
    daily: str | None
    takeback: TakebackView | None
    may_take_back: list[int]
    keeps_secrets: Annotated[bool, about("It has secrets, which are kept until it is over.")]


class GameOverview(GameFacts, frozen=True):
    seats: tuple[Seat, ...]
    sight: Sight  # Its position, and all that is read with it, are as this shows them.
    position: Json
    called: dict[int, int]  # Where seats move at once, each one's turn began at this version.
    clock: ClockTerms | None
    clocks: Clocks | None
    importer: str | None
    movers: tuple[str, ...]  # These players have made a move.
    rematch_guests: tuple[str, ...]
    started_at: int | None
    deleted: bool
    created_at: int
    updated_at: int
    finished_at: int | None
    terrain: Json  # It is stored empty, since most games share one track or map.
    terrain_digest: str = ""

    @property
    def rules(self) -> AnyGame:
        return GAMES[self.game]

    @property
    def players(self) -> list[str]:
        return [seat.player for seat in self.seats if seat.player]

    @property
    def kept(self) -> list[str]:
        return [*self.invited, *self.declined]

    @property
    def public(self) -> bool:
        return may_see(self, None)

    @property
    def insiders(self) -> list[str | None]:
        return [*self.players, *self.kept, self.importer]

    @property
    def on_public_record(self) -> bool:
        """Say whether it counts in public. Anybody can win a fork or a given position."""
        return self.public and not (self.forked_from or self.given_position)

    def seats_of(self, player: str | None) -> list[int]:
        return [n for n, seat in enumerate(self.seats) if player and seat.player == player]

    def rivals_in_a_fork(self, seat: int) -> dict[str, str]:
        """Return the bots that a seat's player would meet: the same, and one for each person."""
        player = self.seats[seat].player
        return {
            str(n): other.bot if other.bot and not other.player else "medium"
            for n, other in enumerate(self.seats)
            if n != seat and not (player and other.player == player)
        }

    def belongs_to(self, player: str) -> bool:
        """Say whether the player sits in the game, or has imported it."""
        return not self.deleted and player in (self.importer, *self.players)

    def awaits(self, player: str | None) -> Awaited | None:
        """Return what the game needs from a player now, if anything."""
        if player in self.invited:
            return "rematch" if player in self.rematch_guests else "challenge"
        mine = [n for n in self.seats_of(player) if not self.seats[n].retired]
        if not mine or self.status != "active":
            return None
        if any(n in self.waiting_for and not self.seats[n].bot for n in mine):
            return "move"
        if self.takeback and any(n in self.takeback.waiting_for for n in mine):
            return "takeback"
        return "reclaim" if any(self.seats[n].bot for n in mine) else None


def overview_of(table: Table, sight: Sight | None = None) -> GameOverview:
    """Make the overview that a sight shows, by default a spectator's."""
    terms, asked, sight = table.terms, table.takeback, sight or sight_of(table, None)
    clock = None if terms.imported else terms.clock
    return GameOverview(
        game=terms.game,
        options=terms.options,
        status=table.status,
        version=table.version,
        host=terms.host,
        visibility=terms.visibility,
        hidden=table.hidden,
        hot_seat=terms.hot_seat,
        waiting_for=table.waiting_for,
        result=table.result,
        moves=table.moves,
        imported=terms.imported,
        given_position=terms.position is not None,
        invited=table.invited,
        declined=table.declined,
        open_seats=table.open_seats,
        casual=not terms.rated,
        rematch_guests=terms.guests or (),
        started_at=table.started_at,
        forked_from=terms.forked_from and ForkPoint(*terms.forked_from),
        tournament=terms.tournament,
        rated=table.rated and not table.struck,
        struck=table.struck,
        daily=terms.daily,
        takeback=asked and TakebackView(asked.seat, asked.to, yet_to_agree(table, asked)),
        may_take_back=[seat for seat in sorted(table.rewinds) if can_take_back(table, seat)],
        seats=table.seats,
        keeps_secrets=table.keeps_secrets,
        sight=sight,
        position=position_of(table.play, sight),
        called=table.called,
        clock=clock,
        clocks=table.clocks if clock else None,
        importer=table.creator if terms.imported else None,
        movers=tuple(table.movers),
        deleted=table.deleted,
        created_at=table.created_at,
        updated_at=table.updated_at,
        finished_at=table.finished_at,
        terrain=terms.terrain,
    )
