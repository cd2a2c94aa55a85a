"""Who may call a tournament's routes. The functions' docstrings go into the API's document."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from domain.events import Event
from domain.messages import Refusal
from domain.tournament.state import Tournament
from projections.tournament import entrants, one_round, overview
from projections.tournament_views import Overview, RoundView
from service.features.tournaments.commands import Rule, TournamentCommands, require_admin
from service.features.tournaments.queries import TournamentQueries
from service.features.tournaments.views import EntrantView, TournamentView
from service.http.routes import API_ROOT
from service.http.scopes import require_any
from service.http.viewer import Me, Viewer
from service.runtime.threads import run_in_thread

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

    def as_holder_or_admin(self, rule: Rule) -> Rule:
        """Check the caller's right again as the rule runs, in case the entry has changed hands."""

        def checked(t: Tournament, entrant: str, **seen: Tournament) -> Sequence[Event]:
            if self.me.id not in t.entrant(entrant).players:
                require_admin(t, self.me.id)
            return rule(t, entrant, **seen)

        return checked

    def on_entrant(self, entrant: str, command: str, rule: Rule, **change: Any) -> EntrantView:
        """Execute a rule that takes an `entrant`, and show them as it leaves them."""
        t = self.execute(command, partial(rule, entrant=entrant), **change)
        return self.show_entrants(t, entrant)[0]

    def show(self, t: Tournament) -> TournamentView:
        return self.queries.tournament(self.tournament, run_in_thread(lambda: overview(t)), self.me)

    def show_entrants(self, t: Tournament, *ids: str) -> list[EntrantView]:
        return self.queries.entrants(self.tournament, entrants(t, ids), self.me)

    def show_round(self, t: Tournament, number: int) -> RoundView:
        return self.queries.with_invites(run_in_thread(lambda: one_round(t, number)))


def may_see(
    queries: TournamentQueries, viewer: Viewer, tournament: str, invite: str | None
) -> Overview:
    """Anyone. A private tournament is for its admins, its entrants, and those with its `invite`."""
    return queries.visible(tournament, viewer.id, invite)


def any_player(
    commands: TournamentCommands,
    queries: TournamentQueries,
    me: Me,
    tournament: str,
    invite: str | None = None,
) -> Acting:
    """An admin may enter anybody. Other players enter themselves, if the terms allow it."""
    t = commands.load(tournament)
    if (t.terms.visibility == "private" or t.hidden) and me.id not in t.admins:
        queries.visible(tournament, me.id, invite)
    return Acting(commands, queries, me, tournament, t)


def tournament_admin(
    commands: TournamentCommands, queries: TournamentQueries, me: Me, tournament: str
) -> Acting:
    """An admin of the tournament."""
    acting = any_player(commands, queries, me, tournament)
    require_admin(acting.before, me.id)
    return replace(acting, admin_only=True)


def admin_or_entrant(
    commands: TournamentCommands, queries: TournamentQueries, me: Me, tournament: str, entrant: str
) -> Acting:
    """An admin of the tournament, or the entrant themselves."""
    acting = any_player(commands, queries, me, tournament)
    if me.id not in acting.before.entrant(entrant).players:
        require_any(me.scopes, "organise")
        require_admin(acting.before, me.id)
    return acting


def the_entrant(
    commands: TournamentCommands, queries: TournamentQueries, me: Me, tournament: str, entrant: str
) -> Acting:
    """The entrant themselves."""
    acting = any_player(commands, queries, me, tournament)
    if me.id not in acting.before.entrant(entrant).players:
        raise Refusal("not_a_player", "This is somebody else’s entry.")
    return acting
