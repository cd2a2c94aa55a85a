"""Rate limits on the routes that hash a password or make a player."""

import math
import time
from ipaddress import IPv6Address, IPv6Network, ip_address
from typing import Any

from flask import Flask, Response, request
from flask_limiter import Limiter, RateLimitExceeded

from domain.words import Refusal
from service.accounts import names
from service.context import player
from service.json_body import read_json
from service.problems import problem
from service.settings import Settings


def limit_rates(app: Flask, settings: Settings) -> None:
    if not settings.rate_limits:
        return
    # Its hooks would run on every request, so they go to an app that serves nothing.
    limiter = Limiter(_address, app=Flask(__name__), storage_uri="memory://")
    views: dict[str, Any] = app.view_functions
    # A whole club may share one address.
    for endpoint, rate, key in (
        ("players.sign_up", "200/hour", _address),
        ("account.sign_in", "200/10 minutes", _address),
        ("account.sign_in", "10/10 minutes", _name_tried),
        ("account.reset_password", "60/10 minutes", _address),
        ("notices.ask_for_reset", "60/10 minutes", _address),
        ("notices.change_notices", "30/10 minutes", lambda: player().id),
        ("account.set_password", "10/10 minutes", lambda: player().id),
    ):
        views[endpoint] = limiter.limit(rate, key_func=key)(views[endpoint])

    @app.errorhandler(RateLimitExceeded)
    def refuse(_: RateLimitExceeded) -> Response:
        assert limiter.current_limit
        seconds = max(1, math.ceil(limiter.current_limit.window.reset_time - time.time()))
        refusal = Refusal(
            "rate_limited", "Too many tries. Try again in {n} min.", n=math.ceil(seconds / 60)
        )
        return problem(refusal.with_facts(retry_after=seconds))


def _address() -> str:
    """Only a proxy on this machine is believed about whom it forwards."""
    peer = request.remote_addr or ""
    if peer in ("127.0.0.1", "::1", "::ffff:127.0.0.1"):
        peer = request.headers.get("X-Forwarded-For", peer).rpartition(",")[2].strip()
    try:
        address = ip_address(peer)
    except ValueError:
        return "unknown"
    if isinstance(address, IPv6Address):  # one household has a whole /64
        return str(address.ipv4_mapped or IPv6Network((int(address), 64), strict=False))
    return str(address)


def _name_tried() -> str:
    body = read_json(request.get_data().strip() or b"{}")
    name = body.get("name") if isinstance(body, dict) else None
    return f"name:{names.plain(str(name)[:200])}"
