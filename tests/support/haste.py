"""Savings in the processes that run the tests, which each build hundreds of apps."""

from functools import cache, partial

from flask import Flask
from werkzeug.routing import Rule

from workers.supervisor.children import collect_less_often


class LazyRule(Rule):
    """Werkzeug compiles a URL builder for every route, which is most of an app's start."""

    def _compile_builder(self, append_unknown=True):
        compiled = cache(partial(super()._compile_builder, append_unknown))

        def build(*arguments, **values):
            return compiled()(*arguments, **values)

        return build


def make_haste():
    Flask.url_rule_class = LazyRule
    collect_less_often()
