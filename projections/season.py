"""Project a season's stream. Its standings are not stored, but added up on reading."""

from collections.abc import Sequence

from domain.events import plain
from domain.log import Entry, by_command
from domain.messages import Message, msg, sentences
from domain.season import events as e
from domain.season.state import Season
from projections.audit import AuditLine
from projections.settings_changes import changed, settings_changed
from projections.views import Document, Projected

SEASON = Document("season", Season, lambda s: s)
ALL = "seasons"
_SENTENCES = {
    "season_created": msg("The season was created."),
    "season_admin_added": msg("{player} became an admin."),
    "season_admin_removed": msg("{player} is no longer an admin."),
    "tournament_counted": msg("{tournament} counts."),
    "tournament_uncounted": msg("{tournament} no longer counts."),
    "people_merged": msg("These are one person: {entries}."),
    "person_split": msg("These are a person of their own: {entries}."),
    "season_hidden": msg("A moderator has shown this season again."),
}


def seasons_of(player: str) -> str:
    return f"player:{player}:seasons"


def counting(tournament: str) -> str:
    """Name the list of the seasons that count a tournament."""
    return f"tournament:{tournament}:seasons"


def project(s: Season) -> Projected:
    lists = [] if s.deleted else [*map(seasons_of, s.admins), *map(counting, s.tournaments)]
    if not (s.deleted or s.hidden):
        lists.insert(0, ALL)
    return Projected(s.version, {SEASON.name: s}, dict.fromkeys(lists, s.created_at))


def audit_lines(before: Entry, entries: Sequence[Entry]) -> list[AuditLine]:
    """Make a line of each entry. `before` holds the terms as they were when these began."""
    assert isinstance(before.event, e.SeasonCreated | e.SeasonChanged)
    terms, lines = before.event.terms, []
    for cause, group in by_command(entries):
        for entry in group:
            event, changes = entry.event, {}
            if isinstance(event, e.SeasonChanged):
                changes, terms = changed(plain(terms), plain(event.terms)), event.terms
            what = event.stored_name, None, plain(event), changes
            lines.append(AuditLine(entry.version, entry.at, cause.by, *what, {}))
    return lines


def message_of(line: AuditLine, **named: object) -> Message:
    if line.type == "season_changed":
        return settings_changed(line.changes)
    if line.type == "season_hidden" and line.data["hidden"]:
        return msg("A moderator has hidden this season. Only its admins see it.")
    said = Message(_SENTENCES[line.type].text, named)
    if line.data.get("named_after"):
        return sentences(said, msg("They are shown as {name}.", name=named["name"]))
    return said
