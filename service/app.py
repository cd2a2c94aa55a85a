"""The Flask application: the API and the pages."""

from datetime import timedelta
from functools import cache

from flask import Flask, Response, render_template, request, send_from_directory
from marshmallow import Schema
from swagger_ui_bundle import swagger_ui_path

from domain.catalogue import GAMES
from domain.events import Json
from domain.table.commands import SEAT_COMMANDS
from service.bootstrap import Velodrome
from service.features.accounts import api as accounts
from service.features.boards import api as boards
from service.features.chat import api as chat
from service.features.clocks import api as clocks
from service.features.coaching import api as coaching
from service.features.drafts import api as drafts
from service.features.games import api as games
from service.features.games import challenges_api, watching_api
from service.features.games.schemas import ChoiceSchema
from service.features.lessons import api as lessons
from service.features.live import api as live
from service.features.lobby import api as lobby
from service.features.moderation import api as moderation
from service.features.moderation import reports_api as abuse_reports
from service.features.notices import api as notices
from service.features.notices import push_api
from service.features.privacy import api as privacy
from service.features.ratings import api as ratings
from service.features.records import api as records
from service.features.replay import api as replay
from service.features.seasons import api as seasons
from service.features.statistics import api as statistics
from service.features.status import api as status
from service.features.tournaments import (
    announcements_api,
    claims_api,
    entrants_api,
    reports_api,
    rounds_api,
    sheets_api,
)
from service.features.tournaments import api as tournaments
from service.features.trials import api as trials
from service.http import scopes
from service.http.bodies import LARGEST_BODY, MsgspecJson
from service.http.headers import compress, protected
from service.http.identity import SAFE_METHODS, Identity, UndatedSessions, renew_cookie
from service.http.limits import RateLimiter
from service.http.metrics import Metrics
from service.http.openapi import openapi_document
from service.http.problems import answer_errors, storage_error
from service.http.routes import Route, Routes, anyone
from service.http.routing import Endpoint
from service.settings import Settings
from service.storage.connection import STORAGE_ERRORS, shared_counts
from service.storage.database import Database
from service.web.moderation import waiting_reports
from service.web.site import PAGES, set_up_templates

# In the order of the API's document.
API: list[Route] = [
    *accounts.player_routes,
    *lobby.player_routes,
    *privacy.player_routes,
    *accounts.routes,
    *privacy.routes,
    *games.routes,
    *challenges_api.routes,
    *watching_api.routes,
    *live.routes,
    *replay.watching_routes,
    *lobby.routes,
    *chat.routes,
    *drafts.routes,
    *clocks.routes,
    *notices.routes,
    *push_api.routes,
    *replay.routes,
    *records.routes,
    *coaching.routes,
    *lessons.routes,
    *tournaments.routes,
    *entrants_api.routes,
    *rounds_api.routes,
    *reports_api.routes,
    *claims_api.routes,
    *sheets_api.routes,
    *announcements_api.routes,
    *seasons.routes,
    *ratings.routes,
    *boards.routes,
    *trials.routes,
    *statistics.routes,
    *abuse_reports.routes,
    *moderation.routes,
    *status.routes,
]
routes = Routes(needs=scopes.ANY, prefix="")


def create_app(velodrome: Velodrome) -> Flask:
    settings, signer = velodrome.settings, velodrome.signer
    app = Flask("service.web")
    app.json = MsgspecJson(app)
    app.config.update(
        SECRET_KEY=signer.sign("cookies", length=48),
        MAX_CONTENT_LENGTH=LARGEST_BODY,  # in case a library reads a body
        SESSION_COOKIE_NAME=velodrome.database.cookie_name(),
        SESSION_COOKIE_SAMESITE="Lax",
        SESSION_COOKIE_SECURE=settings.public_url.startswith("https:"),
        SESSION_REFRESH_EACH_REQUEST=False,  # see renew_cookie
        PERMANENT_SESSION_LIFETIME=timedelta(days=400),
        WTF_CSRF_TIME_LIMIT=None,  # a game's page may stay open for weeks
    )
    identity = Identity(velodrome.players.holder_of, signer, settings.public_url)
    counts = shared_counts(velodrome.client, settings.redis_url)
    limiter = RateLimiter(settings, counts, signer, velodrome.streams)
    services = velodrome.services | {Identity: identity, RateLimiter: limiter}
    for route in (*API, *PAGES, *routes):
        name = route.handler.__name__
        view = app.view_functions.get(name) or Endpoint(route, services)  # it may have two paths
        app.add_url_rule(route.path, name, view, methods=[route.method])
    app.add_url_rule("/api/docs/assets/<path:filename>", view_func=swagger_file)
    app.add_url_rule("/healthz", "health", velodrome.inject(health))

    set_up_templates(app, identity, settings)
    app.jinja_env.globals["waiting_reports"] = velodrome.inject(waiting_reports)
    answer_errors(app)
    compress(app)
    app.session_interface = UndatedSessions()
    app.after_request(velodrome.inject(renew_cookie))
    app.wsgi_app = protected(app.wsgi_app)  # type: ignore[method-assign, assignment]
    Metrics(
        settings, velodrome.outbox, velodrome.projector, velodrome.notes, velodrome.now
    ).observe(app)
    if settings.wait_replicas:
        app.after_request(velodrome.inject(_after_replicas))
    return app


def health(database: Database) -> Json:
    database.check_writable()
    return {"status": "ok"}


@routes.get("/api/v1/openapi.json", access=anyone)
@cache
def document() -> Json:
    rules = GAMES.values()
    described: dict[str, list[Schema]] = {
        "Command": [*(schema for game in rules for schema in game.commands), *SEAT_COMMANDS],
        "Options": [game.options for game in rules],
        "GivenPosition": [game.position for game in rules if game.position],
        "GamePosition": [game.view_schema for game in rules],
        "Choice": [ChoiceSchema()],
    }
    return openapi_document(API, described)


@routes.get("/api/docs", access=anyone)
def api_docs() -> str:
    return render_template("api_docs.html")


def swagger_file(filename: str) -> Response:
    return send_from_directory(swagger_ui_path, filename)


def _after_replicas(response: Response, database: Database, settings: Settings) -> Response:
    if request.method not in SAFE_METHODS and response.status_code < 300:
        try:
            database.wait_for_replicas(settings.wait_replicas)
        except STORAGE_ERRORS as error:
            return storage_error(error)
    return response
