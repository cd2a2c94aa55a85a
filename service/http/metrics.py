"""Give each request an id and a line in the log, and serve /metrics for Prometheus."""

import collections
import hmac
import logging
import os
import re
import secrets
from collections.abc import Iterator, Mapping
from functools import cache
from http import HTTPMethod
from time import perf_counter

from flask import Flask, Response, g, request
from prometheus_client import CollectorRegistry, Counter, Histogram, Metric, generate_latest
from prometheus_client.core import GaugeMetricFamily
from prometheus_client.multiprocess import MultiProcessCollector
from prometheus_client.registry import Collector

from service.eventstore import queues
from service.eventstore.outbox import Outbox
from service.eventstore.projector import Projector
from service.http.identity import SAFE_METHODS
from service.runtime.clock import Now
from service.runtime.logs import REQUESTS, request_id
from service.settings import CannotStart, Settings
from service.storage.connection import STORAGE_ERRORS
from service.storage.health import Health
from service.storage.host import HostNotes

log = logging.getLogger(REQUESTS)

_COMMANDS = "Requests to change something, by outcome: ok, or the code of the refusal."
_LATENCY = "Time until an answer begins."
_FOLDS = "Reads that found a view behind, and folded the stream's tail."
_BUCKETS = (0.002, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5)
_LOOPBACK = ("127.0.0.1", "::1", "::ffff:127.0.0.1")
_FORWARDING = ("forwarded", "x-forwarded-", "x-real-ip", "via")
_SANE_ID = re.compile(r"[A-Za-z0-9_-]{1,64}")
_QUIET = {"static", "swagger_file", "health", "metrics"}
_METHODS = frozenset(HTTPMethod.__members__)


class Metrics(Collector):
    def __init__(
        self,
        settings: Settings,
        outbox: Outbox,
        health: Health,
        projector: Projector,
        notes: HostNotes,
        now: Now,
    ) -> None:
        self._token = settings.metrics_token
        self._registry = CollectorRegistry()
        self._outbox, self._health, self._notes, self._now = outbox, health, notes, now
        self._registry.register(self)
        own: CollectorRegistry | None = self._registry
        if "PROMETHEUS_MULTIPROC_DIR" in os.environ:  # Each process counts in a file there.
            own = None
            MultiProcessCollector(self._registry)  # type: ignore[no-untyped-call]
        by_route = "method", "route"
        commands = Counter("velodrome_commands", _COMMANDS, [*by_route, "outcome"], registry=own)
        latency = Histogram(
            "velodrome_request_seconds", _LATENCY, by_route, buckets=_BUCKETS, registry=own
        )
        folds = Counter("velodrome_tail_folds", _FOLDS, ["kind"], registry=own)
        # Looking up labels costs more than counting.
        self._commands, self._latency = cache(commands.labels), cache(latency.labels)
        projector.on_behind = lambda kind: folds.labels(kind).inc()

    def observe(self, app: Flask) -> None:
        app.view_functions["metrics"] = self._show
        app.before_request(_begin)
        app.after_request(self._record)

    def _record(self, response: Response) -> Response:
        response.headers.add("X-Request-Id", request_id.get())
        rule, method = request.url_rule, request.method
        if not rule or rule.endpoint not in _QUIET:
            # Only the route's pattern is recorded, since paths are endless and may hold secrets.
            route, seconds = rule.rule if rule else "unmatched", perf_counter() - g.began
            method = method if method in _METHODS else "OTHER"
            self._latency(method, route).observe(seconds)
            if rule and method not in SAFE_METHODS:
                self._commands(method, route, _outcome(response)).inc()
            log.info("%s %s %d %.1fms", method, route, response.status_code, seconds * 1000)
        request_id.set("")
        return response

    def _show(self) -> Response:
        if self._token and not self._has_token():
            hint = "Send VELODROME_METRICS_TOKEN as a bearer token.\n"
            return Response(hint, 401, {"WWW-Authenticate": "Bearer"}, mimetype="text/plain")
        if not self._token and not _direct_from_this_machine():
            hint = "Ask from the server's own machine, or set VELODROME_METRICS_TOKEN.\n"
            return Response(hint, 403, mimetype="text/plain")
        text = generate_latest(self._registry)
        return Response(text, content_type="text/plain; version=0.0.4; charset=utf-8")

    def _has_token(self) -> bool:
        scheme, _, given = request.headers.get("Authorization", "").partition(" ")
        matches = hmac.compare_digest(given.strip().encode(), self._token.encode())
        return matches and scheme.lower() == "bearer"

    def collect(self) -> Iterator[Metric]:
        """Read the gauges from Redis at each scrape, so that every web process gives the same."""
        up = 1
        try:
            yield from self._gauges()
        except (*STORAGE_ERRORS, CannotStart):  # The other metrics matter most just then.
            up = 0
        yield GaugeMetricFamily("velodrome_redis_up", "Whether store and queue answer.", up)

    def _gauges(self) -> Iterator[Metric]:
        outbox, now = self._outbox, self._now()
        backlog = outbox.backlog(queues.ALL, now)
        due = {queue: count for queue, (count, _) in backlog.items()}
        lag = {queue: (now - (since or now)) / 1000 for queue, (_, since) in backlog.items()}
        dead = collections.Counter(queue for queue, _, _ in outbox.dead_letters())
        yield _by_queue("due_marks", "Streams that wait for a worker.", due)
        yield _by_queue("lag_seconds", "How long the oldest of them has waited.", lag)
        yield _by_queue("failing_jobs", "Jobs that failed and were retried.", outbox.failing())
        yield _by_queue("set_aside_jobs", "Jobs that are no longer tried.", dead)
        yield _by_queue("queued_jobs", "Jobs in the RQ queue.", self._health.queued(queues.ALL))
        notes = self._notes.read()
        yield _moment("last_backup", "the last good scheduled backup began", notes.backup_at)
        yield _moment("truncated", "Redis found its file cut short", notes.truncated_at)


def _direct_from_this_machine() -> bool:
    forwarded = any(name.lower().startswith(_FORWARDING) for name, _ in request.headers)
    return request.remote_addr in _LOOPBACK and not forwarded


def _moment(name: str, event: str, at: int) -> Metric:
    meaning = f"When {event}, or 0."
    return GaugeMetricFamily(f"velodrome_{name}_timestamp_seconds", meaning, at / 1000)


def _by_queue(name: str, meaning: str, values: Mapping[str, float]) -> Metric:
    gauge = GaugeMetricFamily(f"velodrome_{name}", meaning, labels=["lane"])
    for queue in queues.ALL:
        gauge.add_metric([queue], values.get(queue, 0))
    return gauge


def _begin() -> None:
    given = request.environ.get("HTTP_X_REQUEST_ID", "")
    request_id.set(given if _SANE_ID.fullmatch(given) else secrets.token_hex(8))
    g.began = perf_counter()


def _outcome(response: Response) -> str:
    if response.status_code < 400:
        return "ok"
    problem = response.get_json(silent=True) or {}
    return str(problem.get("code", response.status_code))
