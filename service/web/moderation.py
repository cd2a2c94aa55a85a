"""The pages for reporting something, for moderators, and for joining by invitation."""

from flask import render_template

from domain.events import Json
from domain.messages import not_found
from domain.moderation import Subject
from domain.schemas import text
from service.features.accounts.invitations import Invitations
from service.features.moderation.api import LogQuerySchema, moderator
from service.features.moderation.queries import ModerationQueries
from service.features.moderation.store import ReportStore
from service.features.status.queries import StatusQueries
from service.http.routes import Routes, anyone
from service.http.schemas import InviteSchema, number
from service.http.viewer import Origin, Viewer
from service.storage.connection import STORAGE_ERRORS
from service.storage.health import Health

pages = Routes(prefix="")
AT_ONCE = 50


class SubjectQuerySchema(InviteSchema):
    player = text(64)
    tournament = text(64)
    season = text(64)
    board = text(64)
    game = text(64)
    message = number(1)


def waiting_reports(reports: ReportStore) -> int:
    """Count the reports for the foot of a moderator's pages."""
    try:
        return reports.count()
    except STORAGE_ERRORS:  # The page that says so must still be drawn.
        return 0


@pages.get("/report", access=anyone, query=SubjectQuerySchema)
def report_abuse_page(query: Json) -> str:
    """It shows nothing of the thing itself, so only sending it asks who may see that."""
    if query.keys() <= {"invite", "message"}:
        raise not_found()
    subject = {key: value for key, value in query.items() if value}
    return render_template("moderation/report.html", subject=subject)


@pages.get("/moderation/act", access=moderator, query=SubjectQuerySchema)
def moderate_page(queries: ModerationQueries, viewer: Viewer, query: Json) -> str:
    del query["invite"]
    about = queries.about(Subject(**query), viewer)
    return render_template("moderation/act.html", tab=None, about=about)


@pages.get("/moderation", access=moderator)
def moderation_page(queries: ModerationQueries, viewer: Viewer) -> str:
    queue = queries.reports(viewer, AT_ONCE)
    return render_template("moderation/reports.html", tab="", queue=queue)


@pages.get("/moderation/log", access=moderator, query=LogQuerySchema)
def moderation_log_page(queries: ModerationQueries, viewer: Viewer, query: Json) -> str:
    return render_template("moderation/log.html", tab="/log", page=queries.log(viewer, **query))


@pages.get("/moderation/hidden", access=moderator, query=LogQuerySchema)
def hidden_page(queries: ModerationQueries, viewer: Viewer, query: Json) -> str:
    page = queries.hidden(viewer, **query)
    return render_template("moderation/hidden.html", tab="/hidden", page=page)


@pages.get("/moderation/invitations", access=moderator)
def invitations_page(queries: ModerationQueries, origin: Origin) -> str:
    found = queries.invitations(origin)
    return render_template("moderation/invitations.html", tab="/invitations", invitations=found)


@pages.get("/moderation/status", access=moderator)
def status_page(queries: StatusQueries, health: Health, viewer: Viewer) -> str:
    status = queries.status(health, viewer.language)
    return render_template("moderation/status.html", tab="/status", status=status)


@pages.get("/join/<code>", access=anyone)
def join_page(invitations: Invitations, code: str) -> tuple[str, int]:
    good = invitations.is_good(code)
    return render_template("account/join.html", code=code, good=good), 200 if good else 410
