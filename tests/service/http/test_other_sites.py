"""What another site's scripts may read, and what it may frame."""

import pytest
from jinja2 import Template

from tests.support.client import ok
from tests.support.seasons import finished
from tests.support.tournaments import other_game

THEIRS = {"Origin": "https://club.example"}


def test_only_the_api_is_open_to_other_sites_and_never_with_credentials(app, aiko):
    browser, night = app.test_client(), other_game(aiko)
    asking = {
        "Access-Control-Request-Method": "PATCH",
        "Access-Control-Request-Headers": "authorization, idempotency-key, x-csrftoken",
    }
    allowed = browser.options(f"/api/v1{night.path}", headers=THEIRS | asking).headers
    assert allowed["Access-Control-Allow-Headers"] == "authorization, idempotency-key"
    assert "PATCH" in allowed["Access-Control-Allow-Methods"]
    for path in (night.path, f"{night.path}/stream", "/me", "/nowhere", "/openapi.json"):
        with browser.get(f"/api/v1{path}", headers=THEIRS) as answer:
            assert answer.headers["Access-Control-Allow-Origin"] == "*"
            assert "Access-Control-Allow-Credentials" not in answer.headers
    for path in ("/", night.path, f"/embed{night.path}", "/api/docs", "/healthz", "/metrics"):
        assert "Access-Control-Allow-Origin" not in browser.get(path, headers=THEIRS).headers


@pytest.fixture
def things(aiko, ben):
    season = ok(aiko.post("/seasons", {"name": "Year", "game": "spokes", "points": [3]}))
    night = finished(aiko, "Jo", "Al", "Bo")
    ok(aiko.put(f"/seasons/{season['id']}{night.path}"))
    return [night.path, f"/seasons/{season['id']}", f"/games/{aiko.open_game(ben)['id']}"]


def test_no_page_but_the_embedded_ones_can_be_framed(aiko, things):
    def framable(path):
        [policy] = aiko.page(path).headers.getlist("Content-Security-Policy")
        return "frame-ancestors 'none'" not in policy

    assert all(framable(f"/embed{path}") for path in things)
    assert not any(map(framable, [*things, "/", "/embed/nothing", f"/embed{things[0]}?theme=x"]))


def test_each_page_offers_its_snippet(aiko, things):
    for path in things:
        snippet = f"&lt;iframe src=&#34;http://localhost/embed{path}?theme=dark&#34;"
        assert snippet in aiko.page(path).text


def test_a_crowd_gets_one_drawing_whoever_is_signed_in(aiko, ben, visitor, things, monkeypatch):
    drawn, render = [], Template.render
    monkeypatch.setattr(Template, "render", lambda *a, **k: drawn.append(1) or render(*a, **k))
    for path in things:
        pages = [who.page(f"/embed{path}") for who in (aiko, ben, visitor)]
        assert {(page.status_code, page.text) for page in pages} == {(200, pages[0].text)}
        assert not any("Set-Cookie" in page.headers for page in pages)
    assert len(drawn) == len(things)


def test_what_is_private_is_not_shown_even_to_its_owner(aiko, ben):
    night, game = other_game(aiko, visibility="private"), aiko.open_game(ben, visibility="private")
    for path, thing in [(night.path, night.created), (f"/games/{game['id']}", game)]:
        page = aiko.page(f"/embed{path}?invite={thing['invite']}")
        assert (page.status_code, page.text) == (404, aiko.page("/embed/games/none").text)
        assert "/embed/" not in aiko.page(path).text


def test_a_seat_sees_no_secret_of_its_own_in_a_frame(aiko, ben, visitor):
    path = f"/games/{aiko.open_game(ben, game='liars_dice')['id']}"
    assert aiko.page(f"/embed{path}?one").text == visitor.page(f"/embed{path}?other").text
