"""Tournaments, as entrants and onlookers see them."""

import unicodedata

from flask import render_template
from marshmallow import Schema
from msgspec.structs import asdict

from domain.events import Json
from domain.messages import not_found
from projections.tournament import ALL, ENTRANTS, OVERVIEW, ROUNDS, tournaments_of
from projections.tournament_views import RoundView
from projections.views import derive
from service.features.tournaments.queries import TournamentQueries
from service.features.tournaments.views import EntrantView
from service.http.routes import Routes, anyone
from service.http.schemas import (
    CursorField,
    PageQuerySchema,
    number,
)
from service.http.viewer import Viewer

pages = Routes(prefix="")


class BothListsSchema(PageQuerySchema):
    mine = CursorField(load_default=None)


class PrintQuerySchema(Schema):
    round = number(1, 1000, load_default=None)


@pages.get("/tournaments", access=anyone, query=BothListsSchema)
def tournaments_page(queries: TournamentQueries, viewer: Viewer, query: Json) -> str:
    me, limit = viewer.id, query["limit"]
    return render_template(
        "tournaments/list.html",
        mine=queries.page(tournaments_of(me), viewer, limit, query["mine"]) if me else None,
        everybodys=queries.page(ALL, viewer, limit, query["cursor"]),
    )


@pages.get("/tournaments/new", access=anyone)
def new_tournament_page() -> str:
    return render_template("tournaments/new.html")


@pages.get("/tournaments/<tournament>", access=anyone)
def tournament_page(queries: TournamentQueries, viewer: Viewer, tournament: str) -> str:
    return render_template("tournaments/tournament.html", **_context(queries, viewer, tournament))


@pages.get("/tournaments/<tournament>/print", access=anyone, query=PrintQuerySchema)
def print_page(queries: TournamentQueries, viewer: Viewer, tournament: str, query: Json) -> str:
    context, asked = _context(queries, viewer, tournament), query["round"]
    rounds = context["rounds"]
    if asked and asked > len(rounds):
        raise not_found()
    return render_template(
        "tournaments/print.html",
        round=rounds[(asked or len(rounds)) - 1] if rounds else None,
        alphabetical=sorted(context["entrants"].values(), key=_alphabetically),
        **context,
    )


@pages.get("/tournaments/<tournament>/audit", access=anyone)
def audit_page(queries: TournamentQueries, viewer: Viewer, tournament: str) -> str:
    t = queries.tournament(tournament, queries.read(tournament, OVERVIEW)[OVERVIEW], viewer)
    return render_template("tournaments/audit.html", t=t, lines=queries.audit(tournament, viewer))


def _context(queries: TournamentQueries, viewer: Viewer, tournament: str) -> Json:
    found = queries.read(tournament, OVERVIEW, ENTRANTS, ROUNDS)
    people, me = queries.entrants(tournament, found[ENTRANTS], viewer), viewer.id
    return {
        "t": queries.tournament(tournament, found[OVERVIEW], viewer),
        "entrants": {each.id: each for each in people},
        # No draft, not even for admins, who may have this page on the hall's screen.
        "rounds": [_with_seating(each) for each in found[ROUNDS] if each.status != "draft"],
        "myself": next((each for each in people if me and each.player == me), None),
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


def _alphabetically(entrant: EntrantView) -> str:
    """Émile stands among the Es."""
    letters = unicodedata.normalize("NFKD", entrant.name.casefold())
    return "".join(each for each in letters if not unicodedata.combining(each))
