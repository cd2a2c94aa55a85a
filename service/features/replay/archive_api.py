"""These routes search the archive, and download what matches."""

from collections.abc import Iterator
from datetime import date
from typing import Annotated
from urllib.parse import urlencode

import msgspec
from flask import Response, request

from domain.catalogue import GAMES
from domain.messages import invalid, msg
from domain.schemas import Between, OneOf
from projections.views import about
from service.features.games.log import GameLog
from service.features.games.queries import GameQueries
from service.features.lobby.queries import GamePageView, LobbyQueries, Search
from service.features.tournaments.access import may_see
from service.features.tournaments.queries import TournamentQueries
from service.http import scopes
from service.http.limits import MINUTE, Rate
from service.http.requests import GameName, PageQuery
from service.http.routes import Routes, anyone
from service.http.viewer import Viewer

REPLAY = "replay", "Replays and the archive", scopes.PLAY
routes = Routes(*REPLAY)
MODES = {name: mode.title for game in GAMES.values() for name, mode in game.modes.items()}
LINES = "application/x-ndjson"
MOST_RECORDS = 500
DOWNLOADS = Rate("archive-records", MINUTE, player=6, address=12)


class ArchiveQuery(PageQuery):
    player: Annotated[str | None, about("A player's id.")] = None
    winner: Annotated[str | None, about("The id of a player who won, alone or with others.")] = None
    game: GameName | None = None
    mode: Annotated[str | None, OneOf(MODES)] = None
    board: Annotated[str | None, about("A board's id, for all its revisions.")] = None
    people_only: Annotated[bool, about("Leave out games in which a bot had a seat.")] = False
    tournament: Annotated[str | None, about("A tournament's id.")] = None
    first_day: Annotated[date | None, {"data_key": "from"}, about("The first day, in UTC.")] = None
    last_day: Annotated[date | None, {"data_key": "to"}, about("The last day, in UTC.")] = None

    def __post_init__(self) -> None:
        if (self.first_day or date.min) > (self.last_day or date.max):
            raise invalid("to", msg("The last day comes before the first."))

    @property
    def search(self) -> Search:
        return Search(**{name: getattr(self, name) for name in Search._fields})


class RecordsQuery(ArchiveQuery):
    limit: Annotated[int, Between(1, MOST_RECORDS)] = MOST_RECORDS


@routes.get("/archive", access=anyone)
def search_archive(
    lobby: LobbyQueries, tournaments: TournamentQueries, viewer: Viewer, query: ArchiveQuery
) -> GamePageView:
    """Search finished public games, the latest to finish first."""
    among = tournaments.games_of(query.tournament) if query.tournament else None
    return lobby.archive(viewer, query.search, query.limit, query.cursor, among)


@routes.get("/archive/records", access=anyone, limits=(DOWNLOADS,), answers={200: LINES})
def download_records(
    lobby: LobbyQueries,
    tournaments: TournamentQueries,
    games: GameQueries,
    log: GameLog,
    query: RecordsQuery,
) -> Response:
    """Stream the records of the matching games, one a line, and 500 at most.

    If more may match, the `Link` header has the address of the `next` ones.
    """
    among = tournaments.games_of(query.tournament) if query.tournament else None
    found, cursor = lobby.search(query.search, query.limit, query.cursor, among)

    def lines() -> Iterator[bytes]:
        for game in found:
            if query.search.finds(games.overviews([game])[game]):  # It may have been hidden since.
                yield msgspec.json.encode(log.record(game)) + b"\n"

    headers = {"Content-Disposition": 'attachment; filename="velodrome-archive.jsonl"'}
    if cursor:
        rest = urlencode(request.args.to_dict() | {"cursor": cursor})
        headers["Link"] = f'<{request.path}?{rest}>; rel="next"'
    return Response(lines(), mimetype=LINES, headers=headers)


@routes.get(
    "/tournaments/<tournament>/records",
    access=may_see,
    scopes=scopes.ORGANISE.to_read,
    limits=(DOWNLOADS,),
    answers={200: LINES},
)
def download_tournament_records(
    tournaments: TournamentQueries, games: GameQueries, log: GameLog, tournament: str
) -> Response:
    """Stream the records of a tournament's finished games, one a line, by round and table."""
    played = tournaments.games_of(tournament)

    def lines() -> Iterator[bytes]:
        for game in played:
            found = games.overviews([game]).get(game)
            if found and found.status == "finished" and not found.hidden:
                yield msgspec.json.encode(log.record(game)) + b"\n"

    headers = {"Content-Disposition": f'attachment; filename="games-{tournament}.jsonl"'}
    return Response(lines(), mimetype=LINES, headers=headers)
