"""Who may call a tournament's routes. The functions' docstrings go into the API's document."""

from dataclasses import dataclass
from functools import partial
from typing import Any

from domain.tournament.state import Tournament
from projections.tournament import entrants, overview
from service.features.tournaments.commands import Rule, TournamentCommands, require_admin
from service.features.tournaments.queries import TournamentQueries
from service.features.tournaments.views import EntrantView, TournamentView
from service.http.routes import API_ROOT
from service.http.viewer import Me

PREFIX = f"{API_ROOT}/tournaments/<tournament>"  # of the routes within one tournament


@dataclass(frozen=True)
class Acting:
    """One request that may change one tournament."""

    commands: TournamentCommands
    queries: TournamentQueries
    me: Me
    tournament: str
    before: Tournament
    admin_only: bool = False

    def execute(
        self, command: str, rule: Rule, reason: str | None = None, seen_version: int | None = None
    ) -> Tournament:
        return self.commands.execute(
            self.tournament, self.me, command, rule, reason, seen_version, self.admin_only
        )

    def on_entrant(self, entrant: str, command: str, rule: Rule, **change: Any) -> EntrantView:
        """Execute a rule that takes an `entrant`, and show them as it leaves them."""
        t = self.execute(command, partial(rule, entrant=entrant), **change)
        return self.show_entrants(t, entrant)[0]

    def show(self, t: Tournament) -> TournamentView:
        return self.queries.tournament(self.tournament, overview(t), self.me)

    def show_entrants(self, t: Tournament, *ids: str) -> list[EntrantView]:
        rows = {row.id: row for row in entrants(t)}
        return self.queries.entrants(self.tournament, [rows[each] for each in ids], self.me)


def any_player(
    commands: TournamentCommands, queries: TournamentQueries, me: Me, tournament: str
) -> Acting:
    """An admin may enter anybody. Other players enter themselves, if the terms allow it."""
    return Acting(commands, queries, me, tournament, commands.load(tournament))


def tournament_admin(
    commands: TournamentCommands, queries: TournamentQueries, me: Me, tournament: str
) -> Acting:
    """An admin of the tournament."""
    require_admin(t := commands.load(tournament), me.id)
    return Acting(commands, queries, me, tournament, t, admin_only=True)


def admin_or_entrant(
    commands: TournamentCommands, queries: TournamentQueries, me: Me, tournament: str, entrant: str
) -> Acting:
    """An admin of the tournament, or the entrant themselves."""
    acting = any_player(commands, queries, me, tournament)
    if acting.before.entrant(entrant).player != me.id:
        require_admin(acting.before, me.id)
    return acting
