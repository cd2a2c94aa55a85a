"""The pages for signing in, resetting a password, and my settings."""

from flask import Blueprint, redirect, render_template, request, url_for
from werkzeug.wrappers import Response

from domain.messages import Refusal
from service.http.context import localized, velodrome, viewer
from service.web.home import local_path

pages = Blueprint("account_pages", __name__)


@pages.get("/sign-in")
def sign_in() -> str:
    me = viewer()
    return render_template(
        "account/sign_in.html",
        guest=me and not velodrome().sign_ins.has_password(me.id),
        then=local_path(request.args.get("next", "")),
    )


@pages.get("/settings")
def settings() -> str | Response:
    me, sign_ins = viewer(), velodrome().sign_ins
    if not me:
        return redirect(url_for(".sign_in", next=request.path))
    return render_template(
        "settings.html",
        guest=not sign_ins.has_password(me.id),
        tokens=[token.shown() for token in sign_ins.tokens.named(me.id)],
    )


@pages.get("/reset/<key>")
def reset(key: str) -> str | tuple[str, int]:
    try:
        owner = velodrome().sign_ins.resetting(key)
    except Refusal as refusal:
        return render_template("account/spent.html", reason=localized(refusal.reason)), 410
    me = viewer()
    guest = me and me.id != owner.id and not velodrome().sign_ins.has_password(me.id)
    return render_template("account/reset.html", owner=owner, key=key, guest=guest)
