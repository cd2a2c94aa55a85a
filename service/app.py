"""The Flask application: the API and the pages."""

from collections.abc import Callable
from datetime import timedelta
from typing import Any

from flask import Flask, Request, Response, request
from flask.sessions import SecureCookieSession, SecureCookieSessionInterface, SessionMixin

from service.api.document import add_api
from service.http.asked import LARGEST_BODY, Asked
from service.http.compression import compress
from service.http.context import SAFE_METHODS
from service.http.json_body import FastJson
from service.http.limits import limit_rates
from service.http.observing import observe
from service.http.problems import answer_errors, storage_error
from service.http.protection import protected
from service.http.sign_up import control_sign_up
from service.storage.connection import STORAGE_ERRORS
from service.web.site import add_pages
from service.wiring import Velodrome


class _App(Flask):
    request_class = Asked

    def ensure_sync(self, func: Callable[..., Any]) -> Callable[..., Any]:
        """Nothing here is async, and asking about each view and hook slows every request."""
        return func


class _Cookies(SecureCookieSessionInterface):
    def open_session(self, app: Flask, request: Request) -> SecureCookieSession | None:
        """Programs send no cookie, and needn't pay for setting up the check of its signature."""
        if "HTTP_COOKIE" not in request.environ:
            return self.session_class()
        return super().open_session(app, request)

    def save_session(self, app: Flask, session: SessionMixin, response: Response) -> None:
        if session.accessed:
            super().save_session(app, session, response)


def create_app(velodrome: Velodrome) -> Flask:
    app = _App("service.web")
    app.extensions["velodrome"] = velodrome
    app.json, app.session_interface = FastJson(app), _Cookies()
    app.config.update(
        SECRET_KEY=velodrome.seal("cookies", length=48),
        MAX_CONTENT_LENGTH=LARGEST_BODY,  # should a library read a body, rather than `whole_body`
        SESSION_COOKIE_NAME="velodrome",
        SESSION_COOKIE_SAMESITE="Lax",
        SESSION_COOKIE_SECURE=velodrome.settings.public_url.startswith("https:"),
        SESSION_REFRESH_EACH_REQUEST=False,
        PERMANENT_SESSION_LIFETIME=timedelta(days=400),
        WTF_CSRF_TIME_LIMIT=None,  # a game's page may stay open for weeks
    )
    add_api(app)
    add_pages(app)
    answer_errors(app)
    limit_rates(app, velodrome.settings)

    control_sign_up(app, velodrome.settings)
    observe(app, velodrome)
    if velodrome.settings.wait_replicas:
        _answer_after_replicas(app, velodrome)

    @app.get("/healthz")
    def health() -> dict[str, str]:
        velodrome.store.check_writable()
        return {"status": "ok"}

    app.after_request(compress)
    app.wsgi_app = protected(app.wsgi_app)  # type: ignore[method-assign, assignment]
    return app


def _answer_after_replicas(app: Flask, velodrome: Velodrome) -> None:
    @app.after_request
    def confirm(response: Response) -> Response:
        if request.method in SAFE_METHODS or response.status_code >= 300:
            return response
        try:
            velodrome.store.wait_for_replicas(velodrome.settings.wait_replicas)
        except STORAGE_ERRORS as error:
            return storage_error(error)
        return response
