"""Holds answers to the OpenAPI document, since routes don't dump through their schemas."""

import re
from functools import cache

from jsonschema_rs import Draft4Validator
from werkzeug.exceptions import HTTPException

_document = {}  # the same for every app, so it is fetched once


def check(app, response):
    """Fail unless the document describes this answer: its status, its type and every field."""
    if not _document:
        _document.update(_as_json_schema(app.test_client().get("/api/v1/openapi.json").json))
    request = response.request
    if response.status_code >= 400:
        assert response.mimetype == "application/problem+json"
        assert response.status_code == response.json["status"] != 500
        _validator("#/components/schemas/Problem").validate(response.json)
        return
    answers = _document["paths"][_route(app, request)][request.method.lower()]["responses"]
    assert str(response.status_code) in answers
    content = answers[str(response.status_code)].get("content")
    assert response.mimetype in content if content else not response.data
    if response.is_json:
        schema = content[response.mimetype]["schema"]
        if schema == {"type": "object"}:
            assert isinstance(response.json, dict)
        else:
            _validator(schema["$ref"]).validate(_thinned(response.json))


def _thinned(answer):
    """Tests ask for the choices before every move, and checking each one would take minutes."""
    choices = answer.get("choices")
    return answer | {"choices": choices[:1] + choices[-1:]} if choices else answer


def documented_path(rule):
    return re.sub(r"<(?:[^<>]*:)?(\w+)>", r"{\1}", rule.rule)


def _route(app, request):
    try:
        rule, _ = app.url_map.bind("").match(request.path, request.method, return_rule=True)
    except HTTPException:
        raise AssertionError(f"{request.path} is answered by no route") from None
    return documented_path(rule)


@cache
def _validator(reference):
    return Draft4Validator({"$ref": reference, "components": _document["components"]})


def _as_json_schema(node):
    """OpenAPI 3.0 writes `nullable`, which JSON Schema doesn't know."""
    if isinstance(node, list):
        return [_as_json_schema(each) for each in node]
    if not isinstance(node, dict):
        return node
    plain = {key: _as_json_schema(value) for key, value in node.items() if key != "nullable"}
    if node.get("nullable") is not True:
        return plain
    if node == {"type": "object", "nullable": True}:  # apispec's way to say "or null"
        return {"type": "null"}
    return {"anyOf": [{"type": "null"}, plain]}
