"""These say who may call a tournament's routes. Their docstrings go into the API's document."""

from collections.abc import Callable
from dataclasses import dataclass

from domain.events import Command
from domain.messages import Refusal
from domain.tournament.decider import require_admin
from domain.tournament.state import Tournament
from projections.tournament import entrants, one_round, overview
from projections.tournament_views import Overview, RoundView
from service.features.tournaments.commands import TournamentCommands
from service.features.tournaments.queries import TournamentQueries
from service.features.tournaments.views import EntrantView, TournamentView
from service.http.requests import InviteQuery, InviteRequest
from service.http.routes import API_ROOT
from service.http.scopes import require_any
from service.http.viewer import Me, Viewer
from service.runtime.threads import run_in_thread

PREFIX = f"{API_ROOT}/tournaments/<tournament>"  # The routes within one tournament begin so.


@dataclass(frozen=True)
class Acting:
    """This is a player who may change a tournament. The decider checks each command again."""

    cups: TournamentCommands
    queries: TournamentQueries
    me: Me
    tournament: str
    before: Tournament

    def handle(self, command: Command, keep: Callable[[], object] | None = None) -> Tournament:
        return self.cups.handle(self.tournament, command, self.me, keep=keep)

    def show(self, t: Tournament) -> TournamentView:
        return self.queries.tournament(self.tournament, run_in_thread(lambda: overview(t)), self.me)

    def show_entrants(self, t: Tournament, *ids: str) -> list[EntrantView]:
        admin = self.me.acts_as_one_of(t.admins)
        show = self.queries.entrants_with_ids if admin else self.queries.entrants
        return show(self.tournament, entrants(t, ids), self.me)

    def show_entrant(self, t: Tournament, entrant: str) -> EntrantView:
        return self.show_entrants(t, entrant)[0]

    def show_round(self, t: Tournament, number: int) -> RoundView:
        return self.queries.with_invites(run_in_thread(lambda: one_round(t, number)))


def may_see(
    queries: TournamentQueries, viewer: Viewer, tournament: str, query: InviteQuery
) -> Overview:
    """Anyone. A private tournament is for its admins, its entrants, and those with its `invite`."""
    return queries.visible(tournament, viewer.id, query.invite)


def any_player(
    cups: TournamentCommands,
    queries: TournamentQueries,
    me: Me,
    tournament: str,
    body: InviteRequest,
) -> Acting:
    """An admin may enter anybody. Other players enter themselves, if the terms allow it."""
    return Acting(cups, queries, me, tournament, queries.state(tournament, me.id, body.invite))


def tournament_admin(
    cups: TournamentCommands, queries: TournamentQueries, me: Me, tournament: str
) -> Acting:
    """An admin of the tournament."""
    require_admin(t := queries.state(tournament, me.id), me.id)
    return Acting(cups, queries, me, tournament, t)


def admin_or_entrant(
    cups: TournamentCommands, queries: TournamentQueries, me: Me, tournament: str, entrant: str
) -> Acting:
    """An admin of the tournament, or the entrant themselves."""
    t = queries.state(tournament, me.id)
    if me.id not in t.entrant(entrant).players:
        require_any(me.scopes, "organise")
        require_admin(t, me.id)
    return Acting(cups, queries, me, tournament, t)


def the_entrant(
    cups: TournamentCommands, queries: TournamentQueries, me: Me, tournament: str, entrant: str
) -> Acting:
    """The entrant themselves."""
    t = queries.state(tournament, me.id)
    if me.id not in t.entrant(entrant).players:
        raise Refusal("not_a_player", "This is somebody else’s entry.")
    return Acting(cups, queries, me, tournament, t)
