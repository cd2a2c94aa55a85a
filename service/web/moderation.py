"""These pages are for reporting something, for moderators, and for joining by invitation."""

from flask import render_template

from domain.messages import not_found
from domain.moderation import Subject
from projections.views import derive
from service.features.accounts.invitations import Invitations
from service.features.moderation.api import LogQuery, moderator
from service.features.moderation.queries import ModerationQueries
from service.features.moderation.store import ReportStore
from service.features.status.queries import StatusQueries
from service.http.requests import InviteQuery, Positive
from service.http.routes import Routes, anyone
from service.http.viewer import Origin, Viewer
from service.storage.connection import STORAGE_ERRORS
from service.storage.health import Health

pages = Routes(prefix="")
AT_ONCE = 50


class SubjectQuery(InviteQuery):
    player: str | None = None
    tournament: str | None = None
    season: str | None = None
    board: str | None = None
    study: str | None = None
    game: str | None = None
    message: Positive | None = None


def waiting_reports(reports: ReportStore) -> int:
    """Count the reports for the foot of a moderator's pages."""
    try:
        return reports.size()
    except STORAGE_ERRORS:  # The page that says so must still be drawn.
        return 0


@pages.get("/report", access=anyone)
def report_abuse_page(query: SubjectQuery) -> str:
    """Show the form to anyone. It shows nothing of the subject, so only sending checks access."""
    subject = {key: value for key, value in vars(query).items() if value}
    if subject.keys() <= {"invite", "message"}:
        raise not_found()
    return render_template("moderation/report.html", subject=subject)


@pages.get("/moderation/act", access=moderator)
def moderate_page(queries: ModerationQueries, viewer: Viewer, query: SubjectQuery) -> str:
    about = queries.about(derive(Subject, query), viewer)
    return render_template("moderation/act.html", tab=None, about=about)


@pages.get("/moderation", access=moderator)
def moderation_page(queries: ModerationQueries, viewer: Viewer) -> str:
    queue = queries.reports(viewer, AT_ONCE)
    return render_template("moderation/reports.html", tab="", queue=queue)


@pages.get("/moderation/log", access=moderator)
def moderation_log_page(queries: ModerationQueries, viewer: Viewer, query: LogQuery) -> str:
    page = queries.log(viewer, query.limit, query.cursor)
    return render_template("moderation/log.html", tab="/log", page=page)


@pages.get("/moderation/hidden", access=moderator)
def hidden_page(queries: ModerationQueries, viewer: Viewer, query: LogQuery) -> str:
    page = queries.hidden(viewer, query.limit, query.cursor)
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
