"""Work out ratings by folding one game's results in the order in which they came about."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import chain
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace
from openskill.models import BradleyTerryFull, BradleyTerryFullRating

# Skills are kept in whole millionths, so that a fold can stop and go on with nothing lost.
UNIT = 1_000_000
FIRST_RATING, POINTS_PER_MU = 1000, 40

_MODEL = BradleyTerryFull()


class Skill(NamedTuple):
    mu: int = round(_MODEL.mu * UNIT)
    sigma: int = round(_MODEL.sigma * UNIT)

    @property
    def floor(self) -> int:
        """Return the skill that the player almost surely has, which is 0 for a newcomer."""
        return self.mu - 3 * self.sigma

    @property
    def rating(self) -> int:
        return _rating(self.floor)

    @property
    def next_floor(self) -> int:
        """Return the lowest floor that is shown as a higher rating."""
        halfway = (2 * (self.rating - FIRST_RATING) + 1) * UNIT // (2 * POINTS_PER_MU)
        return halfway + (_rating(halfway) == self.rating)


def _rating(floor: int) -> int:
    return FIRST_RATING + round(POINTS_PER_MU * floor / UNIT)


class Outcome(Struct, frozen=True, array_like=True):
    """An outcome is all that ratings need of a result. One with no players is not rated."""

    game: str
    version: int
    finished_at: int
    private: bool
    players: tuple[str, ...]
    places: tuple[int, ...]
    teams: tuple[tuple[int, ...], ...] = ()  # These group the seats, unless each is rated alone.


class RatedGame(Struct, frozen=True, array_like=True):
    """This is a result in the ledger. Once it is folded, it holds the skills that it left."""

    id: str  # It is a game's id or, in a hall, "tournament/round/table".
    outcome: Outcome
    skills: tuple[Skill, ...] = ()

    @property
    def tournament(self) -> str | None:
        return self.id.partition("/")[0] if "/" in self.id else None

    def skill_of(self, player: str) -> Skill | None:
        return dict(zip(self.outcome.players, self.skills, strict=False)).get(player)


def fold(before: Mapping[str, Skill], lines: Iterable[RatedGame]) -> Iterator[RatedGame]:
    """Yield each result with its new skills. A team is rated as one. A shared place is a draw."""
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
            player = players[seat]
            skills[player] = _averaged(skills.get(player, Skill()), each, rivals=len(teams) - 1)
        yield replace(line, skills=tuple(skills[player] for player in players))


def _averaged(before: Skill, after: BradleyTerryFullRating, rivals: int) -> Skill:
    """Take the mean of the changes against each rival, where the model takes their sum.

    A table of six then moves a rating no further than a duel does.
    """
    mu, variance = before.mu / UNIT, (before.sigma / UNIT) ** 2 + _MODEL.tau**2
    mu += (after.mu - mu) / rivals
    variance += (after.sigma**2 - variance) / rivals
    return Skill(round(mu * UNIT), round(variance**0.5 * UNIT))
