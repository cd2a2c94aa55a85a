"""Seasons: their list, and each one's standings with its admins' forms."""

from flask import render_template

from domain.events import Json
from domain.season.state import Season
from projections.tournament import ALL, tournaments_of
from service.features.seasons.api import of_a_season
from service.features.seasons.queries import SeasonQueries
from service.features.tournaments.queries import TournamentQueries, Wanted
from service.http.routes import Routes, anyone
from service.http.schemas import PageQuerySchema
from service.http.viewer import Viewer

pages = Routes(prefix="/seasons")
OFFERED = 100  # of an admin's own tournaments, and of everybody's


@pages.get("", access=anyone, query=PageQuerySchema)
def seasons_page(seasons: SeasonQueries, query: Json) -> str:
    return render_template("seasons/list.html", page=seasons.page(**query))


@pages.get("/<season>", access=of_a_season)
def season_page(
    seasons: SeasonQueries, tournaments: TournamentQueries, viewer: Viewer, season: str, s: Season
) -> str:
    shown, admin, offered = seasons.show(season, s, viewer), viewer.id in s.admins, {}
    counted = {each.id for each in shown.tournaments if each.name}
    for listing in (tournaments_of(viewer.id), ALL) if viewer.id and admin else ():
        wanted = Wanted(game=s.game, public=listing == ALL)
        for each in tournaments.page(listing, viewer, wanted, OFFERED, None).tournaments:
            if each.id not in counted:
                offered[each.id] = each.name
    return render_template(
        "seasons/season.html",
        season=shown,
        standings=seasons.standings(s, viewer),
        admin=admin,
        offered=offered,
        titles={each.id: each.name for each in shown.tournaments},
    )


@pages.get("/<season>/audit", access=of_a_season)
def season_audit_page(seasons: SeasonQueries, viewer: Viewer, season: str, s: Season) -> str:
    lines, back = seasons.audit(season, s, viewer), f"/seasons/{season}"
    return render_template("tournaments/audit.html", name=s.terms.name, back=back, lines=lines)
