"""Make the Flask application, which serves the API and the pages."""

from collections.abc import Sequence
from datetime import timedelta
from functools import cache
from typing import get_args

from flask import Flask, Response, render_template, request, send_from_directory
from marshmallow import INCLUDE, Schema, fields
from swagger_ui_bundle import swagger_ui_path
from werkzeug.routing import Map

from domain.catalogue import GAMES
from domain.events import Json
from domain.play.position import position_schema
from domain.play.schemas import commands_of, options_of
from domain.table.commands import SEAT_COMMANDS
from projections.log import AnyEventView
from projections.views import described_by
from service.features.accounts.queries import PlayerQueries
from service.http import scopes
from service.http.bodies import LARGEST_BODY, MsgspecJson
from service.http.event_streams import StreamGuard
from service.http.headers import compress, open_to_other_sites, protected
from service.http.identity import SAFE_METHODS, Identity, UndatedSessions, renew_cookie
from service.http.metrics import Metrics
from service.http.openapi import openapi_document
from service.http.problems import answer_errors, storage_error
from service.http.routes import Route, Routes, anyone
from service.http.routing import Endpoint
from service.runtime.signer import Signer
from service.settings import Settings
from service.storage.connection import STORAGE_ERRORS
from service.storage.database import Database
from service.velodrome import Velodrome
from service.web.game_parts import game_file
from service.web.moderation import waiting_reports
from service.web.site import PAGES, set_up_templates

routes = Routes(needs=scopes.ANY, prefix="")


def create_app(velodrome: Velodrome) -> Flask:
    settings, signer = velodrome.settings, velodrome[Signer]
    holder_of = velodrome[PlayerQueries].holder_of
    app = Flask("service.web")
    app.json = MsgspecJson(app)
    app.config.update(
        SECRET_KEY=signer.sign("cookies", length=48),
        MAX_CONTENT_LENGTH=LARGEST_BODY,  # This holds if a library reads a body.
        SESSION_COOKIE_NAME=velodrome[Database].cookie_name(),
        SESSION_COOKIE_SAMESITE="Lax",
        SESSION_COOKIE_SECURE=settings.public_url.startswith("https:"),
        SESSION_REFRESH_EACH_REQUEST=False,  # `renew_cookie` does it once a day.
        PERMANENT_SESSION_LIFETIME=timedelta(days=400),
        WTF_CSRF_TIME_LIMIT=None,  # A game's page may stay open for weeks.
    )
    identity = Identity(holder_of, signer, settings.public_url)
    services = velodrome.services | {Identity: identity, StreamGuard: StreamGuard(holder_of)}
    served = (*velodrome.routes, *PAGES, *routes)
    app.url_map = _url_map(served)
    app.view_functions |= {each.function.__name__: Endpoint(each, services) for each in served}
    app.view_functions |= {"swagger_file": swagger_file, "game_file": game_file}
    app.view_functions["health"] = velodrome.inject(health)

    set_up_templates(app, identity, settings)
    app.jinja_env.globals["waiting_reports"] = velodrome.inject(waiting_reports)
    answer_errors(app)
    compress(app)
    open_to_other_sites(app)
    app.session_interface = UndatedSessions()
    app.after_request(velodrome.inject(renew_cookie))
    app.wsgi_app = protected(app.wsgi_app)  # type: ignore[method-assign, assignment]
    velodrome.add(Metrics)
    velodrome[Metrics].observe(app)
    if settings.wait_replicas:
        app.after_request(velodrome.inject(_after_replicas))
    return app


@cache
def _url_map(served: tuple[Route, ...]) -> Map:
    """Compile the addresses. That is most of an app's start, so a process's apps share them."""
    app = Flask("service.web")
    for route in served:
        app.add_url_rule(route.path, route.function.__name__, methods=[route.method])
    app.add_url_rule("/api/docs/assets/<path:filename>", "swagger_file")
    app.add_url_rule("/static/games/<name>/<path:filename>", "game_file")
    app.add_url_rule("/healthz", "health")
    app.add_url_rule("/metrics", "metrics")
    return app.url_map


def health(database: Database) -> Json:
    database.check_writable()
    return {"status": "ok"}


@routes.get("/api/v1/openapi.json", access=anyone)
def document(velodrome: Velodrome) -> Json:
    return _document(tuple(velodrome.routes))


@cache
def _document(api: tuple[Route, ...]) -> Json:
    rules, command = GAMES.values(), described_by("Command").extra_json_schema
    choice: Json = {"command": fields.Dict(required=True, metadata=command)}
    own_commands = [schema for game in rules for schema in commands_of(game).values()]
    described: dict[str, Sequence[object]] = {
        "ShownEvent": get_args(AnyEventView),
        "Command": [*own_commands, *SEAT_COMMANDS.values()],
        "Options": [*map(options_of, rules)],
        "GivenPosition": [own.given for game in rules if (own := game.position) and own.given],
        "GamePosition": [*map(position_schema, rules)],
        # A game may say more about a move.
        "Choice": [Schema.from_dict(choice, name="Choice")(unknown=INCLUDE)],
    }
    return openapi_document(api, described)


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
