"""Routes by which a browser subscribes to Web Push."""

from typing import Annotated

import msgspec
from marshmallow import EXCLUDE, Schema, fields

from domain.events import Json
from domain.schemas import text
from projections.views import View, about
from service.features.accounts.store import token_id
from service.features.notices import api
from service.features.notices.commands import NoticeCommands
from service.features.notices.devices import Devices
from service.features.notices.store import NoticeStore
from service.http.identity import token
from service.http.routes import Routes, signed_in
from service.http.schemas import known_zone
from service.http.viewer import Me, Origin, Player
from service.outbound.push import Pusher, Subscription

routes = Routes(api.routes.tag, api.routes.description, api.routes.needs)


class PushKeysSchema(Schema):
    p256dh = text(88, 87, required=True)
    auth = text(24, 22, required=True)


class NewSubscriptionSchema(Schema):
    """As a browser's `PushSubscription.toJSON()` gives it."""

    class Meta:
        unknown = EXCLUDE

    endpoint = text(2000, required=True)
    keys = fields.Nested(PushKeysSchema, required=True)
    time_zone = fields.String(validate=known_zone, metadata={"description": "If I have none yet."})


class PushView(View, frozen=True):
    key: Annotated[str, about("The server's VAPID key, for `applicationServerKey`.")]
    endpoint: Annotated[str | None, about("Of this sign-in's subscription.")]
    lapsed: Annotated[bool, about("The push service has ended it, so subscribe again.")]


@routes.get("/me/push", access=signed_in)
def show_push(devices: Devices, pusher: Pusher, me: Player) -> PushView:
    """What a browser needs in order to subscribe, and whether this one has."""
    sign_in = token_id(token() or "")
    mine = devices.of(me.id).get(sign_in)
    endpoint = mine.endpoint if mine else None
    return PushView(pusher.public_key, endpoint, devices.has_lapsed(me.id, sign_in))


@routes.put("/me/push", access=signed_in, limits=(api.CHANGES,), body=NewSubscriptionSchema)
def subscribe_to_push(
    devices: Devices,
    notices: NoticeCommands,
    store: NoticeStore,
    me: Me,
    origin: Origin,
    body: Json,
) -> None:
    """Send my notices to this device too, until this sign-in ends."""
    devices.add(me.id, token_id(token() or ""), msgspec.convert(body, Subscription))
    before = store.preferences(me.id)
    place = {
        "origin": before.origin or origin,
        "time_zone": before.time_zone or body.get("time_zone"),
    }
    notices.save(me.id, {"language": me.language} | place)


@routes.delete("/me/push", access=signed_in)
def unsubscribe_from_push(devices: Devices, me: Player) -> None:
    """Stop sending my notices to this device."""
    devices.remove(me.id, token_id(token() or ""))
