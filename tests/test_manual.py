"""The manual names only pages, headings and files that exist, and lists every error code."""

import ast
import inspect
import re
from dataclasses import fields
from pathlib import Path

import pytest

from domain import kit
from service.http.problems import STATUS

ROOT = Path(__file__).parents[1]
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")])


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_and_paths_lead_somewhere(page):
    text = page.read_text("utf-8")
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", text):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"
    for path in re.findall(r"`((?:domain|projections|service|workers|tests)/[\w/.]*)`", text):
        assert "NAME" in path or (ROOT / path).exists(), path


def refusal_codes():
    """Yield the first argument of each `Refusal(...)`, and of each function that passes one on."""
    folders = "domain", "projections", "service", "workers"
    files = [file for folder in folders for file in (ROOT / folder).rglob("*.py")]
    nodes = [node for file in files for node in ast.walk(ast.parse(file.read_text("utf-8")))]
    makers = {"Refusal"}
    for node in nodes:
        takes = [each.arg for each in node.args.args] if isinstance(node, ast.FunctionDef) else []
        if takes == ["code"] and name_of(node.returns) == "Refusal":
            makers.add(node.name)
            yield from map(ast.literal_eval, node.args.defaults)
    for node in nodes:
        makes_one = isinstance(node, ast.Call) and name_of(node.func) in makers and node.args
        if makes_one and name_of(node.args[0]) != "code":
            yield ast.literal_eval(node.args[0])  # This fails on a code that is computed.


def name_of(node):
    return getattr(node, "id", None) or getattr(node, "attr", None)


def test_the_table_of_errors_has_each_code_once_under_its_status():
    errors = (ROOT / "docs/programmers/api.md").read_text("utf-8").partition("\n## Errors\n")[2]
    rows = re.findall(r"^\| (\d{3}) \|[^|]*\|([^|]*)\|$", errors, re.MULTILINE)
    listed = [(code, int(status)) for status, cell in rows for code in re.findall(r"`(.*?)`", cell)]
    assert {*listed} == {(code, STATUS.get(code, 422)) for code in refusal_codes()}
    assert len(listed) == len({*listed})


def test_the_kits_page_names_all_of_the_kit():
    page = (ROOT / "docs/contributors/kit.md").read_text("utf-8")
    functions = [
        name
        for module in (kit.svg, kit.plane)
        for name, each in inspect.getmembers(module, inspect.isfunction)
        if each.__module__ == module.__name__ and not name.startswith("_")
    ]
    names = [*kit.__all__, *functions, *(each.name for each in fields(kit.Game))]
    assert [name for name in names if not re.search(rf"`{name}[`(]", page)] == []
