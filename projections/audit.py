"""A tournament's audit trail: who changed what, when and why."""

from collections.abc import Iterator, Mapping, Sequence

from domain.events import Json, plain
from domain.log import Cause, Entry
from domain.messages import Message, msg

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


def lines(cause: Cause, entries: Sequence[Entry]) -> Iterator[Json]:
    for entry in entries:
        name = entry.event.stored_name
        hidden = _LEFT_OUT | ({"tables"} if name in _DRAWS else set())
        yield {
            "version": entry.version,
            "at": entry.at,
            "by": cause.by,
            "type": name,
            "reason": cause.command.get("reason"),
            "data": {key: value for key, value in plain(entry.event).items() if key not in hidden},
        }


def for_the_public(line: Json) -> Json:
    """Who is kept apart is for the admins, and the reason might well name them."""
    return line | {"data": {"pairs": []}, "reason": None} if line["type"] == "apart_set" else line


def subjects(trail: Sequence[Json]) -> Iterator[Json | None]:
    """Who held the entrant's place when each line was written: a substitute has no past in it."""
    holders: dict[str, Json] = {}
    for line in trail:
        data = line["data"]
        if line["type"] in ("entrant_added", "entrant_substituted"):
            name = data.get("name_id", data["entrant"])
            holders[data["entrant"]] = {"id": name, "name_id": name, "player": data["player"]}
        yield holders.get(data.get("entrant"))


def tell(line: Json, entrant: str | None, players: Mapping[str, str]) -> Message:
    data = line["data"]
    named = {"entrant": entrant, "player": players.get(data.get("player"))}
    counts = {key: data.get(key) for key in ("round", "table", "places", "rematches")}
    return Message(_SENTENCES[line["type"]].text, named | counts)
