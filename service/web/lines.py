"""A line is tried on a page like a game's. A study is the same page, with its author's notes."""

from flask import render_template

from domain.events import Json
from domain.table.audience import may_see
from domain.table.variation import Played, Variation
from projections.news import highlights, last_turn
from service.features.coaching.lines import Lines, last_lines, open_overview
from service.features.coaching.lines_api import LINES, VariationRequest
from service.features.games.access import Seen, may_watch
from service.features.games.log import GameLog
from service.features.games.presenter import GamePresenter
from service.features.games.queries import GameQueries
from service.features.replay.queries import ReplayQueries
from service.features.studies.api import may_read_study
from service.features.studies.queries import StudyQueries, StudyView
from service.features.studies.requests import LONGEST_NAME, LONGEST_TEXT
from service.http.requests import InviteQuery, Version
from service.http.routes import Routes, anyone
from service.http.viewer import Origin, Viewer

pages = Routes(prefix="")


class StartQuery(InviteQuery):
    version: Version | None = None


@pages.get("/games/<game>/lines", access=may_watch, limits=(LINES,))
def lines_page(
    lines: Lines,
    replay: ReplayQueries,
    log: GameLog,
    show: GamePresenter,
    query: StartQuery,
    seen: Seen,
) -> str:
    return render_template("lines/lines.html", **_page(lines, replay, log, show, query, seen))


@pages.post("/games/<game>/lines/table", access=may_watch, limits=(LINES,))
def table_of_line(
    lines: Lines, log: GameLog, show: GamePresenter, body: VariationRequest, seen: Seen
) -> str:
    """Draw the table after a line, which is too long for an address."""
    played = lines.play(seen.game, body.variation)
    return render_template("lines/table.html", **_table(lines, log, show, played, seen))


@pages.get("/studies", access=anyone)
def studies_page(studies: StudyQueries, games: GameQueries, viewer: Viewer) -> str:
    mine = studies.of(viewer.id) if viewer.id else []
    played = games.overviews([each.game for each in mine])
    kept = {key for key, each in played.items() if may_see(each, viewer.id)}
    return render_template("lines/studies.html", studies=mine, played=played, kept=kept)


@pages.get("/studies/<study>", access=may_read_study, limits=(LINES,))
def study_page(
    lines: Lines,
    replay: ReplayQueries,
    games: GameQueries,
    log: GameLog,
    show: GamePresenter,
    viewer: Viewer,
    origin: Origin,
    query: StartQuery,
    found: StudyView,
) -> str:
    seen = Seen(found.game, games.visible(found.game, viewer.id, query.invite), viewer)
    page = _page(lines, replay, log, show, query, seen, found)
    return render_template("lines/lines.html", **page, link=f"{origin}/studies/{found.id}")


def _page(
    lines: Lines,
    replay: ReplayQueries,
    log: GameLog,
    show: GamePresenter,
    query: StartQuery,
    seen: Seen,
    study: StudyView | None = None,
) -> Json:
    lines.require_open(seen.game)
    timeline = replay.timeline(seen.game)
    notes = [*study.comments, *study.variations] if study else []
    first_note = min((note.version for note in notes), default=0)
    version = max([query.version or first_note, *timeline.turns[:1]])
    played = lines.play(seen.game, Variation(version))
    return _table(lines, log, show, played, seen) | {
        "id": seen.game,
        "invite": query.invite,
        "turns": timeline.turns,
        "moves": timeline.moves,
        "study": study,
        "private": seen.overview.visibility == "private",
        "may_study": may_see(seen.overview, seen.viewer.id),
        "LONGEST_NAME": LONGEST_NAME,
        "LONGEST_TEXT": LONGEST_TEXT,
    }


def _table(lines: Lines, log: GameLog, show: GamePresenter, played: Played, seen: Seen) -> Json:
    game, overview, viewer = seen
    shown, told = open_overview(played.table), last_lines(played)
    if not played.steps:
        told = last_turn([n for n in log.history(game, overview) if n.version <= shown.version])
    return {
        "line": lines.line(played, viewer, advice=False),
        "game": shown,
        "rules": shown.rules,
        "terrain": shown.terrain,
        "position": shown.position,
        "picture": show.picture(shown, viewer),
        "names": show.seat_names(shown, viewer),
        "told": [turn.text for turn in show.turns(overview, told, viewer) if not turn.consequence],
        "highlights": highlights(told, shown.rules),
        "mine": [],
        "seat": shown.sight.seat,
        "planning": False,
    }
