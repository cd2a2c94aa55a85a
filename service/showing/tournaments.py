"""Tournaments, with their entrants, rounds, standings and audit trails."""

from collections.abc import Sequence
from typing import Any

from domain.events import Json
from domain.messages import not_found
from domain.timestamps import to_rfc3339
from domain.tournament.elimination import TIE_RULE
from domain.tournament.scoring import TIEBREAKS
from projections import audit
from projections.names import ERASED
from service.bookmarks import Bookmark, cut_page
from service.http.context import localized, velodrome, viewer_id
from service.showing.games import person
from service.stream_names import tournament_stream


def read(tournament: str, *documents: str) -> list[Any]:
    """Never older than a change that has been answered."""
    [found] = velodrome().projector.read([tournament_stream(tournament)], *documents)
    if not found:
        raise not_found()
    return found


def shown_tournament(tournament: str, overview: Json) -> Json:
    names = velodrome().players.names(overview["admins"])
    shown = {"id": tournament, **overview, "created_at": to_rfc3339(overview["created_at"])}
    shown["admins"] = [person(admin, names) for admin in overview["admins"]]
    shown["tie_rule"] = (
        localized(TIE_RULE) if overview["format"]["type"] in ("knockout", "keirin") else None
    )
    if viewer_id() in overview["admins"]:
        shown["invite"] = velodrome().desk.invite(tournament)
    else:
        shown["apart"] = []
    return shown


def shown_tournaments(listing: str, limit: int, after: Bookmark | None) -> Json:
    before = after.on_list(tournament_stream) if after else None
    ids, bookmark = cut_page(velodrome().store.views.listed(listing, limit + 1, before), limit)
    found = zip(
        ids, velodrome().projector.read([*map(tournament_stream, ids)], "overview"), strict=True
    )
    return {
        "tournaments": [shown_tournament(tournament, *each) for tournament, each in found if each],
        "next": bookmark.cursor if bookmark else None,
    }


def entrant_names(tournament: str, entrants: Sequence[Json]) -> dict[str, str]:
    found = velodrome().desk.names(tournament, entrants)
    return {entrant: name or localized(ERASED) for entrant, name in found.items()}


def shown_entrants(tournament: str, entrants: Sequence[Json]) -> list[Json]:
    names = entrant_names(tournament, entrants)
    return [
        {k: v for k, v in each.items() if k != "name_id"} | {"name": names[each["id"]]}
        for each in entrants
    ]


def visible_rounds(tournament: str) -> list[Json]:
    """A draft is for the admins. So are clashes, since at a small table they name the pair."""
    overview, rounds = read(tournament, "overview", "rounds")
    if viewer_id() in overview["admins"]:
        return list(rounds)
    published = (each for each in rounds if each["status"] != "draft")
    return [each | {"clashes": each["club_clashes"]} for each in published]


def shown_standings(tournament: str) -> Json:
    overview, entrants, rows = read(tournament, "overview", "entrants", "standings")
    people = {each["id"]: each for each in shown_entrants(tournament, entrants)}
    return {
        "standings": [
            row | {key: people[row["entrant"]][key] for key in ("name", "club", "status")}
            for row in rows
        ],
        "winners": [
            row["entrant"]
            for row in rows
            if overview["status"] == "finished"
            and row["rank"] == 1
            and row["played"]
            and people[row["entrant"]]["status"] != "disqualified"
        ],
        "tiebreaks": [
            {
                "name": name,
                "title": localized(TIEBREAKS[name].title),
                "explanation": localized(TIEBREAKS[name].explanation),
            }
            for name in overview["scoring"]["tiebreaks"]
        ],
    }


def shown_audit(tournament: str) -> list[Json]:
    overview, lines = read(tournament, "overview", "audit")
    if viewer_id() not in overview["admins"]:
        lines = [audit.for_the_public(line) for line in lines]
    ids = {each for line in lines for each in (line["by"], line["data"].get("player")) if each}
    known = velodrome().players.names(ids)
    players = {player: known.get(player) or localized(ERASED) for player in ids}
    subjects = list(audit.subjects(lines))
    called = entrant_names(tournament, [each for each in subjects if each])
    return [
        line
        | {
            "at": to_rfc3339(line["at"]),
            "by": person(line["by"], players),
            "text": localized(audit.tell(line, called[about["id"]] if about else None, players)),
        }
        for line, about in zip(lines, subjects, strict=True)
    ]
