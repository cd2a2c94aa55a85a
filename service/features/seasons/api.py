"""Routes for seasons."""

from functools import partial

from flask import Response
from marshmallow import Schema, post_load

from domain.catalogue import GAMES
from domain.events import Json
from domain.schemas import many, one_of, text, whole
from domain.season import rules
from domain.season.events import SeasonCreated, SeasonDeleted, SeasonTerms
from domain.season.state import Season
from service.features.accounts import names
from service.features.seasons.commands import SeasonCommands, require_admin
from service.features.seasons.queries import AUDIT_PAGE, SeasonQueries
from service.features.seasons.store import season_stream
from service.features.seasons.tallies import Tallies
from service.features.seasons.views import (
    SeasonAuditView,
    SeasonPageView,
    SeasonStandingsView,
    SeasonView,
)
from service.features.tournaments import sheets
from service.features.tournaments.registration import Registration
from service.features.tournaments.schemas import Points, SomebodySchema
from service.http import scopes
from service.http.limits import DAY, MINUTE, Rate, RateLimiter
from service.http.routes import Routes, anyone, signed_in
from service.http.schemas import PageQuerySchema, number
from service.http.viewer import Me, Player, Viewer
from service.runtime.threads import run_in_thread

routes = Routes("seasons", "Tournaments, added up by final rank", scopes.ORGANISE)
ONE = "/seasons/<season>"
SEASONS_A_DAY = Rate("seasons", DAY, player=20, shared=True)
CHANGES = (Rate("season-changes", MINUTE, player=120),)
MOST_RANKS = 200


class SeasonChangeSchema(Schema):
    name = text(100)
    points = many(Points(), MOST_RANKS, 1)
    best_of = whole(1, rules.MOST_TOURNAMENTS, allow_none=True)

    @post_load
    def _tidy(self, data: Json, **_: object) -> Json:
        return data | ({"name": names.tidy(data["name"], longest=100)} if "name" in data else {})


class NewSeasonSchema(SeasonChangeSchema):
    name = text(100, required=True)
    game = one_of(GAMES, required=True)
    points = many(
        Points(), MOST_RANKS, 1, required=True, metadata={"description": "By final rank."}
    )


class EntriesSchema(Schema):
    entries = many(text(), rules.MOST_TOURNAMENTS, 1, required=True)


class MergeSchema(EntriesSchema):
    name = text(200, metadata={"description": "To show them by: the `name` of a result of theirs."})


class SeasonAuditQuerySchema(Schema):
    limit = number(1, AUDIT_PAGE, load_default=AUDIT_PAGE)
    cursor = number(load_default=0, metadata={"description": "The last page's `next`."})


def of_a_season(seasons: SeasonQueries, viewer: Viewer, season: str) -> Season:
    """Anyone. A hidden season is for its admins and the moderators."""
    return seasons.visible(season, viewer)


def season_admin(seasons: SeasonQueries, me: Player, viewer: Viewer, season: str) -> Season:
    """An admin of the season."""
    require_admin(s := seasons.visible(season, viewer), me.id)
    return s


def either_admin(me: Player) -> None:
    """An admin of the season or, if the tournament is private, of that."""


@routes.post("/seasons", access=signed_in, body=NewSeasonSchema, idempotent=True, status=201)
def create_season(
    commands: SeasonCommands, seasons: SeasonQueries, limiter: RateLimiter, me: Me, body: Json
) -> SeasonView:
    """Set up a season. Its creator is its admin."""
    terms = SeasonTerms(body["name"], tuple(body["points"]), body.get("best_of"))
    with limiter.creating(season_stream(me.new_id()), SEASONS_A_DAY, me.id):
        return seasons.show(*commands.create(me, SeasonCreated(body["game"], terms, me.id)), me)


@routes.get("/seasons", access=anyone, query=PageQuerySchema)
def list_seasons(seasons: SeasonQueries, query: Json) -> SeasonPageView:
    """Seasons, newest first."""
    return seasons.page(**query)


@routes.get(ONE, access=of_a_season)
def show_season(seasons: SeasonQueries, viewer: Viewer, season: str, s: Season) -> SeasonView:
    """The season's terms, and its tournaments."""
    return seasons.show(season, s, viewer)


@routes.patch(ONE, access=season_admin, limits=CHANGES, body=SeasonChangeSchema)
def change_season(
    commands: SeasonCommands, seasons: SeasonQueries, me: Me, season: str, body: Json
) -> SeasonView:
    """Replace the terms given."""
    rule = partial(rules.change, changes=body)
    return seasons.show(season, commands.as_admin(season, me, "change", rule), me)


@routes.delete(ONE, access=season_admin)
def delete_season(commands: SeasonCommands, me: Me, season: str) -> None:
    """Delete the season. Its tournaments stay."""
    commands.as_admin(season, me, "delete", lambda _: [SeasonDeleted()])


@routes.put(f"{ONE}/tournaments/<tournament>", access=season_admin, limits=CHANGES)
def count_tournament(
    commands: SeasonCommands, seasons: SeasonQueries, me: Me, season: str, tournament: str
) -> SeasonView:
    """Count a tournament, once it has finished. A private one takes an admin of it too."""
    return seasons.show(season, commands.count(season, me, tournament), me)


@routes.delete(f"{ONE}/tournaments/<tournament>", access=either_admin, limits=CHANGES)
def uncount_tournament(commands: SeasonCommands, me: Me, season: str, tournament: str) -> None:
    """Stop counting a tournament."""
    commands.uncount(season, me, tournament)


@routes.post(f"{ONE}/admins", access=season_admin, limits=CHANGES, body=SomebodySchema)
def add_season_admin(
    commands: SeasonCommands, registration: Registration, me: Me, season: str, body: Json
) -> None:
    """Make a player a co-admin."""
    rule = partial(rules.add_admin, player=registration.player_meant(body))
    commands.as_admin(season, me, "add_admin", rule)


@routes.delete(f"{ONE}/admins/<admin>", access=season_admin, limits=CHANGES)
def remove_season_admin(commands: SeasonCommands, me: Me, season: str, admin: str) -> None:
    """Remove an admin, unless they are the last."""
    commands.as_admin(season, me, "remove_admin", partial(rules.remove_admin, player=admin))


@routes.post(f"{ONE}/merges", access=season_admin, limits=CHANGES, body=MergeSchema)
def merge_people(
    commands: SeasonCommands, tallies: Tallies, me: Me, season: str, s: Season, body: Json
) -> None:
    """Say that the people who have these results are one person, and what to call them."""
    tally = tallies.of(season, s, me.language)
    bearers = tally.entries_called(body["name"]) if "name" in body else None
    rule = partial(rules.merge, entries=body["entries"], results=tally.results, bearers=bearers)
    commands.as_admin(season, me, "merge", lambda s: run_in_thread(partial(rule, s)))


@routes.post(f"{ONE}/splits", access=season_admin, limits=CHANGES, body=EntriesSchema)
def split_person(
    commands: SeasonCommands, tallies: Tallies, me: Me, season: str, s: Season, body: Json
) -> None:
    """Say that these results, and no others, are one person's."""
    rule = partial(rules.split, results=tallies.of(season, s, me.language).results, **body)
    commands.as_admin(season, me, "split", lambda s: run_in_thread(partial(rule, s)))


@routes.get(f"{ONE}/standings", access=of_a_season, crowded=True)
def show_season_standings(
    tallies: Tallies, viewer: Viewer, season: str, s: Season
) -> SeasonStandingsView:
    """The standings, from the finished tournaments as they are now."""
    return SeasonStandingsView(tallies.of(season, s, viewer.language).standings)


@routes.get(f"{ONE}/standings.csv", access=of_a_season, answers={200: "text/csv"}, crowded=True)
def export_season(tallies: Tallies, viewer: Viewer, season: str, s: Season) -> Response:
    """The standings, with a column for each tournament. A last one names `discarded` results."""
    tally = tallies.of(season, s, viewer.language)
    return sheets.download(f"season-{season}", run_in_thread(lambda: tally.sheet))


@routes.get(f"{ONE}/audit", access=of_a_season, query=SeasonAuditQuerySchema, crowded=True)
def show_season_audit(
    seasons: SeasonQueries, viewer: Viewer, season: str, s: Season, query: Json
) -> SeasonAuditView:
    """Who changed what, and when, oldest first."""
    lines = seasons.audit(season, s, viewer, query["cursor"], query["limit"])
    end = query["cursor"] + len(lines)
    return SeasonAuditView(lines, end if end < s.version else None)
