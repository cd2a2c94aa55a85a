"""These pages show the lobby and players' profiles."""

from flask import render_template

from service.features.accounts.api import of_a_player
from service.features.accounts.queries import ProfileView
from service.features.accounts.store import Blocks
from service.features.chat.store import ChatStore
from service.features.lobby.queries import LobbyQueries
from service.features.lobby.records import PlayerRecords
from service.features.ratings.queries import RatingQueries
from service.http.requests import GameName, NextPage, PageQuery
from service.http.routes import Routes, anyone
from service.http.viewer import Viewer

pages = Routes(prefix="")
CHARTED = 100  # The chart shows this many of a player's latest rated results.


class BothListsQuery(PageQuery):
    game: GameName | None = None
    open: NextPage = None
    active: NextPage = None


@pages.get("/lobby", access=anyone)
def lobby_page(lobby: LobbyQueries, viewer: Viewer, query: BothListsQuery) -> str:
    lists = {
        status: lobby.lobby(viewer, status, query.game, query.limit, cursor)
        for status, cursor in (("open", query.open), ("active", query.active))
    }
    return render_template("lobby/lobby.html", chosen=query.game, **lists)


@pages.get("/players/<player>", access=of_a_player)
def profile_page(
    lobby: LobbyQueries,
    chat: ChatStore,
    ratings: RatingQueries,
    records: PlayerRecords,
    blocks: Blocks,
    viewer: Viewer,
    profile: ProfileView,
    query: PageQuery,
) -> str:
    return render_template(
        "lobby/profile.html",
        profile=profile,
        finished=lobby.finished_by(viewer, profile.id, query.limit, query.cursor),
        muted=profile.id in chat.muted_by(viewer.id),
        blocked=viewer.id and blocks.has(viewer.id, profile.id),
        results=records.results(profile.id, viewer.id),
        ratings=ratings.of_player(profile.id, viewer, 0, CHARTED),
    )
