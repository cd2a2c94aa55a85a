"""Admins run a tournament from the console. It only reads, and its forms go to the API."""

from functools import partial

from flask import redirect, render_template, request, url_for
from werkzeug.wrappers import Response as Redirect

from domain.events import Json, plain
from domain.messages import not_found
from domain.table.clock import LONGEST_CLOCK
from domain.tournament import drawing
from domain.tournament.decider import require_admin
from domain.tournament.messages import MESSAGES_A_DAY
from domain.tournament.pairing.field import pairs_at
from domain.tournament.scoring import TIEBREAKS
from domain.tournament.state import Tournament
from projections.tournament import OVERVIEW, ROUNDS
from projections.tournament_views import RoundView, TableView
from service.features.announcements.api import webhook_view
from service.features.announcements.store import Hooks
from service.features.seasons.queries import SeasonQueries
from service.features.tournaments.handouts import Handouts
from service.features.tournaments.messages_api import LONGEST_BULLETIN
from service.features.tournaments.queries import TournamentQueries
from service.features.tournaments.requests import LONGEST_DESCRIPTION
from service.features.tournaments.snapshots import Snapshots
from service.features.tournaments.store import Tournaments
from service.http.routes import Routes
from service.http.viewer import Origin, Viewer
from service.runtime.clock import Now
from service.runtime.threads import run_in_thread
from service.web.hall import round_clock
from service.web.parts import sought

pages = Routes(prefix="")
TABS = ("rounds", "entrants", "settings")


def admin_or_signed_out(
    tournaments: Tournaments, queries: TournamentQueries, viewer: Viewer, tournament: str
) -> Tournament:
    if (t := tournaments.load(tournament)).deleted:
        raise not_found()
    if viewer.id:
        queries.visible(tournament, viewer.id, None)
        require_admin(t, viewer.id)
    return t


@pages.get("/tournaments/<tournament>/console", access=admin_or_signed_out)
def console_page(
    queries: TournamentQueries,
    snapshots: Snapshots,
    seasons: SeasonQueries,
    hooks: Hooks,
    handouts: Handouts,
    viewer: Viewer,
    origin: Origin,
    now: Now,
    tournament: str,
    t: Tournament,
) -> str | Redirect:
    if not viewer.id:
        return redirect(url_for("sign_in_page", next=request.path))
    found = queries.read(tournament, OVERVIEW, ROUNDS)
    overview, rounds = found[OVERVIEW], found[ROUNDS]
    people = snapshots.of(tournament, overview, viewer).field.by_id
    tab = request.args.get("tab")
    if tab not in TABS:
        tab = "rounds" if people else "entrants"
    if tab == "entrants":
        people = {each.id: each for each in queries.all_entrants(tournament, viewer)}
    asked, latest = request.args.get("round", type=int), rounds[-1] if rounds else None
    round_ = next((each for each in rounds if each.number == asked), latest)
    kept = {key: request.args[key] for key in ("find", "part") if key in request.args}

    def words_of(entrant: str) -> str:
        each = people[entrant]
        words = each.name, each.club, each.external_id, *(one.name for one in each.members)
        return " ".join(word for word in words if word)

    def words_at(table: TableView) -> str:
        return " ".join([f"#{table.number}", *map(words_of, table.entrants)])

    draw = partial(
        render_template,
        f"console/{tab}.html",
        tab=tab,
        address=url_for("console_page", tournament=tournament, tab=tab, **kept),  # type: ignore[arg-type]
        tournament=queries.tournament(tournament, overview, viewer),
        base=f"/tournaments/{tournament}",
        seen={"seen_version": overview.version},
        running=overview.status in ("open", "active"),
        sizes=sorted(map(int, overview.points)),
        mode=t.mode,
        ready=len(drawing.present(t)),
        cut_now=plain(t.terms.format) | {"rounds": len(t.published)},
        people=people,
        claims=handouts.claims(tournament, t, viewer, origin) if tab == "entrants" else None,
        seasons=seasons.of_the_game(overview) if tab == "entrants" and not overview.round else [],
        deletable=not any(each.has_result for each in t.rounds),
        scored=t.keeps_scores,
        claims_waiting=len(t.claims),
        clock=round_clock(latest, now()),
        rounds=rounds,
        latest=latest,
        round=round_,
        found_people=lambda: sought(people.values(), lambda each: words_of(each.id)),
        found_tables=lambda: sought(round_.tables if round_ else [], words_at),
        troubles=_troubles(t, latest) if latest and latest.status == "draft" else {},
        hook=webhook_view(hooks.of_tournament(tournament).get(), viewer),
        LONGEST_DESCRIPTION=LONGEST_DESCRIPTION,
        LONGEST_BULLETIN=LONGEST_BULLETIN,
        MESSAGES_A_DAY=MESSAGES_A_DAY,
        TIEBREAKS=TIEBREAKS,
        LONGEST_CLOCK=LONGEST_CLOCK,
    )
    return run_in_thread(draw)


def _troubles(t: Tournament, draft: RoundView) -> dict[int, Json]:
    """Return who makes up the draft's counts of rematches and clashes, table by table."""
    met = t.have_met
    seated = {each.number: [e for e in each.entrants if e in t.entrants] for each in draft.tables}
    return {
        number: {
            "rematches": [pair for pair in pairs_at(entrants) if pair in met],
            "clashes": drawing.clashes(t, entrants),
        }
        for number, entrants in seated.items()
    }
