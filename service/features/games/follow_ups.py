from collections.abc import Iterator
from dataclasses import dataclass

from domain.table.compound import Part, Withdraw
from service.eventstore.follow_ups import Difference
from service.eventstore.projector import Projector
from service.features.accounts.store import Blocks
from service.features.games.commands import GameCommands
from service.features.games.queries import LIVE, GameQueries
from service.features.games.store import Tables


@dataclass
class GameFollowUps:
    _commands: GameCommands
    _games: GameQueries
    _blocks: Blocks
    _projector: Projector

    def seats_of(self, player: str) -> Iterator[Difference]:
        for game in self._games.all_of(player, *LIVE):
            yield from self._commands.outstanding(game, Withdraw(player))

    def seats_with_blocked(self, player: str) -> Iterator[Difference]:
        blocked = set(self._blocks.of(player))
        for game, overview in self._games.all_of(player, *LIVE).items() if blocked else ():
            if overview.status == "open":
                for other in blocked & {*overview.players, *overview.kept}:
                    yield from self._commands.outstanding(game, Part(player, other))

    def places_on_lists(self, game: str) -> Iterator[Difference]:
        for overview in self._games.overviews([game]).values():
            yield from self._projector.outstanding(Tables.stream(game), overview.version)
