"""A phone needs a manifest, icons and a service worker in order to install the site."""

from functools import cache
from pathlib import Path

from flask import Response, abort, current_app, jsonify, render_template
from resvg_py import svg_to_bytes

from domain.messages import msg
from projections.language import LANGUAGES, localize
from service.http.identity import localized
from service.http.routes import Routes, anyone

pages = Routes(prefix="")
SIZES = 180, 192, 512  # The first is for iPhones.
INK, PAPER = "#1d2330", "#f6f2ea"


@pages.get("/manifest.webmanifest", access=anyone)
def manifest() -> Response:
    icons = [
        {"src": f"/icon-{size}.png", "sizes": f"{size}x{size}", "type": "image/png", "purpose": use}
        for size in SIZES[1:]
        for use in ("any", "maskable")
    ]
    response = jsonify(
        id="/",
        name="Velodrome",
        short_name="Velodrome",
        description=localized(msg("Board games by web")),
        start_url="/",
        display="standalone",
        theme_color=INK,
        background_color=PAPER,
        icons=icons,
    )
    response.mimetype = "application/manifest+json"
    return response


@pages.get("/icon-<int:size>.png", access=anyone)
def icon(size: int) -> Response:
    drawn = _icon(size) if size in SIZES else abort(404)
    return Response(drawn, mimetype="image/png", headers={"Cache-Control": "max-age=86400"})


@cache
def _icon(size: int) -> bytes:
    source = Path(__file__).with_name("static").joinpath("icon.svg").read_text("utf-8")
    # It gets a margin, since a phone may cut the icon to a circle.
    padded = source.replace('viewBox="0 0 32 32"', 'viewBox="-2 -2 36 36"')
    return svg_to_bytes(padded, width=size, height=size, background=INK, skip_system_fonts=True)


@pages.get("/service-worker.js", access=anyone)
def service_worker() -> Response:
    """Serve it at the root, since a worker handles only the pages below its own address."""
    return current_app.send_static_file("app/service-worker.js")


@pages.get("/offline", access=anyone)
def offline_page() -> str:
    told = (
        msg("You are offline"),
        msg("Velodrome can’t be reached, so no game is shown. Clocks may still be running."),
        msg("Try again"),
    )
    words = {code: [localize(each, code) for each in told] for code in LANGUAGES}
    return render_template("offline.html", words=words)
