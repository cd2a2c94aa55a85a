"""Savings in the processes that run the tests, which each build hundreds of apps."""

from functools import cache, partial

from flask import Flask
from jinja2 import BytecodeCache
from werkzeug.routing import Rule

from workers.supervisor.children import collect_less_often


class LazyRule(Rule):
    """Werkzeug compiles a URL builder for every route, which is most of an app's start."""

    def _compile_builder(self, append_unknown=True):
        compiled = cache(partial(super()._compile_builder, append_unknown))

        def build(*arguments, **values):
            return compiled()(*arguments, **values)

        return build


class CompiledTemplates(BytecodeCache):
    """Or each app would compile them anew."""

    def __init__(self):
        self._code = {}

    def load_bytecode(self, bucket):
        bucket.code = self._code.get((bucket.key, bucket.checksum))

    def dump_bytecode(self, bucket):
        self._code[bucket.key, bucket.checksum] = bucket.code


def make_haste():
    Flask.jinja_options = {"bytecode_cache": CompiledTemplates()}
    Flask.url_rule_class = LazyRule
    collect_less_often()
