"""These word a notice for each kind of webhook, as the requests that carry it."""

import msgspec

from service.features.notices.wording import Notice
from service.outbound.chat import CHATS, Line
from service.outbound.mail import encoded_words
from service.outbound.webhooks import JSON

FORMATS = (*CHATS, "ntfy")


def requests_for(notice: Notice, format: str) -> list[tuple[bytes, dict[str, str]]]:
    if chat := CHATS.get(format):
        messages = chat(notice.subject, [Line(notice.text, notice.link)])
        return [(msgspec.json.encode(each), JSON) for each in messages]
    headers = {
        "Content-Type": "text/plain; charset=utf-8",
        "Title": encoded_words("Title", notice.subject, newline=""),  # HTTP has no folding.
        "Click": notice.link,
    }
    return [(notice.text.encode(), headers)]
