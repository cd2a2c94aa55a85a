"""Savings in the processes that run the tests, which each build hundreds of apps."""

from functools import partial

from argon2 import PasswordHasher
from flask import Flask
from jinja2 import BytecodeCache

from service.features.accounts import passwords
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
    # A real server, which other tests start, hashes at the full cost.
    passwords.PasswordHasher = partial(PasswordHasher, time_cost=1, memory_cost=64)
    collect_less_often()
