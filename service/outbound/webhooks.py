"""Post to a URL that a user has given."""

import hmac
import re
import socket
from collections.abc import Mapping
from contextlib import closing, suppress
from datetime import datetime
from http.client import HTTPConnection

import msgspec
from werkzeug.http import parse_date

from domain.messages import invalid
from service.outbound.attempt import Connect, Failure, attempt, tls
from service.outbound.destinations import Destination, check_url

SECONDS = 5.0
JSON = {"Content-Type": "application/json"}


def require_allowed(url: str, field: str, *, private: bool) -> None:
    """Refuse a request that names a URL to which nothing would be posted."""
    try:
        check_url(url, private=private)
    except Failure as failure:
        raise invalid(field, failure.reason) from None


def post(url: str, body: bytes, headers: Mapping[str, str], *, private: bool = False) -> None:
    """Post, and raise a Failure unless the answer is 2xx. Follow no redirect and read no body."""

    def talk(connect: Connect) -> None:
        to = check_url(url, private=private)
        with closing(HTTPConnection(to.host, to.port)) as http:
            http.default_port = 443 if to.secure else 80
            http.sock = _reach(to, connect)
            if to.secure:
                http.sock = tls().wrap_socket(http.sock, server_hostname=to.host)
            http.request("POST", to.path, body, {"User-Agent": "Velodrome", **headers})
            with http.getresponse() as answer:
                if not 200 <= answer.status < 300:
                    wait = _retry_after(answer.headers.get("Retry-After", "").strip())
                    raise Failure("refused", answer.status, retry_after=wait)

    attempt(SECONDS, talk)


def post_signed(url: str, data: object, secret: str, now: int, *, private: bool = False) -> None:
    """Post JSON with an HMAC of the time and the body, so that a replay can be told by its age."""
    body, timestamp = msgspec.json.encode(data), str(now // 1000)
    signature = hmac.new(secret.encode(), f"{timestamp}.".encode() + body, "sha256").hexdigest()
    proof = {"Velodrome-Timestamp": timestamp, "Velodrome-Signature": f"sha256={signature}"}
    post(url, body, JSON | proof, private=private)


def _retry_after(header: str) -> float | datetime | None:
    return float(header) if re.fullmatch(r"[0-9]+(\.[0-9]+)?", header) else parse_date(header)


def _reach(to: Destination, connect: Connect) -> socket.socket:
    *others, last = to.addresses[:4]
    for address in others:
        with suppress(OSError):
            return connect(address, to.port)
    return connect(last, to.port)
