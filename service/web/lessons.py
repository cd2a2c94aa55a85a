"""A lesson's page is a game's page with a task, and with nothing stored behind it."""

from typing import Annotated

import msgspec
from flask import abort, redirect, render_template, url_for
from marshmallow import ValidationError
from werkzeug.wrappers import Response as Redirect

from domain.catalogue import GAMES
from domain.events import Json
from domain.messages import msg
from domain.table.practice import LEARNERS_SIGHT
from projections import history
from projections.news import highlights
from projections.overview import overview_of
from projections.pictures import draw_board
from service.features.games.requests import CommandList
from service.features.lessons import queries
from service.features.lessons.api import LESSONS
from service.http.requests import Query
from service.http.routes import Routes, anyone
from service.http.viewer import Viewer

pages = Routes(prefix="")


def _decoded(text: str) -> object:
    try:
        return msgspec.json.decode(text)
    except (ValueError, RecursionError):
        raise ValidationError("Not JSON.") from None


class AttemptQuery(Query):
    commands: Annotated[CommandList, {"pre_load": _decoded}]


@pages.get("/learn/<name>", access=anyone)
def first_lesson_page(name: str) -> Redirect:
    first, *_ = GAMES[name].lessons if name in GAMES and GAMES[name].lessons else abort(404)
    return redirect(url_for("lesson_page", name=name, lesson=first.id))


@pages.get("/learn/<name>/<lesson>", access=anyone, limits=(LESSONS,))
def lesson_page(viewer: Viewer, name: str, lesson: str) -> str:
    return render_template("lessons/lesson.html", **_setting(viewer, name, lesson))


@pages.get("/learn/<name>/<lesson>/outcome", access=anyone, limits=(LESSONS,))
def outcome_of_lesson(viewer: Viewer, name: str, lesson: str, query: AttemptQuery) -> str:
    tried = queries.try_lesson(name, lesson, query.commands)
    overview, setting = overview_of(tried.table, LEARNERS_SIGHT), _setting(viewer, name, lesson)
    lines = history.lines_of(tried.before, tried.entries, overview.sight)
    outcome = {
        "attempt": queries.attempt_view(tried, viewer),
        "game": overview,
        "position": overview.position,
        "picture": draw_board(overview, setting["names"], viewer.language),
        "highlights": highlights(lines, overview.rules),
        "seat": None,
    }
    return render_template("lessons/table.html", **setting | outcome)


def _setting(viewer: Viewer, name: str, lesson: str) -> Json:
    overview = overview_of(queries.find_lesson(name, lesson)[1], LEARNERS_SIGHT)
    you, rival = viewer.localize(msg("You")), viewer.localize(msg("Rival"))
    names = [you, *[rival] * (len(overview.seats) - 1)]
    return {
        "lesson": queries.lesson_view(name, lesson, viewer),
        "course": queries.list_of_lessons(name, viewer),
        "attempt": None,
        "game": overview,
        "rules": overview.rules,
        "terrain": overview.terrain,
        "position": overview.position,
        "picture": draw_board(overview, names, viewer.language),
        "names": names,
        "highlights": [],
        "mine": [0],
        "seat": 0,
        "planning": False,
    }
