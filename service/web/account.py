"""These pages sign a player in, reset a password, and show their settings."""

from flask import redirect, render_template, request, url_for
from werkzeug.wrappers import Response as Redirect

from domain.messages import Refusal
from service.features.accounts.device_links import DeviceLinks
from service.features.accounts.queries import PlayerQueries, people, token_views
from service.features.accounts.sign_ins import SignInCommands
from service.features.accounts.store import Blocks, TokenStore
from service.features.clocks.queries import ClockQueries
from service.features.notices.queries import NoticeQueries
from service.http.requests import time_zones
from service.http.routes import Routes, anyone
from service.http.viewer import Viewer
from service.web.home import local_path

pages = Routes(prefix="")


@pages.get("/sign-in", access=anyone)
def sign_in_page(players: PlayerQueries, viewer: Viewer) -> str:
    guest = viewer.id and not players.has_password(viewer.id)
    # A form fills any {blank} in its `then` from the answer, which here holds a token.
    then = local_path(request.args.get("next", "")).replace("{", "%7B")
    return render_template("account/sign_in.html", guest=guest, then=then)


@pages.get("/sign-in/again", access=anyone)
def sign_in_again_dialog() -> str:
    return render_template("account/again.html")


@pages.get("/settings", access=anyone)
def settings_page(
    players: PlayerQueries,
    tokens: TokenStore,
    blocks: Blocks,
    clocks: ClockQueries,
    notices: NoticeQueries,
    viewer: Viewer,
) -> str | Redirect:
    if not viewer.id:
        return redirect(url_for("sign_in_page", next=request.path))
    blocked = blocks.of(viewer.id)
    return render_template(
        "settings.html",
        blocked=people(blocked, players.names(blocked)),
        is_bot=players.profile(viewer.id).is_bot,
        guest=not players.has_password(viewer.id),
        tokens=token_views(tokens.named(viewer.id)),
        away=clocks.holidays(viewer.id),
        notices=notices.settings(viewer.id, viewer.language),
        time_zones=time_zones(),
    )


@pages.get("/reset/<key>", access=anyone)
def reset_page(
    sign_ins: SignInCommands, players: PlayerQueries, viewer: Viewer, key: str
) -> str | tuple[str, int]:
    try:
        owner = sign_ins.resetting(key)
    except Refusal as refusal:
        return render_template("account/spent.html", reason=viewer.localize(refusal.reason)), 410
    guest = viewer.id and viewer.id != owner.id and not players.has_password(viewer.id)
    return render_template("account/reset.html", owner=owner, key=key, guest=guest)


@pages.get("/carry-on/<key>", access=anyone)
def carry_on_page(
    links: DeviceLinks, players: PlayerQueries, viewer: Viewer, key: str
) -> str | tuple[str, int]:
    """Link previews come here too, so this changes nothing."""
    try:
        owner = links.owner(key)
    except Refusal:
        return render_template("account/carry_on.html", owner=None), 410
    guest = viewer.id and viewer.id != owner.id and not players.has_password(viewer.id)
    return render_template("account/carry_on.html", owner=owner, key=key, guest=guest)
