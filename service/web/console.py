"""The console from which admins run a tournament. It only reads: its forms go to the API."""

from flask import Blueprint, redirect, render_template, request, url_for
from werkzeug import Response

from domain.events import Json
from domain.tournament import drawing
from domain.tournament.pairing.field import pairs_at
from domain.tournament.scoring import TIEBREAKS
from service.http.context import velodrome, viewer_id
from service.showing.tournaments import read, shown_entrants, shown_tournament
from service.showing.webhook import shown_webhook
from service.tournaments.desk import require_admin

pages = Blueprint("console_pages", __name__)

pages.add_app_template_global(shown_webhook, "tournament_webhook")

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
        seen={"seen_version": overview["version"]},
        running=overview["status"] in ("open", "active"),
        sizes=sorted(map(int, overview["points"])),
        people=people,
        rounds=rounds,
        latest=latest,
        round=next((each for each in rounds if each["number"] == asked), latest),
        troubles=_troubles(tournament, rounds[-1]) if drafting else {},
        TIEBREAKS=TIEBREAKS,
    )


def _troubles(tournament: str, draft: Json) -> dict[int, Json]:
    """Who makes up the draft's counts of rematches and clashes, table by table."""
    t = velodrome().desk.load(tournament)
    met = drawing.have_met(t)
    return {
        table["number"]: {
            "rematches": [pair for pair in pairs_at(table["entrants"]) if pair in met],
            "clashes": drawing.clashes(t, table["entrants"]),
        }
        for table in draft["tables"]
    }
