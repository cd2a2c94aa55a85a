"""Ratings: a fold over one game's results, in the order in which they came about."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace
from openskill.models import PlackettLuce

from domain.table.state import Table
from domain.tournament.state import Heat, Tournament

# Skills are kept in whole millionths, so that a fold can stop and go on with nothing lost.
UNIT = 1_000_000
FIRST_RATING, POINTS_PER_MU = 1000, 40

_MODEL = PlackettLuce()


class Skill(NamedTuple):
    mu: int = round(_MODEL.mu * UNIT)
    sigma: int = round(_MODEL.sigma * UNIT)

    @property
    def floor(self) -> int:
        """What the player is almost surely worth: 0 for a newcomer."""
        return self.mu - 3 * self.sigma

    @property
    def rating(self) -> int:
        return _rating(self.floor)

    @property
    def next_floor(self) -> int:
        """The lowest floor that is shown as a higher rating."""
        halfway = (2 * (self.rating - FIRST_RATING) + 1) * UNIT // (2 * POINTS_PER_MU)
        return halfway + (_rating(halfway) == self.rating)


def _rating(floor: int) -> int:
    return FIRST_RATING + round(POINTS_PER_MU * floor / UNIT)


class Outcome(Struct, frozen=True, array_like=True):
    """All that ratings need to know of a finished game."""

    game: str
    version: int
    finished_at: int
    private: bool
    players: tuple[str, ...]
    places: tuple[int, ...]
    teams: tuple[tuple[int, ...], ...] = ()  # of seats; none where each is rated alone


class RatedGame(Struct, frozen=True, array_like=True):
    """A result in the ledger, with the skills that it left. It has none until it is folded."""

    id: str  # a game's or, in a hall, "tournament/round/table"
    outcome: Outcome
    skills: tuple[Skill, ...] = ()

    @property
    def tournament(self) -> str | None:
        return self.id.partition("/")[0] if "/" in self.id else None

    def skill_of(self, player: str) -> Skill | None:
        return dict(zip(self.outcome.players, self.skills, strict=False)).get(player)


class HallResults(Struct, frozen=True):
    version: int
    outcomes: dict[str, Outcome]  # by "round/table"


def outcome(table: Table) -> Outcome | None:
    if not (table.result and table.rated):
        return None
    side_of = table.rules.side_of
    sides = [side_of(table.play, seat) if side_of else seat for seat in range(len(table.seats))]
    return Outcome(
        table.terms.game,
        table.version,
        table.finished_at or 0,
        table.terms.visibility == "private" or table.hidden,
        tuple(seat.player for seat in table.seats if seat.player),
        table.result.places,
        _teams(sides, table.result.places),
    )


def hall_results(t: Tournament) -> HallResults:
    rounds = t.published if t.terms.rated and t.play != "online" else []
    outcomes = {
        f"{round_.number}/{table}": found
        for round_ in rounds
        for table, heat in enumerate(round_.heats, start=1)
        if (found := _in_a_hall(t, heat, private=round_.private))
    }
    return HallResults(t.version, outcomes)


def _in_a_hall(t: Tournament, heat: Heat, *, private: bool) -> Outcome | None:
    """Between the sides whose players have all confirmed their entries, if there are two."""
    players = [t.confirmed.get(name_id) for name_id in heat.played_by]
    left_out = {t.side_of(heat, seat) for seat, player in enumerate(players) if not player}
    seats = [seat for seat in range(len(players)) if t.side_of(heat, seat) not in left_out]
    sides = [t.side_of(heat, seat) for seat in seats]
    if not heat.places or len(set(sides)) < 2:
        return None
    places = [heat.places[seat % len(heat.places)] for seat in seats]
    ranked = tuple(1 + sum(other < place for other in places) for place in places)
    version = heat.result_version + len(seats)  # it grows with a correction or a confirmation
    rated = tuple(str(players[seat]) for seat in seats)
    return Outcome(t.game, version, heat.finished_at, private, rated, ranked, _teams(sides, ranked))


def _teams(sides: Sequence[int], places: Sequence[int]) -> tuple[tuple[int, ...], ...]:
    """Empty if partners were placed apart, as when one of them left."""
    teams = dict[int, tuple[int, ...]]()
    for seat, side in enumerate(sides):
        teams[side] = (*teams.get(side, ()), seat)
    together = all(places[seat] == places[team[0]] for team in teams.values() for seat in team)
    return tuple(teams.values()) if together and len(teams) < len(places) else ()


def fold(before: Mapping[str, Skill], lines: Iterable[RatedGame]) -> Iterator[RatedGame]:
    """Teams, or else single seats, are rated against each other. A shared place is a draw."""
    skills = dict(before)
    for line in lines:
        players, places = line.outcome.players, line.outcome.places
        teams = line.outcome.teams or [(seat,) for seat in range(len(players))]
        known = (skills.get(player, Skill()) for player in players)
        seats = [_MODEL.rating(mu / UNIT, sigma / UNIT) for mu, sigma in known]
        rated = _MODEL.rate(
            [[seats[seat] for seat in team] for team in teams],
            ranks=[places[team[0]] for team in teams],
        )
        for seat, each in zip(chain(*teams), chain(*rated), strict=True):
            skills[players[seat]] = Skill(round(each.mu * UNIT), round(each.sigma * UNIT))
        yield replace(line, skills=tuple(skills[player] for player in players))
