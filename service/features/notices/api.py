"""Routes for notices, mail addresses and forgotten passwords."""

import re

from marshmallow import Schema, fields

from domain.events import Json
from domain.messages import msg
from domain.schemas import Flag, mistake, one_of, text, whole
from projections.language import LANGUAGES
from service.features.accounts import passwords
from service.features.accounts.sign_ins import SignInCommands
from service.features.notices.commands import NoticeCommands
from service.features.notices.formats import FORMATS
from service.features.notices.occasions import KINDS
from service.features.notices.queries import NoticeQueries, NoticeSettingsView
from service.http import scopes
from service.http.limits import MINUTE, Rate
from service.http.routes import Routes, anyone, signed_in
from service.http.schemas import known_zone
from service.http.viewer import Me, Origin, Player

CHANGES = Rate("notice-settings", 10 * MINUTE, player=30, shared=True)
RESET_MAILS = Rate("reset-mails", 10 * MINUTE, address=60, shared=True)
routes = Routes("notices", "Notices by mail, webhook and Web Push", scopes.ACCOUNT)

_ADDRESS = r"^[A-Za-z0-9_+'-]+(\.[A-Za-z0-9_+'-]+)*@[A-Za-z0-9-]+(\.[A-Za-z0-9-]+)+$"


def _mail_address(address: str) -> None:
    if len(address) > 254 or not re.fullmatch(_ADDRESS, address):
        raise mistake(msg("Give one mail address, such as aiko@example.org."))


KindsSchema = Schema.from_dict({kind: Flag() for kind in KINDS}, name="NoticeKindsSchema")


class NewNoticeSettingsSchema(Schema):
    mail = fields.String(allow_none=True, validate=_mail_address)
    by_mail = Flag()
    digest = Flag(metadata={"description": "One mail a day for turns, in place of one each."})
    digest_hour = whole(0, 23, metadata={"description": "In my `time_zone`."})
    webhook_url = text(2000, allow_none=True)
    webhook_format = one_of(["json", *FORMATS])
    kinds = fields.Nested(KindsSchema)
    language = one_of(LANGUAGES)
    time_zone = fields.String(allow_none=True, validate=known_zone)
    password = text(passwords.LONGEST, 0, load_default="")


class MailTokenSchema(Schema):
    token = text(100, required=True)


class ForgottenSchema(Schema):
    name = text(254, required=True, metadata={"description": "A name, or a mail address."})


@routes.get("/me/notices", access=signed_in)
def show_notices(notices: NoticeQueries, me: Me) -> NoticeSettingsView:
    """My notice settings, and how the latest delivery on each channel went."""
    return notices.settings(me.id, me.language)


@routes.patch("/me/notices", access=signed_in, limits=(CHANGES,), body=NewNoticeSettingsSchema)
def change_notices(
    commands: NoticeCommands,
    notices: NoticeQueries,
    sign_ins: SignInCommands,
    me: Me,
    origin: Origin,
    body: Json,
) -> NoticeSettingsView:
    """Change the fields given. Null removes an address.

    A new mail address is sent a link. It can reset the password, so setting it takes `password`.
    """
    password, mail = body.pop("password"), notices.settings(me.id).mail
    if new_mail := body.get("mail") not in (None, mail):
        sign_ins.confirm(me.id, password)
    if new_mail or not mail:  # a token alone must not choose where reset links lead
        body["origin"] = origin
    commands.save(me.id, {"language": me.language} | body)
    return notices.settings(me.id, me.language)


@routes.post("/me/notices/test", access=signed_in)
def send_test_notice(notices: NoticeCommands, me: Player) -> None:
    """Queue a test on each of my channels."""
    notices.test(me.id)


@routes.post("/me/notices/verification", access=signed_in)
def send_verification(notices: NoticeCommands, me: Player) -> None:
    """Send the link that confirms my mail address again."""
    notices.ask_to_verify(me.id)


@routes.post("/mail-verifications", access=anyone, scopes=scopes.SCOPES, body=MailTokenSchema)
def verify_mail(notices: NoticeCommands, body: Json) -> None:
    """Confirm a mail address, with the last part of the link sent to it."""
    notices.verify(body["token"])


@routes.post("/unsubscriptions", access=anyone, scopes=scopes.SCOPES, body=MailTokenSchema)
def unsubscribe(notices: NoticeCommands, body: Json) -> None:
    """Stop notices by mail, with the last part of the link in any of them."""
    notices.unsubscribe(body["token"])


@routes.post(
    "/password-resets",
    access=anyone,
    scopes=scopes.SCOPES,
    limits=(RESET_MAILS,),
    body=ForgottenSchema,
)
def ask_for_reset(notices: NoticeCommands, body: Json) -> None:
    """Mail a reset link to a player's confirmed address. The answer is alike if there is none."""
    notices.ask_to_reset(body["name"])
