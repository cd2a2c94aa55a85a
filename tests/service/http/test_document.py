import re

import pytest
from jsonschema import Draft4Validator
from jsonschema_rs import ValidationError

from tests.support import contract


@pytest.fixture
def document(app):
    return app.test_client().get("/api/v1/openapi.json").json


def objects_in(node):
    if isinstance(node, dict):
        yield node
    if isinstance(node, dict | list):
        for inner in node.values() if isinstance(node, dict) else node:
            yield from objects_in(inner)


def test_the_document_lists_every_route(app, document):
    served = {
        (contract.documented_path(rule), method.lower())
        for rule in app.url_map.iter_rules()
        for method in rule.methods - {"HEAD", "OPTIONS"}
        if rule.rule.startswith("/api/v1/") and not rule.rule.endswith("openapi.json")
    }
    paths = document["paths"]
    assert served == {(path, key) for path in paths for key in paths[path] if key != "parameters"}


def test_every_operation_has_a_summary_its_parameters_and_its_errors(document):
    for path, operations in document["paths"].items():
        declared = [each["name"] for each in operations.pop("parameters", [])]
        assert sorted(declared) == sorted(re.findall(r"{(\w+)}", path))
        for operation in operations.values():
            assert operation["summary"]
            assert "default" in operation["responses"]


def test_every_operation_has_an_id_of_its_own(document):
    ids = [each["operationId"] for each in objects_in(document["paths"]) if "responses" in each]
    assert len(set(ids)) == len(ids) > 80


def test_every_schema_is_well_formed_and_every_reference_resolves(document):
    for schema in document["components"]["schemas"].values():
        Draft4Validator.check_schema(schema)
    for node in objects_in(document):
        if "$ref" in node:
            _, _, kind, name = node["$ref"].split("/")
            assert name in document["components"][kind]
        if node.get("default", "none given") is None:
            assert node.get("nullable"), node


@pytest.mark.parametrize(
    "change", [{"version": "1"}, {"status": None}, {"result": {}}, {"undocumented": 1}]
)
def test_the_client_notices_an_answer_that_departs_from_the_document(app, aiko, change):
    answer = aiko.get(f"/games/{aiko.open_game()['id']}")
    answer.data = app.json.dumps(answer.json | change)
    with pytest.raises(ValidationError):
        contract.check(app, answer)
