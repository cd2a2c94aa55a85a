import json

from flask import Response

from domain.events import Json, plain
from domain.record.file import RecordSchema
from domain.table.compound import DeleteImport
from domain.table.decider import not_the_importer
from service.features.games.access import may_watch
from service.features.games.commands import GameCommands
from service.features.games.log import GameLog
from service.features.games.presenter import GamePresenter
from service.features.games.queries import GameQueries, stream_of
from service.features.games.quota import NEW_GAMES, GameQuota
from service.features.games.views import GameView
from service.features.records.commands import ForkRequest, RecordCommands
from service.features.studies.api import may_read_study
from service.features.studies.queries import StudyView
from service.http import scopes
from service.http.limits import DAY, MINUTE, UPLOADS, Rate, RateLimiter
from service.http.requests import InviteQuery
from service.http.routes import Routes, Upload, signed_in
from service.http.viewer import Me, Player, Viewer

routes = Routes("records", "A game as one file, and playing on from any point", scopes.PLAY)
A_RECORD = Upload(8 * 1024 * 1024, {"application/json": {"schema": RecordSchema}})
EXPORTS = (Rate("exports", MINUTE, player=300, address=600),)
IMPORTS_A_DAY = Rate("imports", DAY, player=500, shared=True)
FORKS_A_DAY = Rate("forks", DAY, player=200, shared=True)


def importer(games: GameQueries, me: Player, game: str) -> None:
    """The player who imported the game."""
    if games.visible(game, me.id).importer != me.id:
        raise not_the_importer()


@routes.get("/games/<game>/export", access=may_watch, limits=EXPORTS, answers={200: RecordSchema})
def export_game(log: GameLog, game: str) -> Response:
    """Download the game's record, as one file. A game with secrets must be over."""
    return _as_file(log.record(game), game)


@routes.get(
    "/studies/<study>/export", access=may_read_study, limits=EXPORTS, answers={200: RecordSchema}
)
def export_study(
    games: GameQueries, log: GameLog, viewer: Viewer, query: InviteQuery, found: StudyView
) -> Response:
    """Download the record of a study's game, with the study in it. An import brings both back."""
    games.visible(found.game, viewer.id, query.invite)
    return _as_file(log.record(found.game) | {"study": found.for_a_record()}, f"study-{found.id}")


@routes.post("/games/import", access=signed_in, limits=(UPLOADS,), upload=A_RECORD, status=201)
def import_game(
    records: RecordCommands, limiter: RateLimiter, show: GamePresenter, me: Me, file: bytes
) -> GameView:
    """Check a record by the rules, and keep it as a read-only game. A private one stays so.

    A study in the record becomes a private study of mine.
    """
    with limiter.creating(stream_of(me.new_id()), IMPORTS_A_DAY, me.id):
        return show.game(*records.import_game(me, file), me)


@routes.delete("/games/<game>", access=importer)
def delete_import(games: GameCommands, me: Me, game: str) -> None:
    """Delete a game that I imported."""
    games.handle(game, DeleteImport(), me)


@routes.post("/games/<game>/fork", access=signed_in, limits=(NEW_GAMES,), status=201)
def fork_game(
    records: RecordCommands,
    quota: GameQuota,
    limiter: RateLimiter,
    show: GamePresenter,
    me: Me,
    game: str,
    body: ForkRequest,
) -> GameView:
    """Start a hot-seat game from the last whole command at or before a version.

    A private game needs a seat in it, or its `invite`. While people are playing the game, or one
    that it copies, `bots` are refused as `still_playing`. A game with secrets must be over.
    """
    quota.require_room(me)
    with limiter.creating(stream_of(me.new_id()), FORKS_A_DAY, me.id):
        return show.game(*records.fork(game, me, body), me)


def _as_file(record: Json, name: str) -> Response:
    """Give each event a line, for people to read. It is all ASCII, which no editor can harm."""
    written = plain(record)
    events = ",\n".join(json.dumps(event) for event in written.pop("events"))
    file = f'{json.dumps(written)[:-1]}, "events": [\n{events}\n]}}\n'
    headers = {"Content-Disposition": f'attachment; filename="velodrome-{name}.json"'}
    return Response(file, mimetype="application/json", headers=headers)
