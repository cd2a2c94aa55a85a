"""Erasing an account, and banning a player. Each is safe to repeat after a failure."""

from dataclasses import dataclass

from domain.catalogue import GAMES
from service.eventstore.outbox import Outbox
from service.eventstore.projector import Projector
from service.eventstore.queues import VIEWS
from service.eventstore.streams import only
from service.features.accounts.commands import AccountCommands
from service.features.games.commands import GameCommands
from service.features.privacy.queries import EVER, LIVE, PrivacyQueries
from service.features.records.commands import RecordCommands
from service.features.tournaments.commands import TournamentCommands
from service.features.tournaments.process_manager import ProcessManager
from service.features.tournaments.queries import TournamentQueries
from service.http.viewer import Player
from service.storage.database import Database


@dataclass(frozen=True)
class PrivacyCommands:
    found: PrivacyQueries
    accounts: AccountCommands
    games: GameCommands
    records: RecordCommands
    tournaments: TournamentCommands
    tournament_queries: TournamentQueries
    process: ProcessManager
    projector: Projector
    outbox: Outbox
    database: Database

    def erase(self, player: Player) -> None:
        """The account goes last, so that after a failure its owner can ask again."""
        self._withdraw(player.id)
        for game, board in self.found.games(player.id, *EVER).items():
            if board.imported:
                self.records.delete(game, player.id)
        for data in self.found.personal.values():
            if data.forget:
                data.forget(player.id)
        self.accounts.erase(player)
        self.database.purge_erased()

    def ban(self, player: str) -> None:
        """Their tokens end first, so that they can't take another seat meanwhile."""
        self.accounts.ban(player)
        self._withdraw(player)

    def _withdraw(self, player: str) -> None:
        """Tournaments come first, or the end of a game could draw them into the next round."""
        behind = self.outbox.pending(VIEWS)
        self.projector.update([*only("tournament", behind), *only("season", behind)])  # their lists
        for tournament in self.tournament_queries.ids_of(player):
            self.tournaments.withdraw(tournament, player)
            self.process.settle_tables(tournament)  # or a game yet to be made would seat them
        for game, board in self.found.games(player, *LIVE).items():
            if not board.imported and board.game in GAMES:  # else no rules can take them out
                self.games.withdraw(game, player)
