"""These pages list the seasons, and show each one's standings with its admins' forms."""

from flask import current_app, render_template
from markupsafe import Markup

from domain.events import Json
from domain.season.state import Season
from projections.tournament import ALL, tournaments_of
from service.features.seasons.api import of_a_season
from service.features.seasons.queries import AUDIT_PAGE, SeasonQueries, is_of_its_game
from service.features.seasons.tallies import Tallies, Tally
from service.features.seasons.views import SeasonView
from service.features.tournaments.queries import TournamentQueries, Wanted
from service.http.requests import PageQuery
from service.http.routes import Routes, anyone
from service.http.viewer import Viewer
from service.runtime.threads import run_in_thread
from service.web.crowd import drawn_once
from service.web.parts import part_of

pages = Routes(prefix="/seasons")
OFFERED = 100  # The form offers this many of an admin's own tournaments, and as many public ones.
ROWS_AT_ONCE = 500


@pages.get("", access=anyone)
def seasons_page(seasons: SeasonQueries, query: PageQuery) -> str:
    return render_template("seasons/list.html", page=seasons.page(query.limit, query.cursor))


@pages.get("/<season>", access=of_a_season, crowded=True)
def season_page(
    seasons: SeasonQueries,
    tallies: Tallies,
    tournaments: TournamentQueries,
    viewer: Viewer,
    season: str,
    s: Season,
) -> str:
    shown, admin, offered = seasons.show(season, s, viewer), viewer.id in s.admins, {}
    counted = {each.id for each in shown.tournaments if each.name}
    for listing in (tournaments_of(viewer.id), ALL) if viewer.id and admin else ():
        wanted = Wanted(game=s.game, public=listing == ALL)
        for each in tournaments.page(listing, viewer, wanted, OFFERED, None).tournaments:
            if each.id not in counted and is_of_its_game(s, each):
                offered[each.id] = each.name
    tally = tallies.of(season, s, viewer.language)
    context: Json = {"season": shown, "standings": tally.standings}
    if admin:
        titles = {each.id: each.name for each in tally.counting}
        forms = current_app.jinja_env.get_template("seasons/people.html").render
        context["people_forms"] = Markup(run_in_thread(lambda: forms(context, titles=titles)))  # noqa: S704 - the template has escaped it
    context |= {"table": _table(tally, shown, viewer), "admin": admin, "offered": offered}
    return render_template("seasons/season.html", **context)


@pages.get("/<season>/audit", access=of_a_season, crowded=True)
def season_audit_page(seasons: SeasonQueries, viewer: Viewer, season: str, s: Season) -> str:
    part, back = part_of(range(s.version, 0, -1), "part", AUDIT_PAGE), f"/seasons/{season}"
    lines = seasons.audit(season, s, viewer, part.items[-1] - 1, len(part.items))
    return render_template(
        "tournaments/audit.html", name=s.terms.name, back=back, lines=lines, part=part
    )


def _table(tally: Tally, shown: SeasonView, viewer: Viewer) -> Markup:
    """Draw the standings once for all readers, and then mark this reader's row."""
    part = part_of(tally.standings, "part", ROWS_AT_ONCE)
    context = {"season": shown, "counting": tally.counting, "part": part}
    html = drawn_once("seasons/standings.html", tally.key, lambda: context)
    mark = f'<tr data-player="{viewer.id}"'
    return Markup(html.replace(mark, f'{mark} class="mine"'))  # noqa: S704 - the template has escaped it
