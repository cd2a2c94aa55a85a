"""Neither a crawler nor a player can make reviews or forks without end."""

from dataclasses import replace
from urllib.robotparser import RobotFileParser

import pytest

from service.eventstore.queues import REVIEWS
from service.features.coaching import reviews
from service.features.records import api as records
from tests.support.client import ok, refusal

TOO_MANY = 429, "rate_limited"


@pytest.fixture
def settings(settings):
    return replace(settings, rate_limits=True)


def test_no_page_queues_a_review_for_a_visitor(aiko, ben, visitor, velodrome):
    path = f"/games/{aiko.resign(aiko.open_game(ben))['id']}"
    for part in ("", "/replay", "/review/turns"):
        assert visitor.page(path + part).status_code == 200
    assert visitor.get(f"{path}/review/5/better.svg").status_code == 404
    assert velodrome.outbox.pending(REVIEWS) == []

    robots = RobotFileParser()
    robots.parse(visitor.page("/robots.txt").text.splitlines())
    assert [robots.can_fetch("*", each) for each in (path, f"/api/v1{path}/review")] == [
        True,
        False,
    ]
    ok(visitor.get(f"{path}/review"))
    assert len(velodrome.outbox.pending(REVIEWS)) == 1


def test_only_a_new_review_counts_against_the_limit(aiko, ben, visitor, monkeypatch):
    monkeypatch.setattr(reviews, "NEW_REVIEWS", reviews.NEW_REVIEWS._replace(address=1))
    first, second = (aiko.resign(aiko.open_game(ben)) for _ in range(2))
    assert [visitor.read(first, "/review")["status"] for _ in range(2)] == ["pending"] * 2
    assert refusal(visitor.get(f"/games/{second['id']}/review")) == TOO_MANY
    assert aiko.read(second, "/review") == visitor.read(second, "/review")


def test_forks_have_a_quota_and_a_repeat_is_free(aiko, ben, monkeypatch):
    monkeypatch.setattr(records, "FORKS_A_DAY", records.FORKS_A_DAY._replace(player=1))
    path = f"/games/{aiko.resign(aiko.open_game(ben))['id']}/fork"
    assert ok(aiko.post(path, {}, key="a")) == ok(aiko.post(path, {}, key="a"))
    assert refusal(aiko.post(path, {})) == TOO_MANY
    ok(ben.post(path, {}))
