"""A club's own site, at another origin, frames our pages and calls the API."""

from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from urllib.parse import unquote

import pytest
from playwright.sync_api import expect

NIGHT = {
    "name": "Catan night",
    "game": "other",
    "game_name": "Catan",
    "format": {"type": "swiss", "rounds": 1, "table_size": 3},
}


class Page(BaseHTTPRequestHandler):
    """It holds whatever HTML its address gives."""

    def do_GET(self):
        self.send_response(200)
        self.send_header("Content-Type", "text/html; charset=utf-8")
        self.end_headers()
        self.wfile.write(f"<!doctype html>{unquote(self.path[2:])}".encode())

    def log_message(self, *_):
        pass


@pytest.fixture(scope="module")
def club():
    with ThreadingHTTPServer(("127.0.0.1", 0), Page) as server:
        Thread(target=server.serve_forever).start()
        yield f"http://127.0.0.1:{server.server_port}/?"
        server.shutdown()


def a_night(admin, **terms):
    path = f"/tournaments/{admin.api('POST', '/tournaments', NIGHT | terms)['id']}"
    for name in ("Jo", "Al", "Bo"):
        admin.api("POST", f"{path}/entrants", {"name": name})
    return path


def play(admin, night):
    seated = admin.api("POST", f"{night}/rounds", {"number": 1})["tables"][0]["entrants"]
    scores = dict(zip(seated, [10, 8, 3], strict=True))
    admin.api("PUT", f"{night}/rounds/1/tables/1/result", {"scores": scores})


def framed(who, club, theme="auto"):
    """Copy the open page's snippet into the club's site."""
    who.page.goto(club + who.page.locator(f"#snippet-{theme}").input_value())
    return who.page.frame_locator("iframe")


def test_a_framed_tournament_is_live_and_public_even_for_its_admin(visit, club):
    admin = visit().named("Admin")
    night = a_night(admin)
    admin.page.goto(night)
    admin.page.get_by_text("Show it on your site").click()
    frame = framed(admin, club, "dark")
    expect(frame.locator("body")).to_have_css("background-color", "rgb(18, 21, 28)")

    admin.api("PATCH", night, {"visibility": "private"})
    expect(frame.locator("main")).to_have_text("There is nothing public to show here.")
    admin.api("PATCH", night, {"visibility": "public"})
    admin.page.reload()
    expect(frame.locator("#entrants li")).to_have_count(3)
    play(admin, night)

    expect(frame.locator(".champion")).to_be_visible()
    expect(frame.locator(".heat .score")).to_have_text(["Score 10", "Score 8", "Score 3"])
    with admin.context.expect_page() as opened:
        frame.get_by_role("link", name="Catan night").click()
    opened.value.wait_for_url(f"**{night}")


def test_a_framed_season_and_game_keep_up(visit, club):
    admin, rival = visit(color_scheme="dark").named("Admin"), visit().named("Rival")
    terms = {"name": "Year", "game": "other", "game_name": "Catan", "points": [3]}
    season, night = f"/seasons/{admin.api('POST', '/seasons', terms)['id']}", a_night(admin)
    admin.api("PUT", season + night)
    admin.page.clock.install()
    admin.page.goto(season)
    frame = framed(admin, club, "light")
    expect(frame.locator("body")).to_have_css("background-color", "rgb(246, 242, 234)")
    play(admin, night)
    admin.page.clock.fast_forward(10_000)
    expect(frame.locator("tbody tr")).to_have_count(3)

    game = rival.opens(game="spokes", seats=2)
    frame = framed(rival, club)
    expect(frame.locator("main")).to_contain_text("waiting for players")
    admin.api("POST", f"/games/{game['id']}/join", {})
    expect(frame.locator(".picture > svg")).to_be_visible()
    expect(frame.locator("[aria-current]")).to_contain_text("To move")


def test_no_other_page_can_be_framed(visit, club, site):
    admin = visit().named("Admin")
    admin.page.goto(f'{club}<iframe src="{site}{a_night(admin)}"></iframe>')
    assert admin.page.frames[1].url.startswith("chrome-error:")
    admin.errors.clear()


def test_its_scripts_read_stream_and_use_a_token_but_never_the_cookie(visit, club, site):
    admin = visit().named("Admin")
    night, token = a_night(admin), admin.api("POST", "/me/tokens", {"name": "site"})["token"]
    admin.page.goto(club)

    seen = admin.page.evaluate(
        """async ([api, night, token]) => {
            const { version } = await (await fetch(api + night)).json();
            const stream = new EventSource(`${api}${night}/stream?after=${version}`);
            const news = new Promise((hear) => (stream.onmessage = hear));
            const headers = { Authorization: `Bearer ${token}` };
            await fetch(api + night, { method: "PATCH", headers, body: '{"name": "Renamed"}' });
            const me = await fetch(`${api}/me`, { credentials: "include" }).catch(() => null);
            return [JSON.parse((await news).data).type, me];
        }""",
        [f"{site}/api/v1", night, token],
    )

    assert seen == ["terms_changed", None]
