"""A tournament as it stands."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from msgspec import Struct

from domain.catalogue import GAMES
from domain.events import Json
from domain.messages import Refusal
from domain.rules import Mode
from domain.tournament import events as e
from domain.tournament.events import Ids, Person
from domain.tournament.terms import Terms
from domain.workshop import OwnBoard

Status = Literal["active", "waiting", "dropped", "disqualified"]


class Entrant(Struct, frozen=True):
    id: str
    player: str | None
    name_id: str
    name_key: str | None
    seed: int | None
    club: str | None
    status: Status
    checked_in: bool = False
    was: Status = "active"  # before a disqualification
    bot: str | None = None
    members: tuple[Person, ...] = ()  # of a pair

    @property
    def people(self) -> tuple[Person, ...]:
        return self.members or (Person(self.player, self.name_id, self.name_key, self.bot),)

    @property
    def players(self) -> list[str]:
        return [each.player for each in self.people if each.player]

    def person(self, member: int) -> Person:
        if member >= len(self.people):
            raise Refusal("not_found", "There is no such entrant.")
        return self.people[member]


class Claim(NamedTuple):
    entrant: str
    member: int


class Heat(Struct, frozen=True):
    """One table of one round."""

    entrants: Ids
    game: str | None = None
    places: tuple[int, ...] | None = None
    ruled: bool = False
    extended: int = 0
    paused: bool = False
    called_off: bool = False
    reports: tuple[tuple[int, tuple[int, ...]], ...] = ()  # each seat and its places, in order
    played_by: Ids = ()  # by seat, the `name_id`s when the first result came
    finished_at: int = 0  # a correction doesn't move it
    result_version: int = 0

    @property
    def reported(self) -> dict[int, tuple[int, ...]]:
        """By seat, the latest report."""
        return dict(self.reports)

    @property
    def report(self) -> Literal["waiting", "disputed", "agreed"] | None:
        if self.ruled or not self.reports:
            return None
        if len({*self.reported.values(), self.places} - {None}) > 1:
            return "disputed"
        return "agreed" if self.places else "waiting"

    @property
    def result(self) -> dict[str, int]:
        """Each entrant's place. Empty until it is reported."""
        return dict(zip(self.entrants, self.places, strict=True)) if self.places else {}


class Round(Struct, frozen=True):
    number: int
    stage: str
    heats: tuple[Heat, ...]
    byes: Ids
    resting: Ids
    advance: int
    go_on: int
    ahead: tuple[tuple[Ids, ...], ...] = ()
    published: bool = False
    private: bool = False  # its games are
    began_at: int = 0
    extended: int = 0  # milliseconds on the hall's timer, pauses too
    paused_at: int | None = None

    @property
    def eliminates(self) -> bool:
        return self.stage != "round"

    @property
    def complete(self) -> bool:
        return self.published and all(heat.places for heat in self.heats)

    @property
    def has_result(self) -> bool:
        return any(heat.places for heat in self.heats)

    @property
    def field(self) -> list[str]:
        return [*(entrant for heat in self.heats for entrant in heat.entrants), *self.byes]


class Tournament(Struct, frozen=True):
    game: str
    options: Json
    play: str
    terms: Terms
    admins: Ids
    entrants: dict[str, Entrant]  # in order of entry
    created_at: int
    version: int
    status: Literal["open", "active", "finished", "cancelled"] = "open"
    rounds: tuple[Round, ...] = ()
    apart: tuple[tuple[str, str], ...] = ()
    league: e.LeagueDrawn | None = None
    drawn_from: "Tournament | None" = None  # while there is a draft: how things stood at its draw
    withdrawn: tuple[Round, ...] = ()
    held: bool = False  # after a withdrawal, no round starts by itself
    scheduled: int = 1  # the version at which its times were last set
    delayed: bool = False  # too few were there at the time to start
    confirmed: dict[str, str] = {}  # by `name_id`, the players who said that they take part
    claims: dict[str, Claim] = {}  # by player, those that wait for an admin
    board: OwnBoard | None = None
    counts: dict[str, int] = {}  # of what has a limit
    hidden: bool = False  # by a moderator

    @property
    def mode(self) -> Mode:
        return GAMES[self.game].tournament_mode(self.options, self.board)

    @property
    def seats_each(self) -> int:
        return self.mode.team if self.terms.pairs else 1

    @property
    def table_sizes(self) -> Sequence[int]:
        """In entrants, as everywhere but in the terms."""
        return [seats // self.seats_each for seats in self.mode.seats]

    @property
    def table_size(self) -> int:
        return self.terms.format.table_size // self.seats_each

    @property
    def eliminating(self) -> bool:
        """Whether the next round to be published is part of a knockout."""
        form = self.terms.format
        return form.eliminates or bool(form.cut and len(self.published) >= (form.rounds or 0))

    @property
    def knockout(self) -> list[Round]:
        return [each for each in self.published if each.eliminates]

    @property
    def scored(self) -> list[Round]:
        """The rounds that earn points. Those after a cut don't."""
        everything = self.terms.format.eliminates
        return [each for each in self.published if everything or not each.eliminates]

    @property
    def published(self) -> list[Round]:
        return [each for each in self.rounds if each.published]

    @property
    def published_heats(self) -> list[Heat]:
        return [heat for round_ in self.published for heat in round_.heats]

    def withdrawals(self, number: int) -> int:
        return sum(each.number == number for each in self.withdrawn)

    def heat_of(self, game: str, round: int, table: int) -> Heat | None:
        """None if the game's round was withdrawn, even if another has taken its number."""
        heats = self.rounds[round - 1].heats if round <= len(self.rounds) else ()
        return heats[table - 1] if table <= len(heats) and heats[table - 1].game == game else None

    def seeded(self) -> list[str]:
        """Everybody, by seed, and then those with none in order of entry."""
        order = sorted(self.entrants.values(), key=lambda each: (each.seed is None, each.seed))
        return [entrant.id for entrant in order]

    def people_at(self, heat: Heat) -> list[Person]:
        """By seat. Seat n is the entrant's at n, counting round again for their partners."""
        entrants = [self.entrants[each].people for each in heat.entrants]
        return [people[member] for member in range(self.seats_each) for people in entrants]

    def side_of(self, heat: Heat, seat: int) -> int:
        return seat % (len(heat.entrants) * self.seats_each // self.mode.team)

    def entry_of(self, player: str | None) -> Entrant | None:
        """Whoever claimed one entry may have a second, which was dropped for it."""
        mine = [each for each in self.entrants.values() if player in each.players]
        return min(mine, key=lambda each: each.status == "dropped", default=None)

    def entrant(self, entrant: str) -> Entrant:
        if entrant not in self.entrants:
            raise Refusal("not_found", "There is no such entrant.")
        return self.entrants[entrant]

    def round(self, number: int) -> Round:
        if not 1 <= number <= len(self.rounds):
            raise Refusal("not_found", "There is no such round.")
        return self.rounds[number - 1]

    def heat(self, round: int, table: int) -> Heat:
        if not 1 <= table <= len(self.round(round).heats):
            raise Refusal("not_found", "There is no such table.")
        return self.round(round).heats[table - 1]

    def require_running(self) -> None:
        if self.status in ("finished", "cancelled"):
            raise Refusal("tournament_over", "The tournament is over.")
