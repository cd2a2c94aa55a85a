"""Savings in the processes that run the tests, which each build hundreds of apps."""

from flask import Flask
from jinja2 import BytecodeCache

from workers.supervisor.children import collect_less_often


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
    collect_less_often()
