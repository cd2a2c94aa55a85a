"""Sending a mail through the host's SMTP server."""

import logging
import smtplib
import socket
from contextlib import closing, suppress
from datetime import UTC, datetime
from email.message import EmailMessage
from email.policy import SMTP
from email.utils import parseaddr
from urllib.parse import unquote, urlsplit

from service.notices.attempt import Connect, Failure, attempt, tls
from service.notices.messages import Message
from service.settings import SMTP_PORTS, Settings

log = logging.getLogger(__name__)

SECONDS = 15.0
# Folded to 78 columns, a long List-Unsubscribe would be encoded, and mail programs would miss it.
_UNFOLDED = SMTP.clone(max_line_length=998)


class _Session(smtplib.SMTP):
    def __init__(self, host: str, port: int, connect: Connect, name: str, secure: bool) -> None:
        self._connect, self._secure = connect, secure
        super().__init__(host, port, local_hostname=name)

    def _get_socket(self, host: str, port: int, _: float) -> socket.socket:
        line = self._connect(host, port)
        return tls().wrap_socket(line, server_hostname=host) if self._secure else line


def send(settings: Settings, to: str, message: Message, now: int, unsubscribe: str | None) -> None:
    url, sender = urlsplit(settings.smtp_url), parseaddr(settings.mail_from)[1]
    domain = sender.rpartition("@")[2]
    mail = EmailMessage(SMTP)
    mail.set_content(f"{message.text}\n\n{message.link}\n{message.footer}", cte="quoted-printable")
    # No header holds a player's name.
    mail["From"], mail["To"], mail["Subject"] = settings.mail_from, to, message.subject
    mail["Date"] = datetime.fromtimestamp(now // 1000, UTC)
    mail["Message-ID"] = f"<{message.id}@{domain}>"
    mail["Auto-Submitted"] = "auto-generated"
    if unsubscribe:
        mail["List-Unsubscribe"] = f"<{unsubscribe}>"
        mail["List-Unsubscribe-Post"] = "List-Unsubscribe=One-Click"

    def talk(connect: Connect) -> None:
        host, port = url.hostname or "", url.port or SMTP_PORTS[url.scheme]
        try:
            with closing(_Session(host, port, connect, domain, url.scheme == "smtps")) as smtp:
                if url.scheme == "smtp":
                    smtp.starttls(context=tls())
                if url.username:
                    smtp.login(unquote(url.username), unquote(url.password or ""))
                smtp.sendmail(sender, [to], mail.as_bytes(policy=_UNFOLDED))
                with suppress(OSError):  # the mail has been taken
                    smtp.quit()
        except smtplib.SMTPRecipientsRefused as error:
            raise Failure("refused", error.recipients[to][0]) from None
        except smtplib.SMTPResponseException as error:
            raise Failure("refused", error.smtp_code) from None

    try:
        attempt(SECONDS, talk)
    except Failure as failure:
        log.warning("Mail was not sent: %s %s", failure, failure.status or failure.__cause__ or "")
        raise
