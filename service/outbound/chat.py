"""Word messages for Discord and Slack. No text becomes markup or a mention in either."""

import re
import textwrap
from collections.abc import Callable, Iterable, Iterator, Sequence
from html import escape
from typing import NamedTuple, TypeVar

from domain.events import Json

Piece = TypeVar("Piece")

LONGEST_PIECE = 500  # Escaping makes a text five times as long at most, which still fits.
DISCORD_CONTENT = 2000
SLACK_SECTION, SLACK_BLOCKS = 3000, 50
SLACK_MESSAGE = 10_000  # Slack documents no limit for all the blocks, but refuses about 13,000.


class Line(NamedTuple):
    text: str
    link: str | None = None


def discord(subject: str, lines: Sequence[Line]) -> list[Json]:
    """Return as many messages as the lines need. Discord shows no subject."""

    def written(line: Line) -> Iterator[str]:
        pieces = [re.sub(r"[\\*_~`|<>\[\]()#@:-]", r"\\\g<0>", each) for each in _pieces(line.text)]
        *others, last = pieces
        yield from others
        yield f"{last}\n{line.link}" if line.link else last

    pieces = (piece for line in lines for piece in written(line))
    return [
        {"content": "\n".join(some), "allowed_mentions": {"parse": []}}
        for some in _filled(pieces, _length, DISCORD_CONTENT)
    ]


def slack(subject: str, lines: Sequence[Line]) -> list[Json]:
    """Return as many messages as the lines need. The `subject` must hold no user's words."""

    def size(sections: list[Json]) -> int:
        """Weigh a section at no less than its share of a message, so that both limits hold."""
        return sum(max(_length(each["text"]), SLACK_MESSAGE // SLACK_BLOCKS) for each in sections)

    return [
        {"text": subject, "blocks": [{"type": "section", "text": s} for each in some for s in each]}
        for some in _filled(_sections(lines), size, SLACK_MESSAGE)
    ]


CHATS = {"discord": discord, "slack": slack}


def _sections(lines: Sequence[Line]) -> Iterator[list[Json]]:
    """Yield Slack's sections, each with any link that belongs under it."""
    pieces: list[str] = []
    for n, line in enumerate(lines, start=1):
        pieces += (escape(each, quote=False) for each in _pieces(line.text))
        if line.link or n == len(lines):
            *others, last = (
                {"type": "plain_text", "text": "\n".join(some), "emoji": False}
                for some in _filled(pieces, _length, SLACK_SECTION)
            )
            yield from ([each] for each in others)
            yield [last, {"type": "mrkdwn", "text": f"<{line.link}>"}] if line.link else [last]
            pieces = []


def _pieces(text: str) -> list[str]:
    return [
        each for line in text.split("\n") for each in textwrap.wrap(line, LONGEST_PIECE) or [""]
    ]


def _length(text: str) -> int:
    """Count a text in UTF-16, the stricter way, and with the line break that follows it."""
    return len(text.encode("utf-16-le")) // 2 + 1


def _filled(pieces: Iterable[Piece], size: Callable[[Piece], int], most: int) -> list[list[Piece]]:
    """Put the pieces, in order, into as few lists as keep within `most`."""
    filled: list[list[Piece]] = []
    room = 0
    for piece in pieces:
        if size(piece) > room:
            filled.append([])
            room = most
        filled[-1].append(piece)
        room -= size(piece)
    return filled
