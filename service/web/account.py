"""These pages sign a player in, reset a password, and show their settings."""

from flask import redirect, render_template, request, url_for
from werkzeug.wrappers import Response as Redirect

from domain.messages import Refusal
from service.features.accounts.api import SIGN_INS
from service.features.accounts.device_links import DeviceLinks
from service.features.accounts.memberships import Memberships
from service.features.accounts.provider import CALLBACK, Provider
from service.features.accounts.queries import PlayerQueries, people, token_views
from service.features.accounts.sign_ins import SignInCommands
from service.features.accounts.store import Blocks, TokenStore
from service.features.clocks.queries import ClockQueries
from service.features.notices.queries import NoticeQueries
from service.http.identity import Identity, require_drawn_for, set_cookie
from service.http.problems import STATUS
from service.http.requests import time_zones
from service.http.routes import Routes, anyone
from service.http.viewer import Viewer
from service.web.home import local_path

pages = Routes(prefix="")


@pages.get("/sign-in", access=anyone)
def sign_in_page(memberships: Memberships, viewer: Viewer) -> str:
    guest = viewer.id and memberships.is_guest(viewer.id)
    return render_template("account/sign_in.html", guest=guest, then=_then())


@pages.get(CALLBACK, access=anyone, limits=(SIGN_INS,))
def provider_callback(
    provider: Provider, memberships: Memberships, identity: Identity
) -> Redirect | tuple[str, int]:
    """The provider sends a browser back here, to finish signing in or linking."""
    try:
        (then, to_link), member = provider.answer()
        if to_link:
            require_drawn_for(to_link, identity.holder())
            memberships.link(to_link, member.identity)
        elif signed_in := memberships.sign_in(member.identity):
            set_cookie(signed_in[1])
        else:
            provider.remember_newcomer(member)
            return redirect(url_for("newcomer_page", next=then))
    except Refusal as refusal:
        page = render_template("account/not_signed_in.html", reason=refusal.reason)
        return page, STATUS.get(refusal.code, 422)
    return redirect(local_path(then))


@pages.get(f"{CALLBACK}/new", access=anyone)
def newcomer_page(provider: Provider) -> str | Redirect:
    try:
        return render_template("account/newcomer.html", name=provider.newcomer().name, then=_then())
    except Refusal:
        return redirect(url_for("sign_in_page", next=_then()))


@pages.get("/sign-in/again", access=anyone)
def sign_in_again_dialog() -> str:
    return render_template("account/again.html")


@pages.get("/settings", access=anyone)
def settings_page(
    players: PlayerQueries,
    memberships: Memberships,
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
        guest=memberships.is_guest(viewer.id),
        has_password=players.has_password(viewer.id),
        linked=memberships.is_linked(viewer.id),
        tokens=token_views(tokens.named(viewer.id)),
        away=clocks.holidays(viewer.id),
        notices=notices.settings(viewer.id, viewer.language),
        time_zones=time_zones(),
    )


@pages.get("/reset/<key>", access=anyone)
def reset_page(
    sign_ins: SignInCommands, memberships: Memberships, viewer: Viewer, key: str
) -> str | tuple[str, int]:
    try:
        owner = sign_ins.resetting(key)
    except Refusal as refusal:
        return render_template("account/spent.html", reason=viewer.localize(refusal.reason)), 410
    guest = viewer.id and viewer.id != owner.id and memberships.is_guest(viewer.id)
    return render_template("account/reset.html", owner=owner, key=key, guest=guest)


@pages.get("/carry-on/<key>", access=anyone)
def carry_on_page(
    links: DeviceLinks, memberships: Memberships, viewer: Viewer, key: str
) -> str | tuple[str, int]:
    """Link previews come here too, so this changes nothing."""
    try:
        owner = links.owner(key)
    except Refusal:
        return render_template("account/carry_on.html", owner=None), 410
    guest = viewer.id and viewer.id != owner.id and memberships.is_guest(viewer.id)
    return render_template("account/carry_on.html", owner=owner, key=key, guest=guest)


def _then() -> str:
    """Return the page to go on to. A form would fill a {blank} in it from an answer's token."""
    return local_path(request.args.get("next", "")).replace("{", "%7B")
