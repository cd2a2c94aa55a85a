from typing import Annotated

from flask import Response
from msgspec import UNSET

from domain.events import plain
from domain.schemas import Between, Length
from domain.season import commands as c
from domain.season.decider import MOST_TOURNAMENTS, require_admin
from domain.season.events import SeasonTerms
from domain.season.state import Season
from projections.views import about
from service.features.seasons import views
from service.features.seasons.commands import SeasonCommands
from service.features.seasons.queries import AUDIT_PAGE, SeasonQueries, is_of_its_game
from service.features.seasons.store import Seasons
from service.features.seasons.tallies import Tallies
from service.features.tournaments import sheets
from service.features.tournaments.queries import TournamentQueries
from service.features.tournaments.registration import Registration
from service.features.tournaments.requests import GameTitle, Points, SomebodyRequest, Title
from service.http import scopes
from service.http.limits import DAY, MINUTE, Rate, RateLimiter
from service.http.requests import EventGame, Maybe, Name, PageQuery, Query, Request, Version
from service.http.routes import Routes, anyone, signed_in
from service.http.viewer import Me, Player, Viewer
from service.runtime.threads import run_in_thread

routes = Routes("seasons", "Tournaments, added up by final rank", scopes.ORGANISE)
ONE = "/seasons/<season>"
SEASONS_A_DAY = Rate("seasons", DAY, player=20, shared=True)
CHANGES = (Rate("season-changes", MINUTE, player=120),)
MOST_RANKS = 200


ByRank = Annotated[tuple[Points, ...], Length(1, MOST_RANKS), about("Points by final rank.")]
BestOf = Annotated[int | None, Between(1, MOST_TOURNAMENTS)]


class SeasonChangeRequest(Request):
    name: Maybe[Title] = UNSET
    points: Maybe[ByRank] = UNSET
    best_of: Maybe[BestOf] = UNSET
    game_name: Maybe[GameTitle] = UNSET


class NewSeasonRequest(Request):
    name: Title
    game: EventGame
    game_name: GameTitle = None
    points: ByRank
    best_of: BestOf = None


class EntriesRequest(Request):
    entries: Annotated[tuple[str, ...], Length(1, MOST_TOURNAMENTS)]


class MergeRequest(EntriesRequest):
    name: Annotated[Name | None, about("What to call them: one result's `name`.")] = None


class SeasonAuditQuery(Query):
    limit: Annotated[int, Between(1, AUDIT_PAGE)] = AUDIT_PAGE
    cursor: Annotated[Version, about("The last page's `next`.")] = 0


def of_a_season(seasons: SeasonQueries, viewer: Viewer, season: str) -> Season:
    """Anyone. A hidden season is for its admins and the moderators."""
    return seasons.visible(season, viewer)


def season_admin(seasons: SeasonQueries, me: Player, viewer: Viewer, season: str) -> Season:
    """An admin of the season."""
    require_admin(s := seasons.visible(season, viewer), me.id)
    return s


def either_admin(me: Player) -> None:
    """An admin of the season or, if the tournament is private, an admin of the tournament."""


@routes.post("/seasons", access=signed_in, status=201)
def create_season(
    commands: SeasonCommands,
    seasons: SeasonQueries,
    limiter: RateLimiter,
    me: Me,
    body: NewSeasonRequest,
) -> views.SeasonView:
    """Set up a season. Its creator is its admin."""
    season, terms = me.new_id(), SeasonTerms(body.name, body.points, body.best_of, body.game_name)
    with limiter.creating(Seasons.stream(season), SEASONS_A_DAY, me.id):
        return seasons.show(season, commands.handle(season, c.Create(body.game, terms), me), me)


@routes.get("/seasons", access=anyone)
def list_seasons(seasons: SeasonQueries, query: PageQuery) -> views.SeasonPageView:
    """List the seasons, newest first."""
    return seasons.page(query.limit, query.cursor)


@routes.get(ONE, access=of_a_season)
def show_season(seasons: SeasonQueries, viewer: Viewer, season: str, s: Season) -> views.SeasonView:
    """Show a season's terms and its tournaments."""
    return seasons.show(season, s, viewer)


@routes.patch(ONE, access=season_admin, limits=CHANGES)
def change_season(
    commands: SeasonCommands, seasons: SeasonQueries, me: Me, season: str, body: SeasonChangeRequest
) -> views.SeasonView:
    """Change the terms that are given."""
    return seasons.show(season, commands.handle(season, c.ChangeTerms(plain(body)), me), me)


@routes.delete(ONE, access=season_admin)
def delete_season(commands: SeasonCommands, me: Me, season: str) -> None:
    """Delete the season. Its tournaments stay."""
    commands.handle(season, c.Delete(), me)


@routes.put(f"{ONE}/tournaments/<tournament>", access=season_admin, limits=CHANGES)
def count_tournament(
    commands: SeasonCommands,
    seasons: SeasonQueries,
    cups: TournamentQueries,
    me: Me,
    season: str,
    s: Season,
    tournament: str,
) -> views.SeasonView:
    """Count a tournament once it has finished. If it is private, I must be its admin too."""
    t = cups.visible(tournament, me.id, None)
    private = t.visibility == "private" or t.hidden
    count = c.Count(tournament, is_of_its_game(s, t), private, me.id in t.admins)
    return seasons.show(season, commands.handle(season, count, me), me)


@routes.delete(f"{ONE}/tournaments/<tournament>", access=either_admin, limits=CHANGES)
def uncount_tournament(
    commands: SeasonCommands, cups: TournamentQueries, me: Me, season: str, tournament: str
) -> None:
    """Stop counting a tournament."""
    t = cups.overviews([tournament]).get(tournament)
    its_private_admin = bool(t and t.visibility == "private" and me.id in t.admins)
    commands.handle(season, c.Uncount(tournament, its_private_admin), me)


@routes.post(f"{ONE}/admins", access=season_admin, limits=CHANGES)
def add_season_admin(
    commands: SeasonCommands, registration: Registration, me: Me, season: str, body: SomebodyRequest
) -> None:
    """Make a player a co-admin."""
    commands.handle(season, c.AddAdmin(registration.player_meant(body.player, body.name)), me)


@routes.delete(f"{ONE}/admins/<admin>", access=season_admin, limits=CHANGES)
def remove_season_admin(commands: SeasonCommands, me: Me, season: str, admin: str) -> None:
    """Remove an admin, unless they are the last."""
    commands.handle(season, c.RemoveAdmin(admin), me)


@routes.post(f"{ONE}/merges", access=season_admin, limits=CHANGES)
def merge_people(
    commands: SeasonCommands, tallies: Tallies, me: Me, season: str, s: Season, body: MergeRequest
) -> None:
    """Say that the people who have these results are one person, and what to call them."""
    tally = tallies.of(season, s, me.language)
    bearers = tally.entries_called(body.name) if body.name else None
    commands.handle(season, c.Merge(body.entries, tally.results, bearers), me)


@routes.post(f"{ONE}/splits", access=season_admin, limits=CHANGES)
def split_person(
    commands: SeasonCommands, tallies: Tallies, me: Me, season: str, s: Season, body: EntriesRequest
) -> None:
    """Say that these results, and no others, are one person's."""
    commands.handle(season, c.Split(body.entries, tallies.of(season, s, me.language).results), me)


@routes.get(f"{ONE}/standings", access=of_a_season, crowded=True)
def show_season_standings(
    tallies: Tallies, viewer: Viewer, season: str, s: Season
) -> views.SeasonStandingsView:
    """Show the standings, added up from the finished tournaments as they are now."""
    return views.SeasonStandingsView(tallies.of(season, s, viewer.language).standings)


@routes.get(f"{ONE}/standings.csv", access=of_a_season, answers={200: "text/csv"}, crowded=True)
def export_season(tallies: Tallies, viewer: Viewer, season: str, s: Season) -> Response:
    """Download the standings as CSV, with a column for each tournament and one for `discarded`."""
    tally = tallies.of(season, s, viewer.language)
    return sheets.download(f"season-{season}", run_in_thread(lambda: tally.sheet))


@routes.get(f"{ONE}/audit", access=of_a_season, crowded=True)
def show_season_audit(
    seasons: SeasonQueries, viewer: Viewer, season: str, s: Season, query: SeasonAuditQuery
) -> views.SeasonAuditView:
    """List who changed what, and when, oldest first."""
    lines = seasons.audit(season, s, viewer, query.cursor, query.limit)
    end = query.cursor + len(lines)
    return views.SeasonAuditView(lines, end if end < s.version else None)
