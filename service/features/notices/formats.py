"""These word a notice for each kind of webhook. None lets its words become markup or a mention."""

import re
from html import escape

import msgspec

from service.features.notices.wording import Notice
from service.outbound.mail import encoded_words
from service.outbound.webhooks import JSON

Request = tuple[bytes, dict[str, str]]


def discord(message: Notice) -> Request:
    text = re.sub(r"[\\*_~`|<>\[\]()#@:-]", r"\\\g<0>", message.text)
    body = {"content": f"{text}\n{message.link}", "allowed_mentions": {"parse": []}}
    return msgspec.json.encode(body), JSON


def slack(message: Notice) -> Request:
    words = {"type": "plain_text", "text": escape(message.text, quote=False), "emoji": False}
    link = {"type": "mrkdwn", "text": f"<{message.link}>"}
    blocks = [{"type": "section", "text": each} for each in (words, link)]
    return msgspec.json.encode({"text": message.subject, "blocks": blocks}), JSON


def ntfy(message: Notice) -> Request:
    return message.text.encode(), {
        "Content-Type": "text/plain; charset=utf-8",
        "Title": encoded_words("Title", message.subject, newline=""),  # HTTP has no folding.
        "Click": message.link,
    }


FORMATS = {"discord": discord, "slack": slack, "ntfy": ntfy}
