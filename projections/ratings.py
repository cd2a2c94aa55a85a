"""Ratings: a fold over one game's results, in the order in which they came about."""

from collections.abc import Iterable, Iterator, Mapping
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


class Line(Struct, frozen=True, array_like=True):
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
    )


def fold(before: Mapping[str, Skill], lines: Iterable[Line]) -> Iterator[Line]:
    """Seats that share a place, as team-mates do, have drawn with each other."""
    skills = dict(before)
    for line in lines:
        players = line.outcome.players
        known = (skills.get(player, Skill()) for player in players)
        seats = [[_MODEL.rating(mu / UNIT, sigma / UNIT)] for mu, sigma in known]
        rated = _MODEL.rate(seats, ranks=list(line.outcome.places))
        after = tuple(Skill(round(each.mu * UNIT), round(each.sigma * UNIT)) for [each] in rated)
        skills.update(zip(players, after, strict=True))
        yield replace(line, skills=after)
