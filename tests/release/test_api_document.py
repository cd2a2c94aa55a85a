"""Nothing that the release's OpenAPI document offered is gone, and nothing more is demanded."""

import copy
import json
from itertools import chain
from pathlib import Path

import pytest

from tests.release.breaks import GONE

JSON = "application/json"
BOUNDS = {
    "maximum": 1,
    "maxLength": 1,
    "maxItems": 1,
    "minimum": -1,
    "minLength": -1,
    "minItems": -1,
}
OR_NULL = {"type": "object", "nullable": True}  # apispec's way to say "or null"


def forms(schema, document):
    """The plain schemas that a schema allows. Null is one of them."""
    if "$ref" in schema:
        return forms(document["components"]["schemas"][schema["$ref"].split("/")[-1]], document)
    null = [{"type": "null"}] if schema.get("nullable") else []
    if parts := schema.get("anyOf") or schema.get("oneOf") or schema.get("allOf"):
        return null + [form for part in parts for form in forms(part, document)]
    return null if schema == OR_NULL else [*null, schema]


class Comparison:
    def __init__(self, then, now):
        self.then, self.now = then, now

    def losses(self):
        for path, operations in self.then["paths"].items():
            for method, old in operations.items():
                if method != "parameters":
                    new = self.now["paths"].get(path, {}).get(method)
                    found = self.of_operation(old, new) if new else ["gone"]
                    yield from (f"{method} {path}: {loss}" for loss in found)

    def of_operation(self, old, new):
        if any(way not in new["security"] for way in old["security"]):
            yield "needs a token"
        yield from self.of_schema(as_object(old), as_object(new), "parameters", request=True)
        yield from self.of_content(old.get("requestBody"), new.get("requestBody"), request=True)
        if new.get("requestBody", {}).get("required") and "requestBody" not in old:
            yield from self.of_schema(
                {}, new["requestBody"]["content"][JSON]["schema"], "body", request=True
            )
        for status, answer in old["responses"].items():
            if status not in new["responses"]:
                yield f"status {status} is gone"
            else:
                yield from self.of_content(answer, new["responses"][status], request=False)

    def of_content(self, old, new, request):
        for kind, body in (old or {}).get("content", {}).items():
            if found := (new or {}).get("content", {}).get(kind):
                yield from self.of_schema(body["schema"], found["schema"], "body", request)
            else:
                yield f"{kind} is gone"

    def of_schema(self, old, new, where, request):
        """Each old form must have a new one that loses nothing."""
        for form in forms(old, self.then):
            tried = (
                list(self.of_form(form, each, where, request)) for each in forms(new, self.now)
            )
            yield from min(tried, key=len)

    def of_form(self, old, new, where, request):
        if "type" in old and old["type"] != new.get("type"):
            yield f"{where} has another type"
        if "enum" in new and not set(old.get("enum", [] if not request else [object])) <= set(
            new["enum"]
        ):
            yield f"{where} has lost a value"
        was, is_now = set(old.get("required", ())), set(new.get("required", ()))
        for name in is_now - was if request else was - is_now:
            yield f"{where}.{name} is {'now' if request else 'no longer'} required"
        for bound, sign in BOUNDS.items():
            if request and bound in new and sign * new[bound] < sign * old.get(bound, sign * 1e99):
                yield f"{where} has a tighter {bound}"
        for name, field in old.get("properties", {}).items():
            if name in new.get("properties", {}):
                yield from self.of_schema(
                    field, new["properties"][name], f"{where}.{name}", request
                )
            else:
                yield f"{where}.{name} is gone"
        if "items" in old and "items" in new:
            yield from self.of_schema(old["items"], new["items"], f"{where}[]", request)


def as_object(operation):
    parameters = operation.get("parameters", [])
    return {
        "properties": {each["name"]: each["schema"] for each in parameters},
        "required": [each["name"] for each in parameters if each.get("required")],
    }


@pytest.fixture
def then(release):
    return json.loads((release / "openapi.json").read_text("utf-8"))


def test_nothing_of_the_releases_document_is_gone(then, app):
    now = app.test_client().get("/api/v1/openapi.json").json
    assert {*Comparison(then, now).losses()} <= {*chain(*GONE.values())}


def test_the_changelog_tells_of_whatever_is_gone():
    changelog = Path("CHANGELOG.md").read_text("utf-8")
    assert [words for words in GONE if words not in changelog] == []


@pytest.mark.parametrize(
    ("damage", "loss"),
    [
        (lambda paths, _: paths.pop("/api/v1/archive"), "get /api/v1/archive: gone"),
        (lambda _, schemas: schemas["Result"]["properties"].pop("places"), "result.places is gone"),
        (lambda _, schemas: schemas["NewGame"]["required"].append("seats"), "now required"),
        (lambda _, schemas: schemas["NewBot"]["properties"]["level"]["enum"].pop(), "lost a value"),
        (lambda _, schemas: schemas["March"]["properties"]["units"].update(maxItems=2), "tighter"),
    ],
)
def test_the_comparison_notices_a_loss(then, damage, loss):
    now = copy.deepcopy(then)
    damage(now["paths"], now["components"]["schemas"])
    assert any(loss in each for each in Comparison(then, now).losses())
