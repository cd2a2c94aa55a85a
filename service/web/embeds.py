"""Any site may frame these pages. They are drawn for nobody, so they show only what is public."""

from collections.abc import Callable, Hashable
from typing import Literal

import msgspec
from flask import Response

from domain.events import Json
from domain.messages import Refusal
from projections.pictures import draw_board
from service.features.accounts.queries import PlayerQueries
from service.features.games.presenter import GamePresenter
from service.features.games.queries import GameQueries
from service.features.seasons.queries import SeasonQueries
from service.features.seasons.tallies import Tallies
from service.features.tournaments.queries import TournamentQueries
from service.features.tournaments.snapshots import Snapshots
from service.http.headers import FRAMEABLE
from service.http.identity import language
from service.http.requests import Query
from service.http.routes import Routes, anyone
from service.http.viewer import Viewer
from service.web.crowd import drawn_once, for_anybody
from service.web.parts import part_of

pages = Routes(prefix="/embed")
Look = tuple[Hashable, Callable[[], Json]]  # This is a version, and the values that draw it.


class EmbedQuery(Query):
    theme: Literal["light", "dark"] | None = None
    show: Literal["standings", "rounds"] | None = None  # By default, a tournament shows both.


@pages.get("/tournaments/<tournament>", access=anyone, crowded=True)
def embedded_tournament(
    queries: TournamentQueries, snapshots: Snapshots, tournament: str, query: EmbedQuery
) -> Response:
    def look(nobody: Viewer) -> Look:
        snapshot = snapshots.of(tournament, queries.visible(tournament, None, None), nobody)
        shown = queries.tournament(tournament, snapshot.overview, nobody)
        return snapshot.key, lambda: for_anybody(snapshot, shown)

    return _framed("embed/tournament.html", look, query)


@pages.get("/seasons/<season>", access=anyone, crowded=True)
def embedded_season(
    seasons: SeasonQueries, tallies: Tallies, season: str, query: EmbedQuery
) -> Response:
    def look(nobody: Viewer) -> Look:
        s = seasons.visible(season, nobody)
        tally, shown = tallies.of(season, s, nobody.language), seasons.show(season, s, nobody)
        part = part_of(tally.standings, "part", 100)
        return tally.key, lambda: {"season": shown, "counting": tally.counting, "part": part}

    return _framed("embed/season.html", look, query)


@pages.get("/games/<game>", access=anyone, crowded=True)
def embedded_game(
    games: GameQueries, show: GamePresenter, players: PlayerQueries, game: str, query: EmbedQuery
) -> Response:
    def look(nobody: Viewer) -> Look:
        overview, revision = games.visible(game, None), players.names_revision()
        names = show.seat_names(overview, nobody)

        def values() -> Json:
            begun = overview.status in ("active", "finished")
            picture = draw_board(overview, names, nobody.language) if begun else None
            return {"id": game, "game": overview, "names": names, "picture": picture}

        # A moderator can blank a player's board, which changes no game's version.
        terrain = overview.terrain_digest or hash(msgspec.json.encode(overview.terrain))
        return (game, overview.version, terrain, nobody.language, revision), values

    return _framed("embed/game.html", look, query)


def _framed(template: str, look: Callable[[Viewer], Look], query: EmbedQuery) -> Response:
    """Draw a page once for all who ask. What isn't public is as if it didn't exist."""
    status = 200
    try:
        version, values = look(Viewer(None, language()))
    except Refusal:
        template, version, values, status = "embed/frame.html", language(), dict, 404
    html = drawn_once(template, version, lambda: values() | vars(query))
    return Response(html, status, FRAMEABLE)
