"""The API as a whole, with its OpenAPI document and the page that shows it."""

from functools import cache
from typing import Any

from apispec.ext.marshmallow import MarshmallowPlugin
from flask import Blueprint, Flask, render_template
from flask_smorest import Api
from marshmallow import Schema, fields
from swagger_ui_bundle import swagger_ui_path

from domain.catalogue import GAMES
from domain.events import Json, plain
from domain.table.commands import SEAT_COMMANDS
from service.api import (
    account,
    announcements,
    chat,
    coaching,
    drafts,
    entrants,
    games,
    holidays,
    lobby,
    notices,
    players,
    ratings,
    records,
    replay,
    rounds,
    spreadsheets,
    tournaments,
    watching,
)

ROUTES = [
    module.routes
    for module in (
        players,
        account,
        games,
        watching,
        lobby,
        chat,
        drafts,
        holidays,
        notices,
        replay,
        records,
        coaching,
        tournaments,
        entrants,
        rounds,
        spreadsheets,
        announcements,
        ratings,
    )
]
_OR_NULL = {"type": "object", "nullable": True}
_ABOUT = (
    "Play board games a turn at a time. Make a player with `POST /players`, and send its token as "
    "`Authorization: Bearer TOKEN`. Errors are `application/problem+json` with a stable `code`."
)


class ProblemSchema(Schema):
    code = fields.String(
        required=True, metadata={"description": "Stable: programs may rely on it."}
    )
    detail = fields.String(required=True, metadata={"description": "In the reader's language."})
    status = fields.Integer(required=True)
    title = fields.String()
    type = fields.String()
    field = fields.String(metadata={"description": "With `invalid_request`."})
    version = fields.Integer(metadata={"description": "With `stale_version`: the current one."})
    row = fields.Integer(metadata={"description": "Of a roster, as a spreadsheet counts."})
    retry_after = fields.Integer(metadata={"description": "Seconds, as in `Retry-After`."})


class _Api(Api):  # type: ignore[misc]
    ERROR_SCHEMA = ProblemSchema

    def _register_responses(self) -> None:
        content = {"application/problem+json": {"schema": ProblemSchema}}
        for name in ("DEFAULT_ERROR", "BAD_REQUEST"):
            problem = {"description": "A refusal, or an error.", "content": content}
            self.spec.components.response(name, problem)
        for name in ("OK", "CREATED", "NO_CONTENT"):
            self.spec.components.response(name, {"description": name}, lazy=True)


def add_api(app: Flask) -> None:
    for routes in ROUTES:
        app.register_blueprint(routes)

    @app.get("/api/v1/openapi.json", endpoint="api-docs.openapi_json")
    def document() -> Json:
        return openapi_document()

    docs = Blueprint("api_docs", __name__, static_folder=swagger_ui_path, static_url_path="/assets")
    docs.add_url_rule("", "page", lambda: render_template("api_docs.html"))
    app.register_blueprint(docs, url_prefix="/api/docs")


@cache
def openapi_document() -> Json:
    """Made when first asked for, on an app of its own, since it would slow every start."""
    app = Flask(__name__)
    app.config.update(
        API_TITLE="Velodrome",
        API_VERSION="1",
        OPENAPI_VERSION="3.0.3",  # the newest that the packaged Swagger UI reads
        API_SPEC_OPTIONS={"info": {"description": _ABOUT}},
    )
    api = _Api(app, spec_kwargs={"marshmallow_plugin": MarshmallowPlugin(_schema_name)})
    api.spec.components.security_scheme("token", {"type": "http", "scheme": "bearer"})
    _describe_games(api.spec.components)
    for routes in ROUTES:
        api.register_blueprint(routes)
    document: Json = _for_generators(plain(api.spec.to_dict()))
    return document


def _schema_name(schema: Any) -> str:
    kind = schema if isinstance(schema, type) else type(schema)
    return str(kind.__name__.removesuffix("Schema"))


def _describe_games(components: Any) -> None:
    """What depends on the game is a choice among what the catalogue's games supply."""
    games = GAMES.values()
    choices: dict[str, list[Schema]] = {
        "Command": [*(schema for game in games for schema in game.commands), *SEAT_COMMANDS],
        "Options": [game.options for game in games],
        "GivenPosition": [game.position for game in games],
        "GamePosition": [game.view_schema for game in games],
    }
    for name, schemas in choices.items():
        for schema in schemas:
            components.schema(_schema_name(schema), schema=schema)
        references = [
            {"$ref": f"#/components/schemas/{_schema_name(schema)}"} for schema in schemas
        ]
        components.schema(name, {"anyOf": references})


def _for_generators(node: Any) -> Any:
    """apispec writes "or null" as "or any object", which a generated client tries first."""
    if isinstance(node, list):
        return [_for_generators(each) for each in node]
    if not isinstance(node, dict):
        return node
    rest = {key: value for key, value in node.items() if key == "description"}
    if _OR_NULL in node.get("anyOf", ()):
        [reference] = (each for each in node["anyOf"] if each != _OR_NULL)
        return rest | {"allOf": [reference], "nullable": True}
    if "allOf" in node:  # a field that each game describes, which is also "any object"
        return rest | {"allOf": node["allOf"]}
    return {key: _for_generators(value) for key, value in node.items()}
