"""Every English sentence in the source, which the catalogues must translate."""

import ast
from functools import cache
from pathlib import Path

from jinja2 import Environment
from jinja2.ext import extract_from_ast

ROOT = Path(__file__).parents[2]
LAYERS = ("domain", "projections", "service", "workers")
TEXT_ARGUMENT = {"msg": 0, "plural": 0, "Refusal": 1}


@cache
def sentences(game):
    """The sentences in a built-in game's folder or, given None, those outside any."""
    games, found = ROOT / "domain/games", set()
    for folder in [games / game] if game else (ROOT / layer for layer in LAYERS):
        for pattern, read in (("*.py", _in_python), ("*.html", _in_template)):
            for file in folder.rglob(pattern):
                if game or games not in file.parents:
                    found |= {*read(file.read_text("utf-8"))}
    return found


def _in_python(source):
    # Babel's own reader misses a call that is nested in another.
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Call) and getattr(node.func, "id", None) in TEXT_ARGUMENT:
            text = node.args[TEXT_ARGUMENT[node.func.id]]
            if isinstance(text, ast.Constant):
                yield text.value


def _in_template(source):
    calls = extract_from_ast(Environment().parse(source), ["_", "plural"], babel_style=False)
    return [texts[0] for _, _, texts in calls]
