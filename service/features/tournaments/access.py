"""Who may call a tournament's routes. The docstrings go into the API's document."""

from domain.tournament.state import Tournament
from service.features.tournaments.commands import TournamentCommands, require_admin
from service.http.viewer import Player


def tournament_admin(tournaments: TournamentCommands, me: Player, tournament: str) -> Tournament:
    """An admin of the tournament."""
    t = tournaments.load(tournament)
    require_admin(t, me.id)
    return t


def admin_or_entrant(
    tournaments: TournamentCommands, me: Player, tournament: str, entrant: str
) -> None:
    """An admin of the tournament, or the entrant themselves."""
    t = tournaments.load(tournament)
    if t.entrant(entrant).player != me.id:
        require_admin(t, me.id)
