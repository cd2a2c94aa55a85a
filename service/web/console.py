"""The console from which admins run a tournament. It only reads: its forms go to the API."""

from collections.abc import Sequence
from itertools import combinations

from flask import Blueprint, redirect, render_template, request, url_for
from werkzeug import Response

from domain.events import Json
from domain.tournament.scoring import TIEBREAKS
from service.context import viewer_id
from service.tournaments.desk import require_admin
from service.tournaments.showing import read, shown_entrants, shown_tournament

pages = Blueprint("console_pages", __name__)

TABS = ("rounds", "entrants", "settings")


@pages.get("/tournaments/<tournament>/console")
def page(tournament: str) -> str | Response:
    overview, entrants, rounds = read(tournament, "overview", "entrants", "rounds")
    if not viewer_id():
        return redirect(url_for("account_pages.sign_in", next=request.path))
    require_admin(overview["admins"], viewer_id())
    people = {each["id"]: each for each in shown_entrants(tournament, entrants)}
    tab = request.args.get("tab")
    if tab not in TABS:
        tab = "rounds" if people else "entrants"
    asked = request.args.get("round", type=int)
    latest = rounds[-1] if rounds else None
    drafting = latest and latest["status"] == "draft"
    return render_template(
        f"console/{tab}.html",
        tab=tab,
        address=url_for(".page", tournament=tournament, tab=tab, round=asked),
        tournament=shown_tournament(tournament, overview),
        base=f"/tournaments/{tournament}",
        running=overview["status"] in ("open", "active"),
        sizes=sorted(map(int, overview["points"])),
        people=people,
        rounds=rounds,
        latest=latest,
        round=next((each for each in rounds if each["number"] == asked), latest),
        troubles=_troubles(overview, people, rounds) if drafting else {},
        TIEBREAKS=TIEBREAKS,
    )


def _troubles(overview: Json, people: Json, rounds: Sequence[Json]) -> dict[int, Json]:
    """Who makes up the draft's counts of rematches and clashes, table by table."""
    *earlier, draft = rounds
    met = {pair for each in earlier for table in each["tables"] for pair in _pairs(table)}
    apart = set(map(tuple, overview["apart"]))

    def clash(pair: tuple[str, str]) -> bool:
        one, other = ((people[entrant]["club"] or "").casefold() for entrant in pair)
        return pair in apart or bool(overview["clubs_apart"] and one and one == other)

    return {
        table["number"]: {
            "rematches": [pair for pair in _pairs(table) if pair in met],
            "clashes": [pair for pair in _pairs(table) if clash(pair)],
        }
        for table in draft["tables"]
    }


def _pairs(table: Json) -> list[tuple[str, str]]:
    return list(combinations(sorted(table["entrants"]), 2))
