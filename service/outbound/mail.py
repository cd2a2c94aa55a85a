"""Send a mail through the host's SMTP server."""

import logging
import smtplib
from contextlib import closing, suppress
from datetime import UTC, datetime
from email import message_from_string
from email.header import Header
from email.policy import SMTP
from email.utils import formataddr, parseaddr
from typing import NamedTuple
from urllib.parse import unquote, urlsplit

from service.outbound.attempt import Connect, Failure, attempt, tls
from service.settings import SMTP_PORTS, Settings

log = logging.getLogger(__name__)

SECONDS = 15.0
# Refolded, a long List-Unsubscribe would be encoded, and mail programs would miss it.
_AS_GIVEN = SMTP.clone(refold_source="none")
_LOGIN_REQUIRED = 530


class Mail(NamedTuple):
    id: str  # It is the same on every try.
    to: str
    subject: str
    text: str
    unsubscribe: str | None = None  # This is a URL.


class _Session(smtplib.SMTP):
    def __init__(self, host: str, port: int, connect: Connect, name: str, secure: bool) -> None:
        self._connect, self._secure = connect, secure
        super().__init__(host, port, local_hostname=name)

    def connect(
        self, host: str = "", port: int = 0, source_address: object = None
    ) -> tuple[int, bytes]:
        """Connect through `attempt`, which cuts the connection when time is up."""
        raw = self._connect(host, port)
        self.sock = tls().wrap_socket(raw, server_hostname=host) if self._secure else raw
        return self.getreply()


def send(settings: Settings, mail: Mail, now: int) -> None:
    url, sender = urlsplit(settings.smtp_url), parseaddr(settings.mail_from)[1]
    domain = sender.rpartition("@")[2]
    composed = _compose(settings.mail_from, mail, now)

    def talk(connect: Connect) -> None:
        host, port = url.hostname or "", url.port or SMTP_PORTS[url.scheme]
        try:
            with closing(_Session(host, port, connect, domain, url.scheme == "smtps")) as smtp:
                if url.scheme == "smtp":
                    smtp.starttls(context=tls())
                if url.username:
                    _log_in(smtp, unquote(url.username), unquote(url.password or ""))
                smtp.sendmail(sender, [mail.to], composed)
                with suppress(OSError):  # The server has already taken the mail.
                    smtp.quit()
        except smtplib.SMTPNotSupportedError as error:  # The server offers no STARTTLS.
            raise Failure("no_encryption") from error
        except smtplib.SMTPRecipientsRefused as error:
            raise _refusal(error.recipients[mail.to][0]) from None
        except smtplib.SMTPResponseException as error:
            raise _refusal(error.smtp_code) from None

    try:
        attempt(SECONDS, talk)
    except Failure as failure:
        log.warning("Mail was not sent: %s %s", failure, failure.status or failure.__cause__ or "")
        raise


def encoded_words(header: str, text: str, newline: str = "\n") -> str:
    """Encode text for a header, within RFC 2047's 75 characters a word and 76 a line."""
    return Header(text, header_name=header).encode(maxlinelen=76, linesep=newline)


def _compose(sender: str, message: Mail, now: int) -> bytes:
    name, address = parseaddr(sender)
    # No header holds a player's name.
    head = {
        "From": formataddr((name, address))
        if name.isascii()
        else f"{encoded_words('From', name)}\n <{address}>",
        "Subject": encoded_words("Subject", message.subject),
        "Message-ID": f"<{message.id}@{address.rpartition('@')[2]}>",
        "Auto-Submitted": "auto-generated",
    }
    if unsubscribe := message.unsubscribe:
        head["List-Unsubscribe"] = f"<{unsubscribe}>"
        if urlsplit(unsubscribe).scheme == "https":  # RFC 8058 allows no other scheme.
            head["List-Unsubscribe-Post"] = "List-Unsubscribe=One-Click"
    mail = message_from_string("".join(f"{k}: {v}\n" for k, v in head.items()), policy=_AS_GIVEN)
    mail["To"], mail["Date"] = message.to, datetime.fromtimestamp(now // 1000, UTC)
    mail.set_content(message.text, cte="quoted-printable")
    return mail.as_bytes()


def _log_in(smtp: smtplib.SMTP, user: str, password: str) -> None:
    smtp.ehlo_or_helo_if_needed()
    try:
        smtp.login(user, password)
    except smtplib.SMTPResponseException as error:
        raise Failure("login_failed", error.smtp_code, smtp=True) from None
    except smtplib.SMTPException as error:  # It offers no login that we know, or hung up on ours.
        raise Failure("login_failed") from error
    except UnicodeError:  # This error's own words quote a part of the password.
        raise Failure("login_failed") from ValueError("The user and password must be ASCII.")


def _refusal(status: int) -> Failure:
    return Failure("login_failed" if status == _LOGIN_REQUIRED else "refused", status, smtp=True)
