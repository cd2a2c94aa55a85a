"""The lobby, and players' profiles."""

from flask import render_template

from domain.catalogue import GAMES
from domain.events import Json
from domain.schemas import one_of
from service.features.accounts.api import of_a_player
from service.features.accounts.blocks import Blocks
from service.features.accounts.queries import ProfileView
from service.features.chat.queries import ChatQueries
from service.features.lobby.queries import LobbyQueries
from service.features.lobby.records import PlayerRecords
from service.features.ratings.queries import RatingQueries
from service.http.routes import Routes, anyone
from service.http.schemas import CursorField, PageQuerySchema
from service.http.viewer import Viewer

pages = Routes(prefix="")
CHARTED = 100  # of a player's latest rated results


class BothListsSchema(PageQuerySchema):
    game = one_of(GAMES, load_default=None)
    open = CursorField(load_default=None)
    active = CursorField(load_default=None)


@pages.get("/lobby", access=anyone, query=BothListsSchema)
def lobby_page(lobby: LobbyQueries, viewer: Viewer, query: Json) -> str:
    lists = {
        status: lobby.lobby(viewer, status, query["game"], query["limit"], query[status])
        for status in ("open", "active")
    }
    return render_template("lobby/lobby.html", chosen=query["game"], **lists)


@pages.get("/players/<player>", access=of_a_player, query=PageQuerySchema)
def profile_page(
    lobby: LobbyQueries,
    chat: ChatQueries,
    ratings: RatingQueries,
    records: PlayerRecords,
    blocks: Blocks,
    viewer: Viewer,
    profile: ProfileView,
    query: Json,
) -> str:
    return render_template(
        "lobby/profile.html",
        profile=profile,
        finished=lobby.finished_by(viewer, profile.id, **query),
        muted=profile.id in chat.muted_by(viewer.id),
        blocked=viewer.id and blocks.has(viewer.id, profile.id),
        results=records.results(profile.id, viewer.id),
        ratings=ratings.of_player(profile.id, viewer, 0, CHARTED),
    )
