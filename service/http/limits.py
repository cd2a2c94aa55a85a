"""Request rates, and event streams held open. docs/limits.md states them."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import wraps
from threading import Lock
from typing import Any, NamedTuple

from flask import Flask, Response, request

from domain.messages import Refusal
from service.accounts import names
from service.http.addresses import origin, read_proxies
from service.http.allowance import HOUR, MINUTE, Allowance
from service.http.context import viewer_id
from service.http.json_body import json_body
from service.http.quotas import Quotas
from service.settings import Settings
from service.storage.signals import HEARTBEAT_SECONDS

View = Callable[..., Any]


class Most(NamedTuple):
    """A player counts alone. Without `player`, or a good token, the address counts as one."""

    player: int | None = None
    address: int | None = None
    name: int | None = None  # that a sign-in tries


class Rate(NamedTuple):
    seconds: int
    most: Most
    endpoints: str  # They share one count. With `?name`, only requests that have that argument


# A whole hall may share one address.
STREAMS = Most(player=1000, address=2000)
EVERY_REQUEST = Rate(MINUTE, Most(player=18_000, address=18_000), "")
RATES = (
    Rate(HOUR, Most(address=200), "players.sign_up"),
    Rate(10 * MINUTE, Most(address=200), "account.sign_in"),
    Rate(10 * MINUTE, Most(name=10), "account.sign_in"),
    Rate(10 * MINUTE, Most(address=60), "account.reset_password"),
    Rate(10 * MINUTE, Most(address=60), "notices.ask_for_reset"),
    Rate(10 * MINUTE, Most(player=10), "account.set_password"),
    Rate(10 * MINUTE, Most(player=30), "notices.change_notices"),
    Rate(10 * MINUTE, Most(player=30), "announcements.set_webhook"),
    Rate(
        MINUTE,
        Most(player=600),
        "games.create_game games.join_game games.join_rematch records.fork_game",
    ),
    Rate(MINUTE, Most(player=120, address=600), "replay.draw_board_png"),
    Rate(
        MINUTE,
        Most(player=300),
        "coaching.show_hint coaching.draw_hint game.page?hint game.table?hint",
    ),
    Rate(
        MINUTE,
        Most(player=120, address=600),
        "coaching.start_daily coaching.show_daily coaching_pages.daily",
    ),
    Rate(MINUTE, Most(player=60), "records.import_game spreadsheets.import_roster"),
    Rate(MINUTE, Most(player=300, address=600), "records.export_game"),
    Rate(MINUTE, Most(player=10), "account.export_my_data"),
    Rate(MINUTE, Most(player=600, address=3000), "replay_pages.replay replay_pages.frames"),
    Rate(MINUTE, Most(player=120), "rounds.draw_round"),
)


def limit_rates(app: Flask, settings: Settings) -> None:
    """Wrap the routes that the app has by now, so that lifted limits cost a request nothing."""
    limiter = _Limiter(settings.proxies)
    if not settings.rate_limits:
        return
    velodrome = app.extensions["velodrome"]
    app.extensions["quotas"] = Quotas(velodrome)
    general = EVERY_REQUEST.most, Allowance(EVERY_REQUEST.seconds, velodrome.now), ""
    counts = {name: [general] for name in app.view_functions if not name.endswith("static")}
    for rate in RATES:
        allowance = Allowance(rate.seconds, velodrome.now)
        for named in rate.endpoints.split():
            endpoint, _, argument = named.partition("?")
            counts[endpoint].append((rate.most, allowance, argument))
    for endpoint, its_own in counts.items():
        app.view_functions[endpoint] = limiter.around(app.view_functions[endpoint], its_own)


class _Limiter:
    def __init__(self, proxies: str) -> None:
        self._proxies = read_proxies(proxies)
        self._streams, self._lock = Counter[str](), Lock()

    def around(self, view: View, counts: Sequence[tuple[Most, Allowance, str]]) -> View:
        @wraps(view)
        def limited(**arguments: Any) -> Any:
            player = _proven_player()
            for most, allowance, argument in counts:
                applies = not argument or argument in request.args
                if applies and (counted := self._counted_as(player, most)):
                    allowance.take(*counted)
            answer = view(**arguments)
            streaming = isinstance(answer, Response) and answer.mimetype == "text/event-stream"
            if streaming and (counted := self._counted_as(player, STREAMS)):
                self._hold(answer, *counted)
            return answer

        return limited

    def _counted_as(self, player: str | None, most: Most) -> tuple[str, int] | None:
        if most.name:
            return _name_tried(), most.name
        if most.player and player:
            return player, most.player
        if most.address:
            forwarded_for = request.headers.get("X-Forwarded-For", "")
            return origin(request.remote_addr or "", forwarded_for, self._proxies), most.address
        return None  # the route itself turns away whoever is not signed in

    def _hold(self, stream: Response, who: str, most: int) -> None:
        with self._lock:
            if self._streams[who] >= most:
                refusal = Refusal(
                    "rate_limited", "You have {most} event streams open. Close one.", most=most
                )
                raise refusal.with_facts(retry_after=HEARTBEAT_SECONDS)
            self._streams[who] += 1

        @stream.call_on_close
        def release() -> None:
            with self._lock:
                self._streams[who] -= 1
                if not self._streams[who]:
                    del self._streams[who]


def _proven_player() -> str | None:
    """A token begins with a player's id, so only a checked one may be counted against them."""
    try:
        return viewer_id()
    except Refusal:
        return None  # the route meets the same refusal, if it asks


def _name_tried() -> str:
    body = json_body()
    name = body.get("name") if isinstance(body, dict) else None
    return names.plain(str(name)[:200])
