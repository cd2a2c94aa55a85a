"""Mails link to these pages, and one of them asks for a mail about a forgotten password."""

from flask import render_template

from service.features.notices.commands import NoticeCommands
from service.http.routes import Routes, anyone
from service.settings import Settings

pages = Routes(prefix="")


@pages.get("/forgot", access=anyone)
def forgot_page(settings: Settings) -> str:
    return render_template("notices/forgot.html", mail=bool(settings.smtp_url))


@pages.get("/verify-mail/<token>", access=anyone)
def verify_mail_page(token: str) -> str:
    return render_template("notices/verify.html", token=token)


@pages.get("/unsubscribe/<token>", access=anyone)
def unsubscribe_page(token: str) -> str:
    """Link scanners come here too, so this changes nothing."""
    return render_template("notices/unsubscribe.html", token=token, done=False)


@pages.post("/unsubscribe/<token>", access=anyone)
def unsubscribed_page(notices: NoticeCommands, token: str) -> str:
    """Mail programs post here (RFC 8058)."""
    notices.unsubscribe(token)
    return render_template("notices/unsubscribe.html", token=token, done=True)
