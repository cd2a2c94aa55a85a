"""A browser subscribes to Web Push through these routes."""

from typing import Annotated

import msgspec

from domain.events import plain
from domain.schemas import Length
from projections.views import View, about
from service.features.accounts.store import TokenStore, token_id
from service.features.notices import api
from service.features.notices.commands import NoticeCommands
from service.features.notices.devices import Devices
from service.features.notices.store import NoticeStore
from service.http.identity import token
from service.http.requests import Request, TimeZone
from service.http.routes import Routes, signed_in
from service.http.viewer import Me, Origin, Player
from service.outbound.push import Pusher, Subscription

routes = Routes(api.routes.tag, api.routes.description, api.routes.needs)


class PushKeysRequest(Request):
    p256dh: Annotated[str, Length(87, 88)]
    auth: Annotated[str, Length(22, 24)]


class NewSubscriptionRequest(Request):
    """This is a subscription, as a browser's `PushSubscription.toJSON()` gives it."""

    ignores_unknown_fields = True

    endpoint: Annotated[str, Length(1, 2000)]
    keys: PushKeysRequest
    time_zone: Annotated[TimeZone | None, about("Becomes my time zone, if I have none yet.")] = None


class PushView(View, frozen=True):
    key: Annotated[str, about("The server's VAPID key, for `applicationServerKey`.")]
    endpoint: Annotated[str | None, about("The endpoint of this sign-in's subscription.")]
    lapsed: Annotated[bool, about("The push service has ended it, so subscribe again.")]


@routes.get("/me/push", access=signed_in)
def show_push(devices: Devices, tokens: TokenStore, pusher: Pusher, me: Player) -> PushView:
    """Show what a browser needs in order to subscribe, and whether this one has."""
    sign_in = token_id(token() or "")
    mine = devices.of(me.id).get(sign_in)
    endpoint = mine.endpoint if mine else None
    return PushView(pusher.public_key, endpoint, tokens.has_lapsed(me.id, sign_in))


@routes.put("/me/push", access=signed_in, limits=(api.CHANGES,))
def subscribe_to_push(
    devices: Devices,
    notices: NoticeCommands,
    store: NoticeStore,
    me: Me,
    origin: Origin,
    body: NewSubscriptionRequest,
) -> None:
    """Send my notices to this device too, until this sign-in ends."""
    devices.add(me.id, token_id(token() or ""), msgspec.convert(plain(body), Subscription))
    before = store.preferences(me.id)
    place = {"origin": before.origin or origin, "time_zone": before.time_zone or body.time_zone}
    notices.save(me.id, {"language": me.language} | place)


@routes.delete("/me/push", access=signed_in)
def unsubscribe_from_push(tokens: TokenStore, me: Player) -> None:
    """Stop sending my notices to this device."""
    tokens.drop_devices(me.id, token_id(token() or ""))
