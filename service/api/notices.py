"""Routes for notices, mail addresses and forgotten passwords."""

import re

from marshmallow import Schema, ValidationError, fields

from domain.events import Json
from domain.messages import msg
from domain.schemas import Flag, one_of, text
from projections.language import LANGUAGES
from service.accounts import passwords
from service.api.routes import Routes
from service.http.context import language, localized, player, public_url, velodrome
from service.notices.formats import FORMATS
from service.notices.occasions import KINDS
from service.notices.preferences import CHANNELS, time_zones

routes = Routes("notices", "Notices by mail and webhook")

_ADDRESS = r"^[A-Za-z0-9_+'-]+(\.[A-Za-z0-9_+'-]+)*@[A-Za-z0-9-]+(\.[A-Za-z0-9-]+)+$"


def known_zone(name: str) -> None:
    if name not in time_zones():
        raise ValidationError(localized(msg("Give a time zone’s name, such as Asia/Tokyo.")))


def _mail_address(address: str) -> None:
    if len(address) > 254 or not re.fullmatch(_ADDRESS, address):
        raise ValidationError(localized(msg("Give one mail address, such as aiko@example.org.")))


KindsSchema = Schema.from_dict({kind: Flag() for kind in KINDS}, name="NoticeKindsSchema")


class NoticeChangesSchema(Schema):
    mail = fields.String(allow_none=True, validate=_mail_address)
    by_mail = Flag()
    webhook_url = text(2000, allow_none=True)
    webhook_format = one_of(["json", *FORMATS])
    kinds = fields.Nested(KindsSchema)
    language = one_of(LANGUAGES)
    time_zone = fields.String(allow_none=True, validate=known_zone)


class NewNoticeSettingsSchema(NoticeChangesSchema):
    password = text(passwords.LONGEST, 0, load_default="")


class DeliverySchema(Schema):
    channel = one_of(CHANNELS, required=True)
    kind = fields.String(required=True)
    at = fields.DateTime(required=True)
    tries = fields.Integer(required=True)
    state = one_of(["sent", "retrying", "failed"], required=True)
    error = fields.String(required=True, allow_none=True)
    detail = fields.String(required=True, allow_none=True)
    retry_at = fields.DateTime(required=True, allow_none=True)


class NoticeSettingsSchema(NoticeChangesSchema):
    mail_available = Flag(required=True)
    mail_verified = Flag(required=True)
    webhook_secret = fields.String(required=True, allow_none=True)
    deliveries = fields.List(fields.Nested(DeliverySchema), required=True)


class MailTokenSchema(Schema):
    token = text(100, required=True)


class ForgottenSchema(Schema):
    name = text(200, required=True)


@routes.on("GET /me/notices", NoticeSettingsSchema)
def show_notices() -> Json:
    """My notice settings, and how the latest delivery on each channel went."""
    return velodrome().notices.show(player().id, language())


@routes.on("PATCH /me/notices", NoticeSettingsSchema, body=NewNoticeSettingsSchema)
def change_notices(body: Json) -> Json:
    """Change the fields given. Null removes an address.

    A new mail address is sent a link. It can reset the password, so setting it takes `password`.
    """
    notices, me, password = velodrome().notices, player().id, body.pop("password")
    mail = notices.preferences(me).mail
    if new_mail := body.get("mail") not in (None, mail):
        velodrome().sign_ins.confirm(me, password)
    if new_mail or not mail:  # a token alone must not choose where reset links lead
        body["origin"] = public_url()
    notices.save(me, {"language": language()} | body)
    return notices.show(me, language())


@routes.on("POST /me/notices/test", None, status=204)
def send_test_notice() -> None:
    """Queue a test on each of my channels."""
    velodrome().notices.test(player().id)


@routes.on("POST /me/notices/verification", None, status=204)
def send_verification() -> None:
    """Send the link that confirms my mail address again."""
    velodrome().notices.ask_to_verify(player().id)


@routes.on("POST /mail-verifications", None, status=204, body=MailTokenSchema, public=True)
def verify_mail(body: Json) -> None:
    """Confirm a mail address, with the last part of the link sent to it."""
    velodrome().notices.verify(body["token"])


@routes.on("POST /unsubscriptions", None, status=204, body=MailTokenSchema, public=True)
def unsubscribe(body: Json) -> None:
    """Stop notices by mail, with the last part of the link in any of them."""
    velodrome().notices.unsubscribe(body["token"])


@routes.on("POST /password-resets", None, status=204, body=ForgottenSchema, public=True)
def ask_for_reset(body: Json) -> None:
    """Mail a reset link to a player's confirmed address. The answer is alike if there is none."""
    found = velodrome().players.find(body["name"])
    velodrome().notices.ask_to_reset(found.id if found else None)
