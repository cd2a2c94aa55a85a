"""A tournament's audit trail: who changed what, when and why."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from domain.events import Json, plain
from domain.log import Cause, Entry
from domain.messages import Message, msg
from projections.views import View

_SENTENCES = {
    "tournament_created": msg("The tournament was created."),
    "terms_changed": msg("The settings were changed."),
    "admin_added": msg("{player} became an admin."),
    "admin_removed": msg("{player} is no longer an admin."),
    "entrant_added": msg("{entrant} was entered."),
    "entrant_changed": msg("The seed or club of {entrant} was changed."),
    "entrant_admitted": msg("{entrant} was admitted."),
    "entrant_checked_in": msg("{entrant} checked in."),
    "entrant_dropped": msg("{entrant} dropped out."),
    "entrant_disqualified": msg("{entrant} was disqualified."),
    "entrant_reinstated": msg("The disqualification of {entrant} was undone."),
    "entrant_substituted": msg("{entrant} came in as a substitute."),
    "apart_set": msg("The pairs to keep apart were changed."),
    "league_drawn": msg("The league was drawn. Rematches: {rematches}."),
    "round_drawn": msg("Round {round} was drawn."),
    "round_reseated": msg("The seats of round {round} were changed."),
    "round_discarded": msg("The draw of round {round} was discarded."),
    "round_published": msg("Round {round} was published."),
    "round_withdrawn": msg("Round {round} was withdrawn."),
    "tables_called_off": msg("The unfinished games of round {round} were called off."),
    "result_reported": msg("Round {round}, table {table}: places by seat {places}."),
    "round_clocks_changed": msg("The clocks of round {round} were extended, paused or resumed."),
    "tournament_finished": msg("The tournament finished."),
    "tournament_cancelled": msg("The tournament was cancelled."),
}
# The trail is public, and a draw is not until it is published.
_LEFT_OUT = {"name_key", "rounds", "field", "byes", "resting", "games"}
_DRAWS = {"round_drawn", "round_reseated"}


class AuditLine(View, frozen=True):
    version: int
    at: int
    by: str | None
    type: str
    reason: str | None
    data: Json


class Holder(NamedTuple):
    """Who holds an entrant's place: a player, or somebody whose name is kept under `name_id`."""

    player: str | None
    name_id: str


def lines(cause: Cause, entries: Sequence[Entry]) -> Iterator[AuditLine]:
    for entry in entries:
        name = entry.event.stored_name
        hidden = _LEFT_OUT | ({"tables"} if name in _DRAWS else set())
        data = {key: value for key, value in plain(entry.event).items() if key not in hidden}
        yield AuditLine(entry.version, entry.at, cause.by, name, cause.command.get("reason"), data)


def for_the_public(line: AuditLine) -> AuditLine:
    """Who is kept apart is for the admins, and the reason might well name them."""
    return replace(line, data={"pairs": []}, reason=None) if line.type == "apart_set" else line


def subjects(trail: Sequence[AuditLine]) -> Iterator[Holder | None]:
    """Who held the entrant's place at each line: not a substitute who came later."""
    holders: dict[str | None, Holder] = {}
    for line in trail:
        data = line.data
        if line.type in ("entrant_added", "entrant_substituted"):
            holders[data["entrant"]] = Holder(
                data["player"], data.get("name_id") or data["entrant"]
            )
        yield holders.get(data.get("entrant"))


def message_of(line: AuditLine, entrant: str | None, players: Mapping[str, str]) -> Message:
    named = {"entrant": entrant, "player": players.get(line.data.get("player") or "")}
    counts = {key: line.data.get(key) for key in ("round", "table", "places", "rematches")}
    return Message(_SENTENCES[line.type].text, named | counts)
