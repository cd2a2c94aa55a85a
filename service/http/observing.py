"""What the host sees of each request: an id, a line in the log, and its part in the metrics."""

import logging
import random
import re
from collections.abc import Iterable
from http import HTTPMethod
from time import perf_counter
from wsgiref.types import StartResponse, WSGIEnvironment

from flask import Flask, Request, Response

from service.http.asked import asked
from service.http.context import SAFE_METHODS
from service.http.metrics import Metrics
from service.logs import REQUESTS, request_id
from service.wiring import Velodrome

log, requests = logging.getLogger(__name__), logging.getLogger(REQUESTS)

_SANE_ID = re.compile(r"[A-Za-z0-9_-]{1,64}")
_QUIET = {"static", "health", "metrics"}
_METHODS = frozenset(HTTPMethod.__members__)
_BEGAN = "velodrome.began"


def observe(app: Flask, velodrome: Velodrome) -> None:
    metrics, answer = Metrics(velodrome), app.wsgi_app
    app.add_url_rule("/metrics", "metrics", metrics.show)

    def with_an_id(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        environ[_BEGAN] = perf_counter()
        given = environ.get("HTTP_X_REQUEST_ID")
        sane = given and _SANE_ID.fullmatch(given)
        before = request_id.set(given if sane else f"{random.getrandbits(64):016x}")  # type: ignore[arg-type]
        try:
            return answer(environ, start_response)
        finally:
            request_id.reset(before)

    @app.after_request
    def record(response: Response) -> Response:
        this = asked()
        response.headers.add("X-Request-Id", request_id.get())
        if this.endpoint in _QUIET:
            return response
        seconds = perf_counter() - this.environ[_BEGAN]
        method, route = _route(this)
        metrics.time_request(method, route, seconds)
        if method not in SAFE_METHODS and this.url_rule:
            metrics.count_command(method, route, _outcome(response))
        requests.info("%s %s %d %.1fms", method, route, response.status_code, seconds * 1000)
        return response

    app.wsgi_app = with_an_id  # type: ignore[method-assign]
    # Flask's own line names the path.
    app.log_exception = lambda exc_info: log.error(  # type: ignore[method-assign]
        "%s %s failed", *_route(asked()), exc_info=exc_info
    )


def _route(this: Request) -> tuple[str, str]:
    """The pattern, since a path may hold a secret, and there is no end to the paths."""
    if this.url_rule:
        return this.method, this.url_rule.rule
    return this.method if this.method in _METHODS else "OTHER", "unmatched"


def _outcome(response: Response) -> str:
    if response.status_code < 400:
        return "ok"
    problem = response.get_json(silent=True) or {}
    return str(problem.get("code", response.status_code))
