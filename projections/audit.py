"""A tournament's audit trail says who changed what, from what to what, when and why."""

from msgspec.structs import replace

from domain.events import Event, Json, plain
from domain.log import Cause, Entry
from domain.tournament import events as e
from domain.tournament.state import Round, Tournament
from projections.holders import holder_of
from projections.settings_changes import changed
from projections.tournament_views import Holder
from projections.views import View

# The trail is public, so it leaves out the draws, which are secret until they are published.
_LEFT_OUT = {
    *("board", "name_key", "members", "games"),
    *("rounds", "field", "byes", "resting", "ahead", "beaten", "groups"),
}
_DRAWS = {"round_drawn", "round_reseated"}


class AuditLine(View, frozen=True):
    version: int
    at: int
    by: str | None
    type: str
    reason: str | None
    data: Json
    changes: Json  # It holds the value before and the value after, by field or by entrant.
    holders: dict[str, Holder]  # They held the places that the line names, at that time.


def line(before: Tournament, after: Tournament, cause: Cause, entry: Entry) -> AuditLine:
    event, name = entry.event, entry.event.stored_name
    hidden = _LEFT_OUT | ({"tables"} if name in _DRAWS else set())
    data = {key: value for key, value in plain(event).items() if key not in hidden}
    changes, named = _changes(before, after, event)
    if isinstance(event, e.ResultReported):
        data["scores_before"] = [*before.heat(event.round, event.table).scores]
    if "entrant" in data:
        named = [data["entrant"]]
    holders = {each: holder_of(after, each) for each in named}
    if isinstance(event, e.EntrantSubstituted | e.EntryClaimed | e.ClaimUndone):
        holders["was"] = holder_of(before, event.entrant)
    reason = cause.command.get("reason")
    return AuditLine(entry.version, entry.at, cause.by, name, reason, data, plain(changes), holders)


def blanked(line: AuditLine) -> AuditLine:
    """Return the line without anything that an admin typed."""
    data = {key: value for key, value in line.data.items() if key not in ("terms", "club")}
    typed = line.type in ("terms_changed", "entrant_changed")
    return replace(line, reason=None, data=data, changes={} if typed else line.changes)


def for_the_public(line: AuditLine, published: int) -> AuditLine:
    """Hide unpublished seats, and who is kept apart, along with a reason that might name them."""
    if line.type == "apart_set":
        return replace(line, data={"pairs": []}, reason=None, changes={}, holders={})
    if line.type == "round_reseated" and line.data["round"] > published:
        return replace(line, changes={}, holders={})
    return line


def _changes(before: Tournament, after: Tournament, event: Event) -> tuple[Json, list[str]]:
    """Return what the event changed, and the entrants whom those changes name."""
    match event:
        case e.TermsChanged():
            return changed(plain(before.terms), plain(after.terms)), []
        case e.EntrantChanged(entrant, seed, club):
            was = before.entrants[entrant]
            return changed({"seed": was.seed, "club": was.club}, {"seed": seed, "club": club}), []
        case e.ResultReported(number, table):
            old, new = before.heat(number, table), after.heat(number, table)
            places = {each: [old.result.get(each), place] for each, place in new.result.items()}
            return places, [*places]
        case e.PlacesReported(number, table):
            return {}, [*after.heat(number, table).entrants]
        case e.RoundReseated(number):
            moves = changed(_seats(before.round(number)), _seats(after.round(number)))
            return moves, [*moves]
        case e.ApartSet():
            pairs = changed(_apart(before), _apart(after))
            return pairs, [entrant for pair in pairs for entrant in pair.split()]
    return {}, []


def _seats(round_: Round) -> Json:
    """Return each entrant's table and seat, counted from 1."""
    return {
        entrant: [table, seat]
        for table, heat in enumerate(round_.heats, start=1)
        for seat, entrant in enumerate(heat.entrants, start=1)
    }


def _apart(t: Tournament) -> Json:
    return {" ".join(pair): True for pair in t.apart}
