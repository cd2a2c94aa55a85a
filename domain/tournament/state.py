"""This is a tournament's state, with its entrants, rounds and tables."""

from collections.abc import Sequence
from itertools import combinations
from math import ceil, inf
from typing import Literal, NamedTuple

from msgspec import Struct

from domain.catalogue import GAMES, OTHER
from domain.events import Json
from domain.kit.parts import Mode
from domain.kit.workshop import OwnBoard
from domain.messages import Refusal, msg
from domain.tournament import events as e
from domain.tournament.events import Ids, Person, Scores
from domain.tournament.pairing.field import Pair, pairs_at
from domain.tournament.terms import Terms

Status = Literal["active", "waiting", "pending", "dropped", "disqualified"]
ANY_TABLE = Mode(msg("Standard"), range(2, 13))  # This is the mode of a game with no rules here.


class Entrant(Struct, frozen=True):
    id: str
    player: str | None
    name_id: str
    name_key: str | None
    seed: int | None
    club: str | None
    status: Status
    checked_in: bool = False
    was: Status = "active"  # This was the status before a disqualification.
    bot: str | None = None
    members: tuple[Person, ...] = ()  # Only a pair has members.
    awaited: str | None = None  # While the pair is pending, this partner has yet to accept.

    @property
    def people(self) -> tuple[Person, ...]:
        return self.members or (Person(self.player, self.name_id, self.name_key, self.bot),)

    @property
    def players(self) -> list[str]:
        return [each.player for each in self.people if each.player]

    @property
    def identities(self) -> set[str]:
        """Return the accounts and name keys that this entry keeps from entering again."""
        found = {each for one in self.people for each in (one.player, one.name_key) if each}
        return found - {self.awaited}

    def person(self, member: int) -> Person:
        if member >= len(self.people):
            raise Refusal("not_found", "There is no such entrant.")
        return self.people[member]


class Claim(NamedTuple):
    entrant: str
    member: int


class Sent(Struct, frozen=True):
    """This is an admin's message to the entrants, without its text."""

    id: str
    admin: str
    at: int


class Verdict(NamedTuple):
    """A verdict is how somebody says that a table ended."""

    places: tuple[int, ...]
    absent: tuple[int, ...]  # These seats didn't turn up.
    scores: Scores = ()

    def agrees_with(self, other: "Verdict") -> bool:
        """Say whether both can be true. One without scores disputes nobody's scores."""
        same_scores = self.scores == other.scores or not (self.scores and other.scores)
        return same_scores and (self.places, self.absent) == (other.places, other.absent)


class Heat(Struct, frozen=True):
    """A heat is one table of one round."""

    entrants: Ids
    game: str | None = None
    places: tuple[int, ...] | None = None
    ruled: bool = False
    extended: int = 0
    paused: bool = False
    called_off: bool = False
    absent: tuple[int, ...] = ()  # These seats didn't turn up.
    idle: tuple[int, ...] = ()  # These seats ran out of time online, and never moved.
    reports: tuple[tuple[int, Verdict], ...] = ()  # Each has its seat, and they are in order.
    played_by: Ids = ()  # By seat, these were the `name_id`s when the first result came.
    finished_at: int = 0  # A correction doesn't move it.
    scores: Scores = ()

    @property
    def verdict(self) -> Verdict | None:
        return Verdict(self.places, self.absent, self.scores) if self.places else None

    def by_entrant(self, scores: Scores) -> dict[str, float]:
        seated = zip(self.entrants, scores, strict=False)
        return {entrant: score for entrant, score in seated if score is not None}

    @property
    def absentees(self) -> list[str]:
        return [self.entrants[seat] for seat in self.absent]

    @property
    def played(self) -> dict[str, int]:
        """Return the result without those who didn't turn up."""
        absent = self.absentees
        return {entrant: place for entrant, place in self.result.items() if entrant not in absent}

    @property
    def reported(self) -> dict[int, Verdict]:
        """Return each seat's latest report."""
        return dict(self.reports)

    @property
    def report(self) -> Literal["waiting", "disputed", "agreed"] | None:
        if self.ruled or not self.reports:
            return None
        said = filter(None, {*self.reported.values(), self.verdict})
        if not all(one.agrees_with(other) for one, other in combinations(said, 2)):
            return "disputed"
        return "agreed" if self.places else "waiting"

    @property
    def result(self) -> dict[str, int]:
        """Return each entrant's place, or nothing until there is a result."""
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
    beaten: Ids = ()
    groups: tuple[Ids, ...] = ()
    published: bool = False
    private: bool = False  # It was published in a closed tournament, so it stays private.
    began_at: int = 0
    extended: int = 0  # The hall's timer has gained these milliseconds, pauses included.
    paused_at: int | None = None

    @property
    def eliminates(self) -> bool:
        return self.stage != "round"

    @property
    def complete(self) -> bool:
        return self.published and all(heat.places for heat in self.heats)

    @property
    def absentees(self) -> list[str]:
        return [entrant for heat in self.heats for entrant in heat.absentees]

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
    entrants: dict[str, Entrant]  # They are in order of entry.
    created_at: int
    version: int
    status: Literal["open", "active", "finished", "cancelled"] = "open"
    finished_at: int | None = None
    rounds: tuple[Round, ...] = ()
    apart: tuple[tuple[str, str], ...] = ()
    league: e.LeagueDrawn | None = None
    drawn_from: "Tournament | None" = None  # While there is a draft, this is the state at its draw.
    withdrawn: tuple[Round, ...] = ()
    held: bool = False  # After a withdrawal, no round starts by itself.
    scheduled: int = 1  # Its times were last set at this version.
    delayed: bool = False  # Too few were there at the time to start.
    confirmed: dict[str, str] = {}  # By `name_id`, these players said that they take part.
    claims: dict[str, Claim] = {}  # By player, these wait for an admin.
    board: OwnBoard | None = None
    counts: dict[str, int] = {}  # These count whatever `limits.py` limits.
    hidden: bool = False  # A moderator has hidden it.
    struck: bool = False  # A moderator has struck it from the ratings.
    blanked: bool = False  # A moderator has removed it, or an admin has deleted it.
    deleted: bool = False
    messages: tuple[Sent, ...] = ()
    left: frozenset[str] = frozenset()  # These players dropped themselves out.
    lapsed: frozenset[str] = frozenset()  # These players confirmed before it was made rated.
    entered_at: int = 0  # The latest entrant entered at this time.
    arrived_at: int = 0  # The latest check-in was at this time.
    access_changed: bool = False  # Who may see it has changed since its first round began.

    @property
    def closed(self) -> bool:
        """Say whether the tournament, with all its games, is kept from the public now."""
        return self.terms.visibility == "private" or self.hidden or self.deleted

    def willing(self, name_id: str) -> str | None:
        """Return the player who has agreed that this person's results are rated, if one has."""
        player = self.confirmed.get(name_id)
        return None if player in self.lapsed else player

    def is_replay(self, round_: Round) -> bool:
        return round_.number > 1 and self.round(round_.number - 1).stage == "final"

    def is_private(self, round_: Round) -> bool:
        return round_.private or self.closed

    @property
    def running(self) -> bool:
        return self.status in ("open", "active")

    @property
    def mode(self) -> Mode:
        return tournament_mode(self.game, self.options, self.board)

    @property
    def seats_each(self) -> int:
        return self.mode.team if self.terms.pairs else 1

    @property
    def possible_sizes(self) -> Sequence[int]:
        """Return the sizes of a table, counted in entrants. Only the terms count seats."""
        return [seats // self.seats_each for seats in self.mode.seats]

    @property
    def table_sizes(self) -> Sequence[int]:
        """Return the sizes that a draw may use. An unknown game may seat no more than was asked."""
        return range(2, self.table_size + 1) if self.game == OTHER else self.possible_sizes

    @property
    def table_size(self) -> int:
        return self.terms.format.table_size // self.seats_each

    def size_for(self, count: int) -> int:
        """Return the size to aim for. An unknown game has the fewest tables, evenly filled."""
        if self.game != OTHER or count <= self.table_size:
            return self.table_size
        return ceil(count / ceil(count / self.table_size))

    @property
    def keeps_scores(self) -> bool:
        """Say whether the tournament seems to want scores, so that its forms ask for them."""
        scoring, heats = self.terms.scoring, self.published_heats
        given = (each.scores or any(said.scores for _, said in each.reports) for each in heats)
        return (
            scoring.low_wins or bool({"score", "score_share"} & {*scoring.tiebreaks}) or any(given)
        )

    @property
    def groups(self) -> tuple[Ids, ...]:
        """Return a league's groups as last published, with those who have left them."""
        return self.scored[-1].groups if self.scored else ()

    @property
    def eliminating(self) -> bool:
        """Say whether the next round to be published is part of a knockout."""
        form = self.terms.format
        return form.eliminates or bool(form.cut and len(self.published) >= (form.rounds or 0))

    @property
    def knockout(self) -> list[Round]:
        return [each for each in self.published if each.eliminates]

    @property
    def scored(self) -> list[Round]:
        """Return the rounds that earn points. Those after a cut don't."""
        everything = self.terms.format.eliminates
        return [each for each in self.published if everything or not each.eliminates]

    @property
    def published(self) -> list[Round]:
        return [each for each in self.rounds if each.published]

    @property
    def published_heats(self) -> list[Heat]:
        return [heat for round_ in self.published for heat in round_.heats]

    @property
    def have_met(self) -> set[Pair]:
        return set(pairs_at(*(heat.entrants for heat in self.published_heats)))

    def withdrawals(self, number: int) -> int:
        return sum(each.number == number for each in self.withdrawn)

    def withdrawn_with(self, game: str) -> Round:
        return next(each for each in self.withdrawn if any(h.game == game for h in each.heats))

    def heat_of(self, game: str, round: int, table: int) -> Heat | None:
        """Return a game's heat, or None if its round was withdrawn, even if it was drawn again."""
        heats = self.rounds[round - 1].heats if round <= len(self.rounds) else ()
        return heats[table - 1] if table <= len(heats) and heats[table - 1].game == game else None

    def seeded(self) -> list[str]:
        """Return every entrant's id by seed, and then the unseeded in order of entry."""
        order = sorted(self.entrants.values(), key=lambda each: (each.seed is None, each.seed))
        return [entrant.id for entrant in order]

    def club_of(self, entrant: str) -> str | None:
        """Return the club from whose other members the entrant is to be kept, if there is one."""
        club = self.entrants[entrant].club
        return club.casefold() if club and self.terms.clubs_apart else None

    def people_at(self, heat: Heat) -> list[Person]:
        """Return the people by seat: one of each entrant in order, and then their partners."""
        entrants = [self.entrants[each].people for each in heat.entrants]
        return [people[member] for member in range(self.seats_each) for people in entrants]

    def side_of(self, heat: Heat, seat: int) -> int:
        return seat % (len(heat.entrants) * self.seats_each // self.mode.team)

    def entry_of(self, player: str | None) -> Entrant | None:
        """Return the player's own entry, or else one that asks for them, or else a dropped one."""
        mine = [each for each in self.entrants.values() if player in each.players]
        return min(mine, key=lambda e: (e.status == "dropped", e.awaited == player), default=None)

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
        if not self.running:
            raise Refusal("tournament_over", "The tournament is over.")


Seen = Tournament | None  # This is the state that a command's sender saw, if it has changed since.


def tournament_mode(game: str, options: Json, board: OwnBoard | None) -> Mode:
    """Return the mode with only the table sizes that have an opponent and fit the board."""
    if game == OTHER:
        return ANY_TABLE
    mode, workshop = GAMES[game].modes[options["mode"]], GAMES[game].workshop
    fits = workshop.room(options, board.data) if board and workshop else inf
    return mode._replace(seats=[seats for seats in mode.seats if 1 < seats <= fits])
