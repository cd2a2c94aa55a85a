"""The Flask application: the API and the pages."""

from datetime import timedelta

from flask import Flask, Response

from service.api.document import add_api
from service.json_body import FastJson
from service.limits import limit_rates
from service.problems import answer_errors
from service.web.site import add_pages
from service.wiring import Velodrome

LARGEST_BODY = 256 * 1024
_POLICY = (
    "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; "
    "form-action 'self'; frame-ancestors 'none'"
)


def create_app(velodrome: Velodrome) -> Flask:
    app = Flask("service.web")
    app.extensions["velodrome"] = velodrome
    app.json = FastJson(app)
    app.config.update(
        SECRET_KEY=velodrome.seal("cookies", length=48),
        MAX_CONTENT_LENGTH=LARGEST_BODY,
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

    @app.get("/healthz")
    def health() -> dict[str, str]:
        velodrome.store.check_writable()
        return {"status": "ok"}

    @app.after_request
    def protect(response: Response) -> Response:
        response.headers.setdefault("Content-Security-Policy", _POLICY)
        response.headers.setdefault("Cache-Control", "no-store")
        response.headers["X-Content-Type-Options"] = "nosniff"
        response.headers["Referrer-Policy"] = "same-origin"
        return response

    return app
