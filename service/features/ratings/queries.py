from dataclasses import dataclass
from typing import Annotated

from domain.messages import not_found
from domain.timestamps import to_rfc3339
from projections.ratings import UNIT, RatedGame, Skill
from projections.views import Timestamp, View, about, derive
from service.features.accounts.queries import PersonView, PlayerQueries, person
from service.features.ratings.store import Ledger, Ledgers
from service.http.viewer import Viewer


class SkillView(View, frozen=True):
    rating: Annotated[int, about("1000 + 40 (mu - 3 sigma).")]
    mu: float
    sigma: float


class RankedView(SkillView, frozen=True):
    rank: int
    games: int


class LeaderView(RankedView, frozen=True):
    player: PersonView
    erased: bool


class LeaderboardView(View, frozen=True):
    game: str
    ratings: list[LeaderView]
    next: str | None


class RatedResultView(SkillView, frozen=True):
    game_id: Annotated[str | None, about("Null in a hall, and for others' private games.")]
    tournament: Annotated[str | None, about("For a result in a hall, unless it is private.")]
    finished_at: Timestamp
    place: int
    seats: int


class GameRatingView(RankedView, frozen=True):
    game: str
    history: list[RatedResultView]


@dataclass
class RatingQueries:
    _ledgers: Ledgers
    _players: PlayerQueries

    def leaderboard(
        self, game: str, viewer: Viewer, skip: int, limit: int, *, bots: bool = True
    ) -> LeaderboardView:
        if game not in self._ledgers:
            raise not_found()
        ledger, left_out = self._ledgers[game], self._players.banned()
        if not bots:
            left_out |= {*self._players.bots()}
        hidden, first = ledger.ranks_of(list(left_out)), skip
        for at, _ in hidden:
            first += at <= first
        found = ledger.leaders(first, limit + 1 + len(hidden))
        leaders = [each for each in found if each not in left_out][: limit + 1]
        names = self._players.names(leaders)
        ranked = _ranked(ledger, leaders[:limit], [floor for _, floor in hidden])
        rows = [
            derive(LeaderView, row, player=person(who, names, viewer), erased=who not in names)
            for who, row in ranked.items()
        ]
        more = str(skip + limit) if leaders[limit:] else None
        return LeaderboardView(game, sorted(rows, key=lambda row: row.rank), more)

    def of_player(self, player: str, viewer: Viewer, skip: int, limit: int) -> list[GameRatingView]:
        banned, ratings = [*self._players.banned()], []
        for game, ledger in self._ledgers.items():
            hidden = [floor for _, floor in ledger.ranks_of(banned)]
            if row := _ranked(ledger, [player], hidden).get(player):
                history = _history(player, ledger.history(player, skip, limit), viewer)
                ratings.append(derive(GameRatingView, row, game=game, history=history))
        return ratings

    def figures(self, game: str, players: list[str]) -> dict[str, int]:
        """Return the rating of each of these players who has one."""
        ranked = _ranked(self._ledgers[game], players, []) if game in self._ledgers else {}
        return {player: each.rating for player, each in ranked.items()}


def _ranked(ledger: Ledger, players: list[str], hidden: list[int]) -> dict[str, RankedView]:
    """Rank these players. Equal ratings share a rank, and the `hidden` floors don't count."""
    entries = ledger.entries_of(players)
    skills = {
        player: skill
        for player, each in entries.items()
        if each.floor is not None and each.line and (skill := each.line.skill_of(player))
    }
    above = ledger.count_from([skill.next_floor for skill in skills.values()])
    return {
        player: RankedView(
            *_figures(skill),
            better - sum(each >= skill.next_floor for each in hidden) + 1,
            entries[player].games,
        )
        for (player, skill), better in zip(skills.items(), above, strict=True)
    }


def _history(player: str, lines: list[RatedGame], viewer: Viewer) -> list[RatedResultView]:
    return [
        RatedResultView(
            *_figures(skill),
            game_id=line.id if shown and not line.tournament else None,
            tournament=line.tournament if shown else None,
            finished_at=to_rfc3339(result.finished_at),
            place=result.places[result.players.index(player)],
            seats=len(result.players),
        )
        for line, result in ((line, line.outcome) for line in lines)
        for shown in [viewer.id in result.players or not result.private]
        if (skill := line.skill_of(player))
    ]


def _figures(skill: Skill) -> tuple[int, float, float]:
    return skill.rating, skill.mu / UNIT, skill.sigma / UNIT
