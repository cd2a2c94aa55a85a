"""These pages show tournaments to entrants and onlookers."""

from collections.abc import Iterable

from flask import render_template

from domain.events import Json
from domain.messages import not_found
from domain.tournament.messages import TAKING_PART
from domain.tournament.terms import Terms
from projections.tournament import ALL, entrants, tournaments_of
from projections.tournament_views import Overview
from service.features.accounts import names
from service.features.boards.queries import BoardQueries
from service.features.tournaments.access import may_see
from service.features.tournaments.messages import Messages
from service.features.tournaments.queries import TournamentQueries, Wanted
from service.features.tournaments.requests import TournamentsQuery
from service.features.tournaments.snapshots import Snapshots
from service.features.tournaments.views import EntrantView
from service.http.requests import CodeQuery, NextPage
from service.http.routes import Routes, anyone
from service.http.viewer import Viewer
from service.runtime.threads import run_in_thread
from service.web.crowd import TournamentPage, tournament_page_of
from service.web.parts import part_of
from service.web.workshop import offered_boards

pages = Routes(prefix="")
ONE = "/tournaments/<tournament>"


class BothListsQuery(TournamentsQuery):
    mine: NextPage = None


@pages.get("/tournaments", access=anyone)
def tournaments_page(queries: TournamentQueries, viewer: Viewer, query: BothListsQuery) -> str:
    me, limit, wanted = viewer.id, query.limit, Wanted(query.status, query.game)
    return render_template(
        "tournaments/list.html",
        wanted=wanted,
        mine=queries.page(tournaments_of(me), viewer, wanted, limit, query.mine) if me else None,
        everybodys=queries.page(ALL, viewer, wanted._replace(public=True), limit, query.cursor),
    )


@pages.get("/tournaments/new", access=anyone)
def new_tournament_page(boards: BoardQueries, viewer: Viewer) -> str:
    return render_template("tournaments/new.html", boards=offered_boards(boards, viewer, None))


@pages.get(ONE, access=tournament_page_of, crowded=True)
def tournament_page(
    page: TournamentPage, messages: Messages, viewer: Viewer, tournament: str
) -> str:
    parts, context = page.shared("tournaments/parts.html"), page.context()
    t, myself = page.snapshot.overview, context["myself"]
    reads = context["admin"] or (myself and myself.status in TAKING_PART and not t.hidden)
    sent = messages.shown(tournament, t.messages, viewer) if reads else []
    return render_template("tournaments/tournament.html", parts=parts, messages=sent, **context)


@pages.get(f"{ONE}/audit", access=may_see, crowded=True)
def audit_page(queries: TournamentQueries, viewer: Viewer, tournament: str, found: Overview) -> str:
    part, back = part_of(range(found.version, 0, -1), "part", 200), f"/tournaments/{tournament}"
    lines = queries.audit(tournament, viewer, slice(part.items[-1] - 1, part.items[0]))
    return render_template(
        "tournaments/audit.html", name=found.name, back=back, lines=lines, part=part
    )


@pages.get(f"{ONE}/claim", access=may_see, crowded=True)
def claim_page(snapshots: Snapshots, viewer: Viewer, tournament: str, found: Overview) -> str:
    people = snapshots.of(tournament, found, viewer).field.by_id.values()
    return _claim_form(tournament, found, run_in_thread(lambda: _unclaimed(people)), None)


@pages.get(f"{ONE}/claim/<entrant>/<int:member>", access=anyone)
def claim_link_page(
    queries: TournamentQueries,
    viewer: Viewer,
    tournament: str,
    entrant: str,
    member: int,
    query: CodeQuery,
) -> str:
    """The code is enough to see this much of a private tournament."""
    if not (code := query.code):
        raise not_found()
    t = queries.state(tournament, None, has_code=True)
    queries.codes(tournament).require_claim(t, entrant, member, code)
    theirs = queries.entrants(tournament, entrants(t, [entrant]), viewer)
    choices = [each for each in _unclaimed(theirs) if each["member"] == member]
    return _claim_form(tournament, t.terms, choices, code)


def _claim_form(tournament: str, terms: Terms, choices: list[Json], code: str | None) -> str:
    about = {"id": tournament, "name": terms.name, "rated": terms.rated}
    return render_template("tournaments/claim.html", choices=choices, code=code, **about)


def _unclaimed(people: Iterable[EntrantView]) -> list[Json]:
    found: list[Json] = [
        {"entrant": each.id, "member": member, "name": one.name}
        for each in people
        for member, one in enumerate(each.people)
        if not (one.player or one.bot)
    ]
    return sorted(found, key=lambda each: names.alphabetical(each["name"]))
