"""A game's replay, and the archive."""

from collections.abc import Iterable, Mapping

from flask import Blueprint, redirect, render_template, request, url_for
from marshmallow import validate
from webargs.fields import DelimitedList
from werkzeug import Response

from domain.catalogue import GAMES
from domain.events import Json
from domain.schemas import text
from projections import pictures
from projections.board import board_view
from projections.chart import draw_chart
from projections.history import highlights
from projections.names import seat_names
from service.aside import aside
from service.http.context import language, public_url, velodrome, viewer_id
from service.http.queries import (
    MODES,
    ArchiveQuerySchema,
    InviteSchema,
    VersionQuerySchema,
    number,
    query_as,
)
from service.showing.games import names_at, shown_game, told
from service.showing.lobby import shown_archive

pages = Blueprint("replay_pages", __name__)

MOST_FRAMES = 24


class FramesQuerySchema(InviteSchema):
    versions = DelimitedList(number(1), required=True, validate=validate.Length(1, MOST_FRAMES))


class SearchFormSchema(ArchiveQuerySchema):
    name = text(200, load_default=None)


@pages.get("/games/<game>/replay")
def replay(game: str) -> str | Response:
    query = query_as(VersionQuerySchema)
    board, history = velodrome().reading.board_and_history(game, viewer_id(), query["invite"])
    line = velodrome().reading.timeline(game)
    if not line.turns:
        return redirect(url_for("game.page", game=game, invite=query["invite"]))
    shown, players = shown_game(game, board), names_at([board])
    names, rules = seat_names(board, players, language()), line.table.rules
    version = max(line.turns[0], query["version"] or 0)
    invite = shown.get("invite") or query["invite"]
    [frame] = _frames(game, board, history, players, [version])
    return render_template(
        "replay/replay.html",
        game=shown,
        rules=rules,
        terrain=board["terrain"],
        names=names,
        invite=invite,
        history=told(board, history, players),
        turns=line.turns,
        last=line.table.version,
        frame=frame,
        chart=draw_chart(line.chart, rules.score_title, names, version, language()),
        link=public_url() + url_for(".replay", game=game, version=version, invite=invite),
    )


@pages.get("/games/<game>/replay/frames")
def frames(game: str) -> Json:
    query = query_as(FramesQuerySchema)
    board, history = velodrome().reading.board_and_history(game, viewer_id(), query["invite"])
    return {"frames": _frames(game, board, history, names_at([board]), query["versions"])}


@pages.get("/archive")
def archive() -> str:
    filled_in = {key: value.strip() for key, value in request.args.items() if value.strip()}
    query = query_as(SearchFormSchema, filled_in)
    named = query["name"] and velodrome().players.find(query["name"])
    if named:
        query["player"] = named.id
    player = query["player"]
    return render_template(
        "replay/archive.html",
        found=None if query["name"] and not named else shown_archive(query),
        name=query["name"] or velodrome().players.names([player]).get(player, ""),
        modes=MODES,
    )


def _frames(
    game: str, board: Json, history: list[Json], players: Mapping[str, str], versions: Iterable[int]
) -> list[Json]:
    """All that changes on the page from one version to another."""
    tables, tongue = velodrome().reading.tables(game, versions), language()
    moments: list[Json] = [board_view(table) | {"clock": None} for table in tables]
    kind, terrain = board["game"], board["terrain"]
    drawn = aside(lambda: [pictures.draw(kind, terrain, m["position"], tongue) for m in moments])
    same = {"rules": GAMES[kind], "terrain": terrain, "names": seat_names(board, players, tongue)}

    def frame(moment: Json, picture: str) -> Json:
        so_far = [line for line in history if line["version"] <= moment["version"]]
        then = same | {
            "game": moment,
            "position": moment["position"],
            "history": told(board, so_far[-1:], players),
            "highlights": told(board, highlights(so_far, GAMES[kind].highlights), players),
            "mine": [],
        }
        return {
            "version": moment["version"],
            "position": moment["position"],
            "stage": str(picture),
            "moment": render_template("replay/moment.html", **then),
            "panel": render_template(f"games/{kind}/panel.html", **then),
        }

    return list(map(frame, moments, drawn))
