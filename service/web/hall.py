"""These pages serve a hall: the projector's display, sheets, slips, and reporting by phone."""

from datetime import datetime
from typing import Annotated

import segno
from flask import render_template
from markupsafe import Markup

from domain.events import Json
from domain.messages import Refusal, not_found
from domain.schemas import Between
from domain.timestamps import to_millis
from domain.tournament.decider import require_admin
from projections.tournament import entrants, one_round
from projections.tournament_views import RoundView
from service.features.tournaments.handouts import Handouts
from service.features.tournaments.queries import TournamentQueries
from service.features.tournaments.store import Tournaments
from service.http.requests import CodeQuery, InviteQuery
from service.http.routes import Routes, anyone
from service.http.viewer import Origin, Viewer
from service.runtime.clock import Now
from service.runtime.threads import run_in_thread
from service.web.crowd import TournamentPage, tournament_page_of
from service.web.parts import sought

pages = Routes(prefix="/tournaments/<tournament>")
SLIPS_AT_ONCE = 50


class SheetQuery(InviteQuery):
    round: Annotated[int | None, Between(1, 1000)] = None
    first: Annotated[int, Between(1, 2000)] = 1  # The slips begin at this table.


@pages.get("/display", access=tournament_page_of, crowded=True)
def display_page(page: TournamentPage, now: Now) -> str:
    snapshot, round_ = page.snapshot, _round(page, None)

    def lists() -> Json:
        return {
            "round": round_,
            "by_name": sought(snapshot.field.by_name, lambda each: each[0]),
            "ranking": sought(snapshot.standings.standings, lambda row: row.name),
        }

    return render_template(
        "hall/display.html",
        panels=page.shared("hall/panels.html", lists),
        round=round_,
        clock=round_clock(round_, now()),
        **page.context(),
    )


@pages.get("/print", access=tournament_page_of, crowded=True)
def print_page(page: TournamentPage, query: SheetQuery) -> str:
    round_ = _round(page, query.round)
    lists = {"round": round_, "by_name": page.snapshot.field.by_name}
    sheets = page.shared("hall/sheets.html", lambda: lists)
    return render_template("hall/print.html", sheets=sheets, round=round_, **page.context())


@pages.get("/slips", access=tournament_page_of)
def slips_page(
    tournaments: Tournaments,
    page: TournamentPage,
    handouts: Handouts,
    viewer: Viewer,
    origin: Origin,
    tournament: str,
    query: SheetQuery,
) -> str:
    require_admin(t := tournaments.load(tournament), viewer.id)
    every = handouts.slips(tournament, t, len(t.published), viewer, origin)
    some = every[query.first - 1 :][:SLIPS_AT_ONCE]
    codes = run_in_thread(lambda: {s.url: _qr_code(s.url) for each in some for s in each.seats})
    return render_template(
        "hall/slips.html",
        slips=some,
        codes=codes,
        firsts=range(1, len(every) + 1, SLIPS_AT_ONCE),
        round=_round(page, None),
        **page.context(),
    )


@pages.get("/report/<int:number>/<int:table>", access=anyone)
def report_page(
    queries: TournamentQueries,
    viewer: Viewer,
    tournament: str,
    number: int,
    table: int,
    query: CodeQuery,
) -> str:
    """A seat's code is enough to see this much of a private tournament."""
    t = queries.state(tournament, viewer.id, has_code=bool(query.code))
    seat = queries.codes(tournament).seat_of(t, number, table, viewer.id, query.code)
    if t.terms.reporting != "players":
        raise Refusal("not_an_admin", "In this tournament the admins enter the results.")
    round_, seated = run_in_thread(lambda: one_round(t, number)), t.heat(number, table).entrants
    people = queries.entrants(tournament, entrants(t, seated), viewer)
    return render_template(
        "hall/report.html",
        base=f"/tournaments/{tournament}",
        terms=t.terms,
        scored=t.keeps_scores,
        round=round_,
        table=round_.tables[table - 1],
        people={each.id: each for each in people},
        seat=seat,
        code=query.code,
        closed=query.code and number < len(t.published),
        public=not t.closed,
    )


def round_clock(round_: RoundView | None, now: int) -> Json | None:
    """Return the seconds that are left on a round's timer, or else how long it has run."""
    if not round_ or round_.status != "playing" or not round_.began_at:
        return None
    if not (timer := round_.timer):
        return {"since": (now - _millis(round_.began_at)) // 1000}
    at = _millis(timer.paused_at) if timer.paused_at else now
    return {"left": max(0, _millis(timer.ends_at) - at) // 1000, "paused": bool(timer.paused_at)}


def _millis(timestamp: str) -> int:
    return to_millis(datetime.fromisoformat(timestamp))


def _round(page: TournamentPage, asked: int | None) -> RoundView | None:
    published = page.snapshot.rounds
    if asked and asked > len(published):
        raise not_found()
    return published[(asked or len(published)) - 1] if published else None


def _qr_code(url: str) -> Markup:
    """Draw a QR code with a fixed mask, since trying all eight takes most of the time."""
    code = segno.make_qr(url, error="m", mask=2)
    return Markup(code.svg_inline(omitsize=True))  # noqa: S704 - it holds only a path
