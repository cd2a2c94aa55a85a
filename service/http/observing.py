"""What the host sees of each request: an id, a line in the log, and its part in the metrics."""

import logging
import re
import secrets
from http import HTTPMethod
from time import perf_counter

from flask import Flask, Response, g, request

from service.http.identity import SAFE_METHODS
from service.http.metrics import Metrics
from service.runtime.logs import REQUESTS, request_id

log = logging.getLogger(REQUESTS)

_SANE_ID = re.compile(r"[A-Za-z0-9_-]{1,64}")
_QUIET = {"static", "swagger_file", "health", "metrics"}
_METHODS = frozenset(HTTPMethod.__members__)


def observe(app: Flask, metrics: Metrics) -> None:
    app.add_url_rule("/metrics", "metrics", metrics.show)

    @app.before_request
    def begin() -> None:
        given = request.environ.get("HTTP_X_REQUEST_ID", "")
        request_id.set(given if _SANE_ID.fullmatch(given) else secrets.token_hex(8))
        g.began = perf_counter()

    @app.after_request
    def record(response: Response) -> Response:
        response.headers.add("X-Request-Id", request_id.get())
        rule, method = request.url_rule, request.method
        if not rule or rule.endpoint not in _QUIET:
            # The route's pattern, since a path may hold a secret, and there is no end to the paths.
            route, seconds = rule.rule if rule else "unmatched", perf_counter() - g.began
            method = method if method in _METHODS else "OTHER"
            metrics.time_request(method, route, seconds)
            if rule and method not in SAFE_METHODS:
                metrics.count_command(method, route, _outcome(response))
            log.info("%s %s %d %.1fms", method, route, response.status_code, seconds * 1000)
        request_id.set("")
        return response


def _outcome(response: Response) -> str:
    if response.status_code < 400:
        return "ok"
    problem = response.get_json(silent=True) or {}
    return str(problem.get("code", response.status_code))
