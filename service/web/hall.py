"""Pages for a hall: the projector's display, printed sheets and slips, and reporting by phone."""

from datetime import datetime

import segno
from flask import render_template
from markupsafe import Markup

from domain.events import Json
from domain.messages import Refusal, not_found
from domain.timestamps import to_millis
from projections.names import marked
from projections.tournament import entrants, rounds
from projections.tournament_views import RoundView
from service.features.accounts import names
from service.features.tournaments.access import may_see
from service.features.tournaments.commands import TournamentCommands, require_admin
from service.features.tournaments.queries import TournamentQueries
from service.features.tournaments.slips import At, Slips
from service.http.routes import Routes, anyone
from service.http.schemas import InviteSchema, number
from service.http.viewer import Origin, Viewer
from service.runtime.clock import Now
from service.runtime.threads import run_in_thread
from service.web.tournaments import CodeSchema, context

pages = Routes(prefix="/tournaments/<tournament>")
SLIPS_AT_ONCE = 50


class SheetQuerySchema(InviteSchema):
    round = number(1, 1000, load_default=None)
    first = number(1, 2000, load_default=1)  # table


@pages.get("/display", access=may_see, query=InviteSchema)
def display_page(queries: TournamentQueries, viewer: Viewer, now: Now, tournament: str) -> str:
    shown = _for_a_round(context(queries, viewer, tournament), None)
    return render_template("hall/display.html", clock=round_clock(shown["round"], now()), **shown)


@pages.get("/print", access=may_see, query=SheetQuerySchema)
def print_page(queries: TournamentQueries, viewer: Viewer, tournament: str, query: Json) -> str:
    shown = _for_a_round(context(queries, viewer, tournament), query["round"])
    return render_template("hall/print.html", **shown)


@pages.get("/slips", access=may_see, query=SheetQuerySchema)
def slips_page(
    commands: TournamentCommands,
    queries: TournamentQueries,
    slips: Slips,
    viewer: Viewer,
    origin: Origin,
    tournament: str,
    query: Json,
) -> str:
    require_admin(t := commands.load(tournament), viewer.id)
    every = slips.of_round(tournament, t, len(t.published), viewer, origin)
    some = every[query["first"] - 1 :][:SLIPS_AT_ONCE]
    codes = run_in_thread(lambda: {s.url: _qr_code(s.url) for each in some for s in each.seats})
    return render_template(
        "hall/slips.html",
        slips=some,
        codes=codes,
        firsts=range(1, len(every) + 1, SLIPS_AT_ONCE),
        **_for_a_round(context(queries, viewer, tournament), None),
    )


@pages.get("/report/<int:number>/<int:table>", access=anyone, query=CodeSchema)
def report_page(
    commands: TournamentCommands,
    queries: TournamentQueries,
    slips: Slips,
    viewer: Viewer,
    tournament: str,
    number: int,
    table: int,
    query: Json,
) -> str:
    """A seat's code is enough to see this much of a private tournament."""
    if not query["code"]:
        queries.visible(tournament, viewer.id, None)
    t = commands.load(tournament)
    seat = slips.seat_of(t, At(tournament, number, table), viewer.id, query["code"])
    if t.terms.reporting != "players":
        raise Refusal("not_an_admin", "In this tournament the admins enter the results.")
    round_, seated = list(rounds(t))[number - 1], t.heat(number, table).entrants
    people = queries.entrants(tournament, [e for e in entrants(t) if e.id in seated], viewer)
    return render_template(
        "hall/report.html",
        base=f"/tournaments/{tournament}",
        terms=t.terms,
        round=round_,
        table=round_.tables[table - 1],
        people={each.id: each for each in people},
        seat=seat,
        code=query["code"],
    )


def round_clock(round_: RoundView | None, now: int) -> Json | None:
    """In seconds: what is left on a round's timer, or else how long it has run."""
    if not round_ or round_.status != "playing" or not round_.began_at:
        return None
    if not (timer := round_.timer):
        return {"since": (now - _millis(round_.began_at)) // 1000}
    at = _millis(timer.paused_at) if timer.paused_at else now
    return {"left": max(0, _millis(timer.ends_at) - at) // 1000, "paused": bool(timer.paused_at)}


def _millis(timestamp: str) -> int:
    return to_millis(datetime.fromisoformat(timestamp))


def _for_a_round(shown: Json, asked: int | None) -> Json:
    published = shown["rounds"]
    if asked and asked > len(published):
        raise not_found()
    people = [
        (marked(one.name, one.is_bot), each)
        for each in shown["entrants"].values()
        for one in each.people
    ]
    return shown | {
        "round": published[(asked or len(published)) - 1] if published else None,
        "by_name": sorted(people, key=lambda each: names.alphabetical(each[0])),
    }


def _qr_code(url: str) -> Markup:
    """With a fixed mask, since trying all eight takes most of the time."""
    code = segno.make_qr(url, error="m", mask=2)
    return Markup(code.svg_inline(omitsize=True))  # noqa: S704 - it holds only a path
