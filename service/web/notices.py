"""The pages that mails link to, and the one for a forgotten password."""

from flask import Blueprint, render_template, request

from domain.events import Json
from service.http.context import language, player, velodrome
from service.notices.preferences import time_zones

pages = Blueprint("notices_pages", __name__)
pages.add_app_template_global(time_zones)


@pages.app_template_global()
def notice_settings() -> Json:
    return velodrome().notices.show(player().id, language())


@pages.get("/forgot")
def forgot() -> str:
    return render_template("notices/forgot.html", mail=bool(velodrome().settings.smtp_url))


@pages.get("/verify-mail/<token>")
def verify_mail(token: str) -> str:
    return render_template("notices/verify.html", token=token)


@pages.route("/unsubscribe/<token>", methods=["GET", "POST"])
def unsubscribe(token: str) -> str:
    """Mail programs post here (RFC 8058). Link scanners only get, which changes nothing."""
    if done := request.method == "POST":
        velodrome().notices.unsubscribe(token)
    return render_template("notices/unsubscribe.html", token=token, done=done)
