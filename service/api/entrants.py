"""Routes for a tournament's entrants."""

from functools import partial

from domain.events import Json
from domain.messages import invalid, msg
from domain.tournament import entry
from domain.tournament.state import Tournament
from projections.tournament import entrants, overview
from service.accounts import names
from service.api import tournament_shapes as schemas
from service.api.routes import Routes
from service.api.tournament_shapes import EntrantSchema, ReasonSchema
from service.http.context import caller, player, velodrome
from service.showing.tournaments import read, shown_entrants, shown_tournament
from service.tournaments.desk import LONGEST_NAME, Rule

routes = Routes("entrants", "Who takes part in a tournament")

ONE = "/tournaments/<tournament>/entrants/<entrant>"


def _shown(tournament: str, t: Tournament, entrant: str) -> Json:
    return shown_entrants(tournament, [each for each in entrants(t) if each["id"] == entrant])[0]


def _change(
    tournament: str,
    entrant: str,
    command: str,
    rule: Rule,
    body: Json,
    *,
    or_themselves: bool = False,
) -> Json:
    own = entrant if or_themselves else None
    t = velodrome().desk.as_admin(
        tournament, caller(), command, rule, body["reason"], or_entrant=own
    )
    return _shown(tournament, t, entrant)


@routes.on(
    "POST /tournaments/<tournament>/entrants",
    EntrantSchema,
    status=201,
    body=schemas.NewEntrantSchema,
    idempotent=True,
)
def add_entrant(body: Json, tournament: str) -> Json:
    """Enter somebody or, with neither `player` nor `name`, myself. Past the cap, they wait."""
    desk, person = velodrome().desk, body if "name" in body else {"player": player().id} | body
    t, [entrant] = desk.enter(
        tournament, caller(), [desk.with_account(tournament, person)], body["invite"]
    )
    return _shown(tournament, t, entrant)


@routes.on("GET /tournaments/<tournament>/entrants", schemas.EntrantsSchema, public=True)
def list_entrants(tournament: str) -> Json:
    """The entrants, in order of entry."""
    return {"entrants": shown_entrants(tournament, *read(tournament, "entrants"))}


@routes.on(f"PATCH {ONE}", EntrantSchema, body=schemas.SeedingChangeSchema)
def change_entrant(body: Json, tournament: str, entrant: str) -> Json:
    """Change an entrant's seed or club."""
    if body.get("club"):
        body["club"] = names.tidy(body["club"], "club", LONGEST_NAME)
    rule = partial(entry.change, entrant=entrant, changes=body)
    knowing = velodrome().desk.as_seen(tournament, body["seen_version"], rule)
    return _change(tournament, entrant, "change_entrant", knowing, body)


@routes.on(f"POST {ONE}/check-in", EntrantSchema, body=ReasonSchema, idempotent=True)
def check_in_entrant(body: Json, tournament: str, entrant: str) -> Json:
    """Check in. An entrant may do so themselves."""
    return _change(
        tournament,
        entrant,
        "check_in",
        partial(entry.check_in, entrant=entrant),
        body,
        or_themselves=True,
    )


@routes.on(f"POST {ONE}/drop", EntrantSchema, body=ReasonSchema, idempotent=True)
def drop_entrant(body: Json, tournament: str, entrant: str) -> Json:
    """Not paired again; results so far stand. An entrant may drop themselves."""
    return _change(
        tournament, entrant, "drop", partial(entry.drop, entrant=entrant), body, or_themselves=True
    )


@routes.on(f"POST {ONE}/disqualify", EntrantSchema, body=ReasonSchema, idempotent=True)
def disqualify_entrant(body: Json, tournament: str, entrant: str) -> Json:
    """Ranked last, and taken out of any running game. Their opponents' results stand."""
    return _change(
        tournament, entrant, "disqualify", partial(entry.disqualify, entrant=entrant), body
    )


@routes.on(f"POST {ONE}/admit", EntrantSchema, body=ReasonSchema, idempotent=True)
def admit_entrant(body: Json, tournament: str, entrant: str) -> Json:
    """Let in from the waiting list, or undo a drop or, even after the end, a disqualification."""
    return _change(tournament, entrant, "admit", partial(entry.admit, entrant=entrant), body)


@routes.on(f"POST {ONE}/substitute", EntrantSchema, body=schemas.SomebodySchema, idempotent=True)
def substitute_entrant(body: Json, tournament: str, entrant: str) -> Json:
    """Somebody else takes over the place, with its results and any seat in a running game."""
    if not {"player", "name"} & body.keys():
        raise invalid("name", msg("Say who comes in."))
    desk = velodrome().desk
    t = desk.substitute(tournament, caller(), entrant, desk.with_account(tournament, body))
    return _shown(tournament, t, entrant)


@routes.on(
    "PUT /tournaments/<tournament>/apart", schemas.TournamentSchema, body=schemas.ApartSchema
)
def keep_apart(body: Json, tournament: str) -> Json:
    """Set the pairs of entrants who should not share a table."""
    desk = velodrome().desk
    rule = desk.as_seen(
        tournament, body["seen_version"], partial(entry.keep_apart, pairs=body["pairs"])
    )
    t = desk.as_admin(tournament, caller(), "keep_apart", rule, body["reason"])
    return shown_tournament(tournament, overview(t))
