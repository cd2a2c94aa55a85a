"""These routes serve notice settings, mail addresses and forgotten passwords."""

import re
from dataclasses import make_dataclass
from typing import Annotated

from msgspec import UNSET, UnsetType

from domain.events import plain
from domain.messages import msg
from domain.schemas import Between, Length, OneOf, mistake
from projections.language import LANGUAGES
from projections.views import about
from service.features.accounts import passwords
from service.features.accounts.sign_ins import SignInCommands
from service.features.notices.commands import NoticeCommands
from service.features.notices.formats import FORMATS
from service.features.notices.occasions import KINDS
from service.features.notices.queries import NoticeQueries, NoticeSettingsView
from service.http import scopes
from service.http.limits import MINUTE, Rate
from service.http.requests import Maybe, Request, TimeZone
from service.http.routes import Routes, anyone, signed_in
from service.http.viewer import Me, Origin, Player

CHANGES = Rate("notice-settings", 10 * MINUTE, player=30, shared=True)
RESET_MAILS = Rate("reset-mails", 10 * MINUTE, address=60, shared=True)
routes = Routes("notices", "Notices by mail, webhook and Web Push", scopes.ACCOUNT)

_ADDRESS = r"^[A-Za-z0-9_+'-]+(\.[A-Za-z0-9_+'-]+)*@[A-Za-z0-9-]+(\.[A-Za-z0-9-]+)+$"


def _mail_address(address: str) -> str:
    if len(address) > 254 or not re.fullmatch(_ADDRESS, address):
        raise mistake(msg("Give one mail address, such as aiko@example.org."))
    return address


NoticeKinds = make_dataclass("NoticeKinds", [(kind, bool | UnsetType, UNSET) for kind in KINDS])


class NewNoticeSettingsRequest(Request):
    mail: Annotated[Maybe[str | None], Length(), _mail_address] = UNSET
    by_mail: Maybe[bool] = UNSET
    digest: Annotated[Maybe[bool], about("One mail a day for turns, in place of one each.")] = UNSET
    digest_hour: Annotated[Maybe[int], Between(0, 23), about("The hour in my `time_zone`.")] = UNSET
    webhook_url: Annotated[Maybe[str | None], Length(1, 2000)] = UNSET
    webhook_format: Annotated[Maybe[str], OneOf(["json", *FORMATS])] = UNSET
    kinds: Maybe[NoticeKinds] = UNSET  # type: ignore[valid-type]
    language: Annotated[Maybe[str], OneOf(LANGUAGES)] = UNSET
    time_zone: Maybe[TimeZone | None] = UNSET
    password: Annotated[str, Length(0, passwords.LONGEST)] = ""


class MailTokenRequest(Request):
    token: Annotated[str, Length(1, 100)]


class ForgottenRequest(Request):
    name: Annotated[str, Length(1, 254), about("A name, or a mail address.")]


@routes.get("/me/notices", access=signed_in)
def show_notices(notices: NoticeQueries, me: Me) -> NoticeSettingsView:
    """Show my notice settings, and how the latest delivery on each channel went."""
    return notices.settings(me.id, me.language)


@routes.patch("/me/notices", access=signed_in, limits=(CHANGES,))
def change_notices(
    commands: NoticeCommands,
    notices: NoticeQueries,
    sign_ins: SignInCommands,
    me: Me,
    origin: Origin,
    body: NewNoticeSettingsRequest,
) -> NoticeSettingsView:
    """Change the notice settings that are given. Null removes an address.

    A new mail address is sent a link. It can reset the password, so setting it takes `password`.
    """
    changes, mail = {"language": me.language} | plain(body), notices.settings(me.id).mail
    del changes["password"]
    if new_mail := body.mail not in (UNSET, None, mail):
        sign_ins.confirm(me.id, body.password)
    if new_mail or not mail:  # A token alone must not choose where reset links lead.
        changes["origin"] = origin
    commands.save(me.id, changes)
    return notices.settings(me.id, me.language)


@routes.post("/me/notices/test", access=signed_in)
def send_test_notice(notices: NoticeCommands, me: Player) -> None:
    """Queue a test notice on each of my channels."""
    notices.test(me.id)


@routes.post("/me/notices/verification", access=signed_in)
def send_verification(notices: NoticeCommands, me: Player) -> None:
    """Send the link that confirms my mail address again."""
    notices.ask_to_verify(me.id)


@routes.post("/mail-verifications", access=anyone, scopes=scopes.SCOPES)
def verify_mail(notices: NoticeCommands, body: MailTokenRequest) -> None:
    """Confirm a mail address, with the last part of the link sent to it."""
    notices.verify(body.token)


@routes.post("/unsubscriptions", access=anyone, scopes=scopes.SCOPES)
def unsubscribe(notices: NoticeCommands, body: MailTokenRequest) -> None:
    """Stop notices by mail, with the last part of the link in any of them."""
    notices.unsubscribe(body.token)


@routes.post("/password-resets", access=anyone, scopes=scopes.SCOPES, limits=(RESET_MAILS,))
def ask_for_reset(notices: NoticeCommands, body: ForgottenRequest) -> None:
    """Mail a reset link to a player's confirmed address. If there is none, the answer is alike."""
    notices.ask_to_reset(body.name)
