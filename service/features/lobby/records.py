from dataclasses import dataclass
from functools import partial
from typing import Annotated

from domain.catalogue import GAMES
from projections import listings
from projections.views import View, about
from service.eventstore.streams import id_of
from service.eventstore.views import ViewStore
from service.features.accounts.queries import PersonView, PlayerQueries, people
from service.features.accounts.store import Blocks
from service.features.games.queries import GameQueries

MOST_COMPARED = 200
LOOKED_BACK, MOST_OPPONENTS = 40, 8


class TallyView(View, frozen=True):
    played: int
    won: int


class VersusView(View, frozen=True):
    """This counts how often I was placed ahead of the player, level with them, and behind."""

    ahead: int
    level: int
    behind: int


class GameResultsView(View, frozen=True):
    game: str
    people: Annotated[TallyView, about("In public games with another person.")]
    bots: Annotated[TallyView, about("In public games against built-in bots alone.")]
    versus: Annotated[VersusView | None, about(f"In our latest {MOST_COMPARED} games, if any.")]


@dataclass(frozen=True)
class PlayerRecords:
    _games: GameQueries
    _players: PlayerQueries
    _blocks: Blocks
    _views: ViewStore

    def results(self, player: str, viewer: str | None) -> list[GameResultsView]:
        versus = self._versus(viewer, player) if viewer and viewer != player else {}
        tally = partial(self._tally, player)
        return [
            GameResultsView(game, tally(game, bots=False), tally(game, bots=True), versus.get(game))
            for game in GAMES
        ]

    def opponents(self, player: str) -> list[PersonView]:
        """Return the players of someone's latest games, the most recent first."""
        overviews = self._games.games_of(player, LOOKED_BACK).values()
        latest = sorted(overviews, key=lambda game: -game.updated_at)
        left_out = {player, *self._blocks.of(player)}
        seated = (each for game in latest if not game.imported for each in game.players)
        met = dict.fromkeys(each for each in seated if each not in left_out)
        return people(met, self._players.names(met))[:MOST_OPPONENTS]

    def _tally(self, player: str, game: str, *, bots: bool) -> TallyView:
        won = self._views.size(listings.results(player, game, bots=bots, won=True))
        lost = self._views.size(listings.results(player, game, bots=bots, won=False))
        return TallyView(won + lost, won)

    def _versus(self, me: str, other: str) -> dict[str, VersusView]:
        both = self._views.on_both(listings.my_past(me), listings.my_past(other))
        counts: dict[str, list[int]] = {}
        for overview in self._games.overviews([*map(id_of, both[:MOST_COMPARED])]).values():
            seats = overview.seats_of(me), overview.seats_of(other)
            agreed = not overview.tournament or {me, other} <= {*overview.movers}
            if overview.result and all(seats) and agreed:
                mine, theirs = (overview.result.places[each[0]] for each in seats)
                counts.setdefault(overview.game, [0, 0, 0])[(mine >= theirs) + (mine > theirs)] += 1
        return {game: VersusView(*each) for game, each in counts.items()}
