"""What the release stored and promised. Its files are never made again to get a test to pass."""

import json
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

import pytest
from click.testing import CliRunner

from workers.cli.main import main


@pytest.fixture(
    params=[each.parent for each in Path(__file__).parent.glob("*/facts.json")],
    ids=lambda each: each.name,
)
def release(request):
    """A folder, named after the commit that made its files."""
    return request.param


@pytest.fixture
def settings(settings):
    """The club had a mail server. These tests run no deliveries, so nothing connects to it."""
    return replace(settings, smtp_url="smtp+plain://127.0.0.1:9", mail_from="club@example.org")


@pytest.fixture
def club(release, redis, redis_url, clock, monkeypatch, request):
    """The release's backup, restored, at the moment when it was taken."""
    monkeypatch.setattr("workers.cli.main.start_logging", lambda: None)
    restore = ["restore", str(release / "club.backup"), "--redis-url", redis_url]
    result = CliRunner().invoke(main, restore)
    assert result.exit_code == 0, result.output
    facts = json.loads((release / "facts.json").read_text("utf-8"))
    clock.advance(milliseconds=facts["now"] - clock())
    visitor = request.getfixturevalue("visitor")
    players = {key: replace(visitor, **each) for key, each in facts["players"].items()}
    return SimpleNamespace(**facts | players, visitor=visitor)
