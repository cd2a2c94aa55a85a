"""What is projected from a season's stream. Its standings are added up on reading."""

from collections.abc import Sequence
from typing import NamedTuple

from domain.events import plain
from domain.log import Entry, by_command
from domain.messages import Message, msg
from domain.season.state import Season, replay
from projections.audit import AuditLine
from projections.settings_changes import changed, settings_changed
from projections.views import Document, Projected

ALL = "seasons"
_SENTENCES = {
    "season_created": msg("The season was created."),
    "season_admin_added": msg("{player} became an admin."),
    "season_admin_removed": msg("{player} is no longer an admin."),
    "tournament_counted": msg("{tournament} counts."),
    "tournament_uncounted": msg("{tournament} no longer counts."),
    "people_merged": msg("These are one person: {entries}."),
    "person_split": msg("These are a person of their own: {entries}."),
}


def seasons_of(player: str) -> str:
    return f"player:{player}:seasons"


class SeasonSoFar(NamedTuple):
    season: Season
    audit: list[AuditLine]


def fold(so_far: SeasonSoFar | None, entries: Sequence[Entry]) -> SeasonSoFar:
    s, lines = so_far.season if so_far else None, list(so_far.audit if so_far else [])
    for cause, group in by_command(entries):
        for entry in group:
            before, s = s, replay(s, [entry])
            changes = changed(plain((before or s).terms), plain(s.terms))
            what = entry.event.stored_name, None, plain(entry.event), changes
            lines.append(AuditLine(entry.version, entry.at, cause.by, *what, {}))
    assert s
    return SeasonSoFar(s, lines)


SEASON = Document("season", Season, lambda so_far: so_far.season)
AUDIT = Document("audit", list[AuditLine], lambda so_far: so_far.audit)


def project(so_far: SeasonSoFar) -> Projected:
    s = so_far.season
    lists = [] if s.deleted else [ALL, *map(seasons_of, s.admins)]
    documents = {each.name: each.make(so_far) for each in (SEASON, AUDIT)}
    return Projected(s.version, documents, dict.fromkeys(lists, s.created_at))


def message_of(line: AuditLine, **named: object) -> Message:
    if line.type == "season_changed":
        return settings_changed(line.changes)
    return Message(_SENTENCES[line.type].text, named)
