"""Tournaments, as entrants and onlookers see them."""

from flask import render_template
from msgspec.structs import asdict

from domain.events import Json
from domain.messages import not_found
from domain.schemas import text
from projections.tournament import ALL, ENTRANTS, OVERVIEW, ROUNDS, entrants, tournaments_of
from projections.tournament_views import Overview, RoundView
from projections.views import derive
from service.features.accounts import names
from service.features.boards.queries import BoardQueries
from service.features.tournaments.access import may_see
from service.features.tournaments.claims import Claims
from service.features.tournaments.commands import TournamentCommands
from service.features.tournaments.queries import TournamentQueries, Wanted
from service.features.tournaments.schemas import TournamentsQuerySchema
from service.features.tournaments.views import EntrantView
from service.http.routes import Routes, anyone
from service.http.schemas import CursorField, InviteSchema
from service.http.viewer import Viewer
from service.web.workshop import offered_boards

pages = Routes(prefix="")
ONE = "/tournaments/<tournament>"


class BothListsSchema(TournamentsQuerySchema):
    mine = CursorField(load_default=None)


class CodeSchema(InviteSchema):
    code = text(load_default=None)


@pages.get("/tournaments", access=anyone, query=BothListsSchema)
def tournaments_page(queries: TournamentQueries, viewer: Viewer, query: Json) -> str:
    me, limit, wanted = viewer.id, query["limit"], Wanted(query["status"], query["game"])
    return render_template(
        "tournaments/list.html",
        wanted=wanted,
        mine=queries.page(tournaments_of(me), viewer, wanted, limit, query["mine"]) if me else None,
        everybodys=queries.page(ALL, viewer, wanted._replace(public=True), limit, query["cursor"]),
    )


@pages.get("/tournaments/new", access=anyone)
def new_tournament_page(boards: BoardQueries, viewer: Viewer) -> str:
    return render_template("tournaments/new.html", boards=offered_boards(boards, viewer, None))


@pages.get(ONE, access=may_see, query=InviteSchema)
def tournament_page(queries: TournamentQueries, viewer: Viewer, tournament: str) -> str:
    return render_template("tournaments/tournament.html", **context(queries, viewer, tournament))


@pages.get(f"{ONE}/audit", access=may_see, query=InviteSchema)
def audit_page(queries: TournamentQueries, viewer: Viewer, tournament: str, found: Overview) -> str:
    lines, back = queries.audit(tournament, viewer), f"/tournaments/{tournament}"
    return render_template("tournaments/audit.html", name=found.name, back=back, lines=lines)


@pages.get(f"{ONE}/claim", access=may_see, query=InviteSchema)
def claim_page(queries: TournamentQueries, viewer: Viewer, tournament: str, found: Overview) -> str:
    choices = _unclaimed(queries.all_entrants(tournament, viewer))
    return render_template(
        "tournaments/claim.html", id=tournament, name=found.name, choices=choices, code=None
    )


@pages.get(f"{ONE}/claim/<entrant>/<int:member>", access=anyone, query=CodeSchema)
def claim_link_page(
    commands: TournamentCommands,
    queries: TournamentQueries,
    claims: Claims,
    viewer: Viewer,
    tournament: str,
    entrant: str,
    member: int,
    query: Json,
) -> str:
    """The code is enough to see this much of a private tournament."""
    t, code = commands.load(tournament), query["code"]
    if not code:
        raise not_found()
    claims.require_code(tournament, t, entrant, member, code)
    theirs = queries.entrants(tournament, [e for e in entrants(t) if e.id == entrant], viewer)
    choices = [each for each in _unclaimed(theirs) if each["member"] == member]
    return render_template(
        "tournaments/claim.html", id=tournament, name=t.terms.name, choices=choices, code=code
    )


def context(queries: TournamentQueries, viewer: Viewer, tournament: str) -> Json:
    found = queries.read(tournament, OVERVIEW, ENTRANTS, ROUNDS)
    people, me = queries.entrants(tournament, found[ENTRANTS], viewer), viewer.id
    mine = [each for each in people if me and me in (one.player for one in each.people)]
    claim = next((each for each in found[OVERVIEW].claims if each.player == me), None)
    # No draft, not even for admins, who may have this page on the hall's screen.
    published = (queries.with_invites(each) for each in found[ROUNDS] if each.status != "draft")
    return {
        "t": queries.tournament(tournament, found[OVERVIEW], viewer),
        "entrants": {each.id: each for each in people},
        "rounds": [*map(_with_seating, published)],
        "myself": min(mine, key=lambda each: each.status == "dropped", default=None),
        "my_claim": claim,
        "unclaimed": bool(_unclaimed(people)),
        "admin": me in found[OVERVIEW].admins,
        **asdict(queries.standings(tournament, viewer)),
    }


class SeatedRound(RoundView, frozen=True):
    seating: dict[str, Json]  # each entrant's `table` and `seat`


def _with_seating(round_: RoundView) -> SeatedRound:
    seating = {
        entrant: {"table": table, "seat": seat}
        for table in round_.tables
        for seat, entrant in enumerate(table.entrants, start=1)
    }
    return derive(SeatedRound, round_, seating=seating)


def _unclaimed(people: list[EntrantView]) -> list[Json]:
    found: list[Json] = [
        {"entrant": each.id, "member": member, "name": one.name}
        for each in people
        for member, one in enumerate(each.people)
        if not (one.player or one.bot)
    ]
    return sorted(found, key=lambda each: names.alphabetical(each["name"]))
