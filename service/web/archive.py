"""The archive of finished games."""

from flask import render_template
from marshmallow import pre_load

from domain.events import Json
from domain.schemas import text
from service.features.accounts.queries import PlayerQueries
from service.features.lobby.queries import LobbyQueries, Search
from service.features.replay.api import MODES, ArchiveQuerySchema
from service.http.routes import Routes, anyone
from service.http.viewer import Viewer

pages = Routes(prefix="")


class SearchFormSchema(ArchiveQuerySchema):
    name = text(200, load_default=None)

    @pre_load
    def _filled_in(self, data: Json, **_: object) -> Json:
        return {key: value.strip() for key, value in data.items() if value.strip()}


@pages.get("/archive", access=anyone, query=SearchFormSchema)
def archive_page(lobby: LobbyQueries, players: PlayerQueries, viewer: Viewer, query: Json) -> str:
    if named := query["name"] and players.find(query["name"]):
        query["player"] = named.id
    search, nobody = Search(*(query[name] for name in Search._fields)), query["name"] and not named
    return render_template(
        "replay/archive.html",
        found=None if nobody else lobby.archive(viewer, search, query["limit"], query["cursor"]),
        name=query["name"] or players.names([search.player]).get(query["player"], ""),
        modes=MODES,
    )
