"""One row of a roster is read as a person or a pair: the name, seed, club and account."""

import re
import unicodedata

import regex

from domain.events import Json
from domain.messages import Refusal, msg
from service.features.accounts import names
from service.features.tournaments import sheets
from service.features.tournaments.registration import LONGEST_NAME
from service.features.tournaments.requests import LAST_SEED, LONGEST_EXTERNAL_ID
from service.features.tournaments.sheets import fault

_SEED = re.compile(r"[#+']?([0-9]{1,9})(?:[.,]0{0,2})?")  # "1.000" may be a thousand.
_PLAYER_ID = re.compile(r"[0-9a-f]{12}")
_FAMILY_FIRST = regex.compile(r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Hangul}]")


def read(row: int, cells: dict[str, str]) -> Json:
    """Return the person or the pair in a row, whose cells are given by field."""
    name = cells.get("name") or _joined(cells.get("first_name", ""), cells.get("last_name", ""))
    seed, club, player = (cells.get(field, "") for field in ("seed", "club", "player"))
    own_id = cells.get("external_id")
    paired = bool(cells.keys() & {"member1", "member2"})
    partners = [cells.get("member1", ""), cells.get("member2", "")] if paired else []
    if not all(partners or [name]):
        raise fault(row, msg("The name is missing."))
    members = [{"name": _tidy(row, each, "name")} for each in partners]
    return {
        "row": row,
        "name": name and _tidy(row, name, "name"),
        "seed": _seed(row, seed) if seed else None,
        "club": _tidy(row, club, "club") if club else None,
        "external_id": _tidy(row, own_id, "external_id", LONGEST_EXTERNAL_ID) if own_id else None,
        "player": player.lower() if _PLAYER_ID.fullmatch(player.lower()) and not paired else None,
    } | ({"members": members} if paired else {})


def shown_name(person: Json) -> str:
    return str(person["name"] or " & ".join(each["name"] for each in person["members"]))


def _joined(first: str, last: str) -> str:
    """Join a first and a last name, unless either cell already holds the whole name."""
    first, last = sheets.unguarded(first), sheets.unguarded(last)
    if first.endswith(f" {last}") or first.startswith(f"{last} "):
        return first
    if last.endswith(f" {first}") or last.startswith(f"{first} "):
        return last
    family_first = _FAMILY_FIRST.match(first) and _FAMILY_FIRST.match(last)
    return f"{last} {first}" if family_first else f"{first} {last}".strip()


def _tidy(row: int, cell: str, field: str, longest: int = LONGEST_NAME) -> str:
    try:
        return names.tidy(sheets.unguarded(cell), field, longest)
    except Refusal as refusal:
        raise fault(row, refusal.reason) from None


def _seed(row: int, cell: str) -> int:
    number = _SEED.fullmatch(unicodedata.normalize("NFKC", cell))
    if number and 1 <= int(number[1]) <= LAST_SEED:
        return int(number[1])
    reason = msg(
        "The seed “{seed}” is not a whole number from 1 to {most}.", seed=cell[:40], most=LAST_SEED
    )
    raise fault(row, reason)


def require_distinct(people: list[Json]) -> None:
    rows: dict[str, int] = {}
    everybody = ((each["row"], one) for each in people for one in each.get("members", [each]))
    for row, person in everybody:
        who = person.get("player") or names.plain(person["name"])
        if (first := rows.setdefault(who, row)) != row:
            raise Refusal(
                "already_entered",
                "Row {row}: “{name}” is in row {first} too.",
                row=row,
                name=person["name"],
                first=first,
            ).with_facts(row=row)
