"""Ratings: a fold over one game's results, in the order in which they came about."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace
from openskill.models import PlackettLuce

from domain.table.state import Table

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
        return FIRST_RATING + round(POINTS_PER_MU * self.floor / UNIT)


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

    id: str
    outcome: Outcome
    skills: tuple[Skill, ...] = ()

    def skill_of(self, player: str) -> Skill | None:
        return dict(zip(self.outcome.players, self.skills, strict=False)).get(player)


def outcome(table: Table) -> Outcome | None:
    if not (table.result and table.rated):
        return None
    return Outcome(
        table.terms.game,
        table.version,
        table.finished_at or 0,
        table.terms.visibility == "private",
        tuple(seat.player for seat in table.seats if seat.player),
        table.result.places,
        _teams(table, table.result.places),
    )


def _teams(table: Table, places: Sequence[int]) -> tuple[tuple[int, ...], ...]:
    """Empty if partners were placed apart, as when one of them left."""
    side_of, sides = table.rules.side_of, dict[int, tuple[int, ...]]()
    for seat in range(len(places)):
        side = side_of(table.play, seat) if side_of else seat
        sides[side] = (*sides.get(side, ()), seat)
    together = all(places[seat] == places[team[0]] for team in sides.values() for seat in team)
    return tuple(sides.values()) if together and len(sides) < len(places) else ()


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
