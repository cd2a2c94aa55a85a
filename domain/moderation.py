"""The moderation log is one stream of what moderators and the host have done."""

from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

from msgspec import Struct

from domain.decider import Context, Decider
from domain.events import Command, Event
from domain.log import Entry

_OnPlayer = Literal["ban", "unban", "rename", "add_moderator", "remove_moderator"]
_OnThing = Literal["hide", "unhide", "remove", "strike", "unstrike"]
Action = Literal[_OnPlayer, _OnThing, "dismiss", "invite", "end_invitation"]


class Subject(Struct, frozen=True, omit_defaults=True):
    """A subject names what is reported or acted on, by id. A message is given with its game."""

    player: str | None = None
    tournament: str | None = None
    board: str | None = None
    game: str | None = None
    message: int | None = None
    season: str | None = None
    study: str | None = None


class Moderated(Event, name="moderated", version=1):
    action: Action
    subject: Subject
    reason: str
    key: str | None = None  # This names the report that is dismissed, or the ended invitation.


class Moderate(Command, type="moderate", unlogged=("line",)):
    line: Moderated


class Log(NamedTuple):
    length: int = 0
    hidden: Mapping[Subject, Entry] = {}  # Each has the line that hid it, oldest first.


def decide(log: Log | None, command: Command, context: Context[None]) -> list[Event]:
    """Log a moderator's decision. The thing that it concerns has judged it already."""
    assert isinstance(command, Moderate)
    return [command.line]


def replay(log: Log | None, entries: Sequence[Entry]) -> Log:
    hidden = dict(log.hidden) if log else {}
    for entry in entries:
        line = entry.event
        assert isinstance(line, Moderated)
        if line.action in ("hide", "unhide", "remove"):
            hidden.pop(line.subject, None)
        if line.action == "hide":
            hidden[line.subject] = entry
    return Log(entries[-1].version, hidden)


MODERATION = Decider[Log, None](initial=Log(), decide=decide, evolve=replay)
