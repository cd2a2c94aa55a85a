"""What moderators and the host have done. The log is one stream of these."""

from typing import Literal

from msgspec import Struct

from domain.events import Event

Action = Literal[
    "ban",
    "unban",
    "rename",
    "hide",
    "unhide",
    "remove",
    "strike",
    "unstrike",
    "dismiss",
    "invite",
    "end_invitation",
    "add_moderator",
    "remove_moderator",
]


class Subject(Struct, frozen=True, omit_defaults=True):
    """What is reported or acted on, by id. A message is given with its game."""

    player: str | None = None
    tournament: str | None = None
    board: str | None = None
    game: str | None = None
    message: int | None = None
    season: str | None = None


class Moderated(Event, name="moderated", version=1):
    action: Action
    subject: Subject
    reason: str
