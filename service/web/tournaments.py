"""Tournaments, as entrants and onlookers see them."""

import unicodedata

from flask import Blueprint, render_template
from marshmallow import Schema

from domain.events import Json
from domain.messages import not_found
from projections.tournament import ALL, tournaments_of
from service.http.context import viewer_id
from service.http.queries import Cursor, PageQuerySchema, number, query_as
from service.showing.tournaments import (
    read,
    shown_audit,
    shown_entrants,
    shown_standings,
    shown_tournament,
    shown_tournaments,
)

pages = Blueprint("tournaments_pages", __name__)


class BothListsSchema(PageQuerySchema):
    mine = Cursor(load_default=None)


class PrintQuerySchema(Schema):
    round = number(1, 1000, load_default=None)


@pages.get("/tournaments")
def listing() -> str:
    query, me = query_as(BothListsSchema), viewer_id()
    return render_template(
        "tournaments/list.html",
        mine=shown_tournaments(tournaments_of(me), query["limit"], query["mine"]) if me else None,
        everybodys=shown_tournaments(ALL, query["limit"], query["cursor"]),
    )


@pages.get("/tournaments/new")
def new() -> str:
    return render_template("tournaments/new.html")


@pages.get("/tournaments/<tournament>")
def page(tournament: str) -> str:
    return render_template("tournaments/tournament.html", **_context(tournament))


@pages.get("/tournaments/<tournament>/print")
def for_the_hall(tournament: str) -> str:
    asked = query_as(PrintQuerySchema)["round"]
    context = _context(tournament)
    rounds = context["rounds"]
    if asked and asked > len(rounds):
        raise not_found()
    return render_template(
        "tournaments/print.html",
        round=rounds[(asked or len(rounds)) - 1] if rounds else None,
        alphabetical=sorted(context["entrants"].values(), key=_alphabetically),
        **context,
    )


@pages.get("/tournaments/<tournament>/audit")
def audit(tournament: str) -> str:
    return render_template(
        "tournaments/audit.html",
        t=shown_tournament(tournament, *read(tournament, "overview")),
        lines=shown_audit(tournament),
    )


def _context(tournament: str) -> Json:
    overview, entrants, rounds = read(tournament, "overview", "entrants", "rounds")
    people, me = shown_entrants(tournament, entrants), viewer_id()
    return {
        "t": shown_tournament(tournament, overview),
        "entrants": {each["id"]: each for each in people},
        # Not even to admins, who may have this page on the hall's screen.
        "rounds": [_with_seating(each) for each in rounds if each["status"] != "draft"],
        "myself": next((each for each in people if me and each["player"] == me), None),
        "admin": me in overview["admins"],
        **shown_standings(tournament),
    }


def _with_seating(round_: Json) -> Json:
    seating = {
        entrant: {"table": table, "seat": seat}
        for table in round_["tables"]
        for seat, entrant in enumerate(table["entrants"], start=1)
    }
    return round_ | {"seating": seating}


def _alphabetically(entrant: Json) -> str:
    """Émile stands among the Es."""
    letters = unicodedata.normalize("NFKD", entrant["name"].casefold())
    return "".join(each for each in letters if not unicodedata.combining(each))
