"""The lobby, and players' profiles."""

from urllib.parse import urlencode

from flask import Blueprint, render_template, request

from domain.catalogue import GAMES
from domain.schemas import one_of
from service.http.context import velodrome, viewer_id
from service.http.queries import Cursor, PageQuerySchema, query_as
from service.play.chat import LONGEST_MESSAGE
from service.showing.lobby import shown_page, shown_profile

pages = Blueprint("lobby_pages", __name__)
pages.add_app_template_global(lambda: LONGEST_MESSAGE, "longest_message")


class BothListsSchema(PageQuerySchema):
    game = one_of(GAMES, load_default=None)
    open = Cursor(load_default=None)
    active = Cursor(load_default=None)


@pages.get("/lobby")
def lobby() -> str:
    query = query_as(BothListsSchema)
    lists = {
        status: shown_page(
            velodrome().reading.lobby(status, query["game"], query["limit"], query[status])
        )
        for status in ("open", "active")
    }
    return render_template("lobby/lobby.html", chosen=query["game"], **lists)


@pages.get("/players/<player>")
def profile(player: str) -> str:
    query, me = query_as(PageQuerySchema), viewer_id()
    return render_template(
        "lobby/profile.html",
        profile=shown_profile(player),
        finished=shown_page(
            velodrome().reading.finished_by(player, me, query["limit"], query["cursor"])
        ),
        muted=player in velodrome().chat.muted_by(me),
    )


@pages.app_template_global()
def here_with(name: str, value: str | None) -> str:
    """This page's address, with one value of its query changed or dropped."""
    query = request.args.to_dict() | {name: value}
    return f"{request.path}?{urlencode({k: v for k, v in query.items() if v})}".rstrip("?")
