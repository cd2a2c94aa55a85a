"""Make the OpenAPI document from the requests' schemas and the answers' views."""

import inspect
import re
from collections.abc import Mapping, Sequence
from http import HTTPStatus
from itertools import chain
from typing import Any

import msgspec
from apispec import APISpec
from apispec.ext.marshmallow import MarshmallowPlugin
from marshmallow import Schema

from domain.declarations import schema_of
from domain.events import Json, plain
from service.http.problems import Problem
from service.http.routes import Route
from service.http.routing import PATH_PARAMETER

_ABOUT = (
    "Play board games a turn at a time. Make a player with `POST /players`, and send its token as "
    "`Authorization: Bearer TOKEN`. Errors are `application/problem+json` with a stable `code`."
)
_IDEMPOTENCY_KEY = {
    "name": "Idempotency-Key",
    "in": "header",
    "schema": {"type": "string", "maxLength": 255},
    "description": "A repeat with the same key gets the first answer again, and changes nothing.",
}
_NULLS = {"type": "null"}, {"type": "object", "nullable": True}  # msgspec and apispec write these.


def openapi_document(routes: Sequence[Route], described: Mapping[str, Sequence[Any]]) -> Json:
    """Describe routes. `described` has the schemas or views of each name in a `described_by`."""
    # 3.0.3 is the newest that the packaged Swagger UI reads.
    plugins = [MarshmallowPlugin(_name_of)]
    spec = APISpec("Velodrome", "1", "3.0.3", plugins, info={"description": _ABOUT})
    spec.components.security_scheme("token", {"type": "http", "scheme": "bearer"})
    for name, schemas in described.items():
        named = {_name_of(schema): schema for schema in schemas}  # Packages share some.
        for each, schema in named.items():
            if isinstance(schema, Schema):
                spec.components.schema(each, schema=schema)
        if name not in spec.components.schemas:
            spec.components.schema(name, {"anyOf": [*map(_reference, named)]})
    for tag, description in {r.group.tag: r.group.description for r in routes}.items():
        spec.tag({"name": tag, "description": description})
    for route in routes:
        path, blanks = PATH_PARAMETER.sub(r"{\2}", route.path), PATH_PARAMETER.findall(route.path)
        in_path = [_in_path(name, bool(whole)) for whole, name in blanks]
        spec.path(path, operations={route.method.lower(): _operation(route)}, parameters=in_path)
    document = plain(spec.to_dict())
    answers = (kind for route in routes for kind in _answers(route).values())
    views = {
        kind for kind in chain(answers, *described.values()) if isinstance(kind, msgspec.StructMeta)
    }
    _, components = msgspec.json.schema_components(
        [Problem, *views], ref_template="#/components/schemas/{name}"
    )
    for name, component in components.items():
        # Terms that go both in and out, such as a clock's, are described once.
        closed = component | {"additionalProperties": False}
        document["components"]["schemas"].setdefault(name.removesuffix("View"), closed)
    return dict(_as_openapi_3_0(document))


def _in_path(name: str, whole: bool) -> Json:
    schema = {"type": "integer", "minimum": 0} if whole else {"type": "string", "minLength": 1}
    return {"in": "path", "name": name, "schema": schema}


def _operation(route: Route) -> Json:
    options = route.options
    summary, _, more = (inspect.getdoc(route.function) or "").partition("\n\n")
    problem = {"application/problem+json": {"schema": _reference("Problem")}}
    refused = {"description": "A refusal, or an error.", "content": problem}
    checked = {400: refused} if route.body or route.query else {}
    answers = {status: _answer(status, kind) for status, kind in _answers(route).items()}
    who = f"Who may call it: {inspect.getdoc(options['access'])}"
    operation: Json = {
        "operationId": route.function.__name__,
        "tags": [route.group.tag],
        "summary": summary,
        "description": f"{more}\n\n{who}\n\nScope: {' or '.join(route.scopes)}.".lstrip(),
        "security": [{"token": []}, *([] if route.needs_token else [{}])],
        "parameters": [_IDEMPOTENCY_KEY] if route.idempotent else [],
        "responses": answers | checked | {"default": refused},
    }
    if route.query:
        query = schema_of(route.query, in_address=True)
        operation["parameters"].append({"in": "query", "schema": query})
    if route.body:
        body = schema_of(route.body)
        required = any(field.required for field in body.fields.values())
        content = {"application/json": {"schema": body}}
        operation["requestBody"] = {"required": required, "content": content}
    if upload := options.get("upload"):
        operation["requestBody"] = {"required": True, "content": upload.content}
    return operation


def _answers(route: Route) -> dict[int, Any]:
    returned = route.hints[1]["return"]
    usual = {204: None} if returned is type(None) else {route.options.get("status", 200): returned}
    return route.options.get("answers") or usual


def _answer(status: int, kind: Any) -> Json:
    answer: Json = {"description": HTTPStatus(status).phrase}
    if isinstance(kind, str):
        answer["content"] = {kind: {"schema": {"type": "string"}}}
    elif kind is dict:
        answer["content"] = {"application/json": {"schema": {"type": "object"}}}
    elif kind:
        answer["content"] = {"application/json": {"schema": _reference(_name_of(kind))}}
    return answer


def _name_of(schema: Any) -> str:
    kind = schema if isinstance(schema, type) else type(schema)
    return re.sub("(Schema|Request|View)$", "", kind.__name__)


def _reference(name: str) -> Json:
    return {"$ref": f"#/components/schemas/{name}"}


def _as_openapi_3_0(node: Any) -> Any:
    """Write "or null", enums and references in the one way that client generators understand."""
    if isinstance(node, list):
        return [_as_openapi_3_0(each) for each in node]
    if not isinstance(node, dict):
        return node
    described = {"description": node["description"]} if "description" in node else {}
    if "$ref" in node:
        reference = {"$ref": node["$ref"].removesuffix("View")}
        return {"allOf": [reference], **described} if described else reference
    if any(each in _NULLS for each in node.get("anyOf", ())):
        [other] = (_as_openapi_3_0(each) for each in node["anyOf"] if each not in _NULLS)
        other = {"allOf": [other]} if "$ref" in other else other
        values = {"enum": [*other["enum"], None]} if "enum" in other else {}
        return other | described | values | {"nullable": True}
    if "allOf" in node:  # Each game describes this JSON, so it is not also "any object".
        return described | {"allOf": node["allOf"]}
    # A title would replace the component's name in generated code, and 3.0 has no empty `required`.
    kept = {key: _as_openapi_3_0(value) for key, value in node.items()}
    if "properties" in node:
        kept.pop("title", None)
    if node.get("required") == []:
        del kept["required"]
    return kept | ({"type": "string"} if "enum" in node else {})
