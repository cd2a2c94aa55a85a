"""A device is a browser that gets a player's notices by Web Push. Each belongs to one sign-in."""

from dataclasses import dataclass

import msgspec

from domain.messages import Refusal, invalid, msg
from service.features.accounts.store import TokenStore
from service.features.notices.store import devices_reached
from service.outbound import webhooks
from service.outbound.attempt import Failure
from service.outbound.delivery import is_permanent
from service.outbound.push import GONE, Push, Pusher, Subscription
from service.runtime.clock import Now
from service.settings import Settings
from service.storage.cache import Cache

MOST_DEVICES = 10  # One try at them all must fit in a delivery's lease.
_RETRIED_SECONDS = 86_400


@dataclass(frozen=True)
class Devices:
    _tokens: TokenStore
    _pusher: Pusher
    _cache: Cache
    _settings: Settings
    _now: Now

    def of(self, player: str) -> dict[str, Subscription]:
        stored = self._tokens.devices(player).items()
        return {token: msgspec.json.decode(each, type=Subscription) for token, each in stored}

    def endpoints(self, player: str) -> list[str]:
        return [each.endpoint for each in self.of(player).values()]

    def add(self, player: str, token: str, subscription: Subscription) -> None:
        private, known = self._settings.private_webhooks, self.of(player)
        try:
            subscription.encrypt(b"a trial")
        except ValueError:
            raise invalid("keys", msg("These are not the keys of a subscription.")) from None
        webhooks.require_allowed(subscription.endpoint, "endpoint", private=private)
        same = {key for key, each in known.items() if each.endpoint == subscription.endpoint}
        if len(known.keys() - same - {token}) >= MOST_DEVICES:
            raise Refusal(
                "too_many_devices", "{most} devices get your notices already.", most=MOST_DEVICES
            )
        self._tokens.keep_device(player, token, _written(subscription))
        self._tokens.drop_devices(player, *same - {token})

    def send(self, player: str, notice: str, push: Push) -> None:
        """Push to each device, and raise a Failure if any fails. A retry skips those reached."""
        reached = self._cache.get(devices_reached(notice), list[str]) or []
        failures, lapsed = list[Failure](), list[Failure]()
        for token, subscription in self.of(player).items():
            try:
                if token not in reached:
                    self._pusher.send(subscription, push, self._now())
                    reached.append(token)
            except Failure as failure:
                if failure.status in GONE:
                    self._tokens.mark_lapsed(player, token, _written(subscription))
                (lapsed if failure.status in GONE else failures).append(failure)
        if failures:
            self._cache.put(devices_reached(notice), reached, _RETRIED_SECONDS)
            raise min(failures, key=is_permanent)
        if lapsed and not reached:
            raise lapsed[0]


def _written(subscription: Subscription) -> str:
    return msgspec.json.encode(subscription).decode()
