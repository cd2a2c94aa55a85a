from dataclasses import replace
from functools import partial
from urllib.parse import urlencode

from flask import render_template, request, url_for

from domain.declarations import schema_of
from domain.messages import Refusal, invalid, msg
from domain.schemas import load
from service.features.accounts import names
from service.features.accounts.queries import PersonView, PlayerQueries
from service.features.boards.queries import BoardQueries
from service.features.lobby.queries import LobbyQueries
from service.features.replay.archive_api import MODES, MOST_RECORDS, ArchiveQuery, search_archive
from service.features.tournaments.queries import TournamentQueries
from service.http.requests import Name
from service.http.routes import Routes, anyone
from service.http.viewer import Viewer
from service.web.workshop import offered_boards

pages = Routes(prefix="")
FORM_FIELDS = ("name", "game", "mode", "board", "from", "to")


class SearchFormQuery(ArchiveQuery):
    name: Name | None = None
    won: bool = False  # The player who is named is to be the winner.


@pages.get("/archive", access=anyone)
def archive_page(
    lobby: LobbyQueries,
    boards: BoardQueries,
    players: PlayerQueries,
    tournaments: TournamentQueries,
    viewer: Viewer,
) -> tuple[str, int]:
    """Check the query here, so that a mistake is shown in the form and not as an error page."""
    typed = {key: value.strip() for key, value in request.args.items() if value.strip()}
    blank = {"typed": typed, "mistake": None, "found": None, "whose": "", "others": ()}
    page = partial(render_template, "replay/archive.html", modes=MODES, **blank)
    page = partial(page, boards=offered_boards(boards, viewer, None), most_records=MOST_RECORDS)
    try:
        query: SearchFormQuery = load(schema_of(SearchFormQuery, in_address=True), typed, "")
    except Refusal as refusal:
        if refusal.facts["field"] not in FORM_FIELDS:
            raise
        return page(mistake=refusal), 400
    others: list[PersonView] = []
    if name := query.name:
        if not (others := players.search(name)):
            return page(mistake=invalid("name", msg("No player is called {name}.", name=name))), 200
        if len(others) > 1 and names.plain(others[0].name) != names.plain(name):
            return page(others=others), 200
        query = replace(query, player=others.pop(0).id)
    query = replace(query, winner=query.player) if query.won else query
    found = search_archive(lobby, tournaments, viewer, query)
    whose = players.names([query.player]).get(query.player or "", "")
    ids = {key: id for key, id in (("player", query.player), ("winner", query.winner)) if id}
    wanted = {k: v for k, v in typed.items() if k not in ("name", "won", "cursor", "limit")} | ids
    records = f"{url_for('download_records')}?{urlencode(wanted)}"
    typed = {"name": whose} | typed
    return page(typed=typed, found=found, whose=whose, others=others, records=records), 200
