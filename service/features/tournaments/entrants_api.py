from domain.messages import invalid, msg
from domain.tournament import commands as c
from domain.tournament.decider import not_an_admin
from projections.tournament_views import Overview
from service.features.tournaments import access, requests
from service.features.tournaments.access import Acting
from service.features.tournaments.queries import TournamentQueries
from service.features.tournaments.registration import Registration
from service.features.tournaments.snapshots import Snapshots
from service.features.tournaments.views import EntrantsView, EntrantView, TournamentView
from service.http import scopes
from service.http.routes import Routes
from service.http.viewer import Viewer

routes = Routes("entrants", "Who takes part in a tournament", scopes.ORGANISE, access.PREFIX)
ONE = "/entrants/<entrant>"
EITHER: tuple[scopes.Scope, ...] = "play", "organise"  # One is for myself, and one for others.


@routes.post("/entrants", access=access.any_player, scopes=EITHER, status=201)
def add_entrant(
    acting: Acting, registration: Registration, body: requests.NewEntrantRequest
) -> EntrantView:
    """Enter somebody, a bot or a pair or, with nobody named, myself. Past the cap, they wait.

    If a player names another account as their partner, the pair is `pending` until that one
    confirms.
    """
    if acting.before.terms.pairs and not body.members:
        raise invalid("members", msg("Entry is in pairs. Name both partners."))
    applicant = registration.as_meant(acting, body)
    return registration.enter(acting, [applicant], body.invite, body.reason or None)[0]


@routes.get("/entrants", access=access.may_see, crowded=True)
def list_entrants(
    snapshots: Snapshots,
    queries: TournamentQueries,
    viewer: Viewer,
    tournament: str,
    found: Overview,
    query: requests.EntrantsQuery,
) -> EntrantsView:
    """List the entrants, in order of entry."""
    if viewer.acts_as_one_of(found.admins):
        everybody, wanted = queries.all_entrants(tournament, viewer), query.external_id
        return EntrantsView([each for each in everybody if wanted in (None, each.external_id)])
    if query.external_id is not None:
        raise not_an_admin()
    return EntrantsView([*snapshots.of(tournament, found, viewer).field.by_id.values()])


@routes.patch(ONE, access=access.tournament_admin)
def change_entrant(
    acting: Acting, registration: Registration, entrant: str, body: requests.SeedingChangeRequest
) -> EntrantView:
    """Change an entrant's seed or club or, even after the end, a typed name or the club's id."""
    return acting.show_entrant(registration.correct(acting, entrant, body), entrant)


@routes.post(f"{ONE}/check-in", access=access.admin_or_entrant, scopes=EITHER)
def check_in_entrant(acting: Acting, entrant: str, body: requests.ReasonRequest) -> EntrantView:
    """Check an entrant in. They may from `check_in_opens_at` until round 1, and admins always."""
    t = acting.handle(c.CheckIn(entrant, reason=body.reason or None))
    return acting.show_entrant(t, entrant)


@routes.post(f"{ONE}/drop", access=access.admin_or_entrant, scopes=EITHER)
def drop_entrant(acting: Acting, entrant: str, body: requests.ChangeRequest) -> EntrantView:
    """Take an entrant out of later rounds, or decline to be a partner. Results so far stand."""
    return acting.show_entrant(acting.handle(c.Drop(entrant, **body.why)), entrant)


@routes.post(f"{ONE}/disqualify", access=access.tournament_admin)
def disqualify_entrant(acting: Acting, entrant: str, body: requests.ChangeRequest) -> EntrantView:
    """Rank an entrant last, and take them out of any running game. Opponents' results stand."""
    return acting.show_entrant(acting.handle(c.Disqualify(entrant, **body.why)), entrant)


@routes.post(f"{ONE}/admit", access=access.tournament_admin)
def admit_entrant(
    acting: Acting, registration: Registration, entrant: str, body: requests.ChangeRequest
) -> EntrantView:
    """Admit a waiting entrant, or undo a drop or, even after the end, a disqualification.

    Somebody who dropped themselves out must first confirm their entry again.
    """
    for player in acting.before.entrant(entrant).players if acting.before.running else ():
        registration.require_account(player)
    return acting.show_entrant(acting.handle(c.Admit(entrant, **body.why)), entrant)


@routes.post(f"{ONE}/substitute", access=access.tournament_admin)
def substitute_entrant(
    acting: Acting, registration: Registration, entrant: str, body: requests.SubstituteRequest
) -> EntrantView:
    """Give an entrant's place to somebody else, with its results and any seat in a running game.

    If they are on the waiting list, they leave it.
    """
    if not (body.player or body.name):
        raise invalid("name", msg("Say who comes in."))
    return acting.show_entrant(registration.substitute(acting, entrant, body), entrant)


@routes.put("/apart", access=access.tournament_admin)
def keep_apart(acting: Acting, body: requests.ApartRequest) -> TournamentView:
    """Set the pairs of entrants who should not share a table."""
    return acting.show(acting.handle(c.KeepApart(body.pairs, **body.why)))
