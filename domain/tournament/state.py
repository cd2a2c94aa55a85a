"""A tournament, and how events change it."""

from collections.abc import Iterable, Sequence
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from domain.catalogue import GAMES
from domain.events import Event, Json
from domain.log import Entry
from domain.messages import Refusal
from domain.tournament import events as e
from domain.tournament.events import Ids
from domain.tournament.terms import Terms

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


class Heat(Struct, frozen=True):
    """One table of one round."""

    entrants: Ids
    game: str | None = None
    places: tuple[int, ...] | None = None
    ruled: bool = False
    extended: int = 0
    paused: bool = False
    called_off: bool = False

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
    published: bool = False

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

    @property
    def table_sizes(self) -> Sequence[int]:
        return GAMES[self.game].modes[self.options["mode"]].seats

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


def replay(tournament: Tournament | None, entries: Iterable[Entry]) -> Tournament:
    for entry in entries:
        if isinstance(new := entry.event, e.TournamentCreated):
            tournament = Tournament(
                new.game, new.options, new.play, new.terms, (new.admin,), {}, entry.at, 1
            )
        assert tournament
        tournament = replace(evolve(tournament, entry.event), version=entry.version)
    assert tournament
    return tournament


def evolve(t: Tournament, event: Event) -> Tournament:
    match event:
        case e.ResultReported(number, table, places, ruled):
            heats = list(t.round(number).heats)
            heats[table - 1] = replace(heats[table - 1], places=places, ruled=ruled)
            return _round(t, number, heats=tuple(heats))
        case e.EntrantAdded(entrant, player, name_key, seed, club, waiting):
            new = Entrant(
                entrant, player, entrant, name_key, seed, club, "waiting" if waiting else "active"
            )
            return replace(t, entrants=t.entrants | {entrant: new})
        case e.EntrantChanged(entrant, seed, club):
            return _entrant(t, entrant, seed=seed, club=club)
        case e.EntrantAdmitted(entrant):
            return _entrant(t, entrant, status="active")
        case e.EntrantCheckedIn(entrant):
            return _entrant(t, entrant, checked_in=True)
        case e.EntrantDropped(entrant):
            return _entrant(t, entrant, status="dropped")
        case e.EntrantDisqualified(entrant):
            return _entrant(t, entrant, status="disqualified", was=t.entrants[entrant].status)
        case e.EntrantReinstated(entrant):
            return _entrant(t, entrant, status=t.entrants[entrant].was)
        case e.EntrantSubstituted(entrant, player, name_id, name_key):
            return _entrant(t, entrant, player=player, name_id=name_id, name_key=name_key)
        case e.RoundDrawn(number, stage, tables, byes, resting, advance, go_on):
            drawn = Round(number, stage, tuple(map(Heat, tables)), byes, resting, advance, go_on)
            return replace(t, rounds=(*t.rounds, drawn), drawn_from=t)
        case e.RoundReseated(number, tables, byes):
            return _round(t, number, heats=tuple(map(Heat, tables)), byes=byes)
        case e.RoundDiscarded(number):
            return _before_round(t, number)
        case e.RoundWithdrawn(number):
            return replace(
                _before_round(t, number),
                status="active" if number > 1 else "open",
                withdrawn=(*t.withdrawn, t.round(number)),
                held=True,
            )
        case e.TablesCalledOff(number, called_off):
            heats = [
                replace(heat, called_off=n in called_off)
                for n, heat in enumerate(t.round(number).heats, start=1)
            ]
            return _round(t, number, heats=tuple(heats))
        case e.RoundPublished(number, games):
            heats = [
                replace(heat, game=games[n] if games else None)
                for n, heat in enumerate(t.round(number).heats)
            ]
            t = _round(t, number, heats=tuple(heats), published=True)
            return replace(t, status="active", drawn_from=None, held=False)
        case e.RoundClocksChanged():
            return _clocks(t, event)
        case e.LeagueDrawn():
            return replace(t, league=event)
        case e.ApartSet(pairs):
            return replace(t, apart=pairs)
        case e.TermsChanged(terms):
            return replace(t, terms=terms)
        case e.AdminAdded(player):
            return replace(t, admins=(*t.admins, player))
        case e.AdminRemoved(player):
            return replace(t, admins=tuple(admin for admin in t.admins if admin != player))
        case e.TournamentFinished():
            return replace(t, status="finished")
        case e.TournamentCancelled():
            return replace(t, status="cancelled")
    return t


def _entrant(t: Tournament, entrant: str, **changes: object) -> Tournament:
    return replace(t, entrants=t.entrants | {entrant: replace(t.entrants[entrant], **changes)})


def _round(t: Tournament, number: int, **changes: object) -> Tournament:
    rounds = (replace(each, **changes) if each.number == number else each for each in t.rounds)
    return replace(t, rounds=tuple(rounds))


def _before_round(t: Tournament, number: int) -> Tournament:
    league = t.league if number > 1 else None  # it was drawn with the first round
    return replace(t, rounds=t.rounds[: number - 1], league=league, drawn_from=None)


def _clocks(t: Tournament, change: e.RoundClocksChanged) -> Tournament:
    heats = list(t.round(change.round).heats)
    for table in change.tables:
        heat = heats[table - 1]
        paused = heat.paused if change.paused is None else change.paused
        heats[table - 1] = replace(heat, extended=heat.extended + change.extend, paused=paused)
    return _round(t, change.round, heats=tuple(heats))
