"""Reading a roster as people save it."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

import regex

from domain.events import Json
from domain.messages import Refusal, invalid, msg
from domain.tournament.entry import MOST_ENTRANTS
from service.features.accounts import names
from service.features.tournaments import sheets
from service.features.tournaments.headings import (
    LAST_HEADER_ROW,
    fields_of,
    meaning,
    names_somebody,
)
from service.features.tournaments.registration import LONGEST_NAME
from service.features.tournaments.sheets import fault

DELIMITERS = ",;\t"
LAST_SEED = 1_000_000
WIDEST = 50  # columns that are shown

_SEP = re.compile(r'"?sep=([,;\t|:])"?[,;\t ]*(?:\r\n?|\n)', re.IGNORECASE)
_SEED = re.compile(r"[#+']?([0-9]{1,9})(?:[.,]0{0,2})?")  # 1.000 may be a thousand
_PLAYER_ID = re.compile(r"[0-9a-f]{12}")
_FAMILY_FIRST = regex.compile(r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Hangul}]")
_FOOTERS = ("total", "totals", "grand total", "sum", "合計", "総計", "計", "以上", "```")


class Layout(NamedTuple):
    """Where a file has its people."""

    sheets: list[str]
    sheet: int  # from 1
    text: str
    delimiter: str
    header: int  # its row, or 0
    columns: list[str]  # one of FIELDS for each, or nothing
    guessed: bool

    def require_certain(self) -> None:
        """The first row may be somebody's name, or a heading in another language."""
        if self.guessed:
            raise Refusal(
                "invalid_request",
                "No column is headed “name”. Put a header row above the entrants, such as "
                "name,seed,club, or say which column is which, as in ?columns=name,,club&header=0",
            )

    def top(self, count: int) -> list[list[str]]:
        rows = _loosely(self.text, self.delimiter, count)
        return [[cell[:LONGEST_NAME] for cell in cells[:WIDEST]] for cells in rows]

    def people(self) -> list[Json]:
        """Each one's `name`, `seed`, `club`, `player` and `row`, and a pair's `members`."""
        _require_usable(self.columns, self.header)
        people = [_person(row, cells) for row, cells in self._records()]
        if not people:
            raise fault(self.header or 1, msg("Nobody is listed below this header."))
        if names.plain(last := people[-1]["name"]) in _FOOTERS and not people[-1]["player"]:
            reason = msg("“{name}” looks like a footer. Delete the row.", name=last)
            raise fault(people[-1]["row"], reason)
        _require_distinct(people)
        return people

    def _records(self) -> Iterator[tuple[int, dict[str, str]]]:
        below = islice(sheets.rows(self.text, self.delimiter, self.header), self.header, None)
        filled = list(islice((each for each in below if any(each[1])), MOST_ENTRANTS + 1))
        if len(filled) > MOST_ENTRANTS:
            raise Refusal(
                "too_many_entrants", "A tournament has {most} entrants at most.", most=MOST_ENTRANTS
            )
        width, above = len(self.columns), _loosely(self.text, self.delimiter, self.header)
        headings = [*map(meaning, above[-1])] if above and width > 1 else []
        # Some programs end every row with a delimiter. On only some, it means cells have shifted.
        padded = width == 1 or (len(filled) > 1 and len({len(cells) for _, cells in filled}) == 1)
        for row, cells in filled:
            if any(cells[width:]) or (len(cells) > width and not padded):
                reason = msg(
                    "There are more cells than headings. "
                    "Put quotation marks around a name that holds a comma, a semicolon or a tab."
                )
                raise fault(row, reason)
            if not any(headings) or [*map(meaning, cells)] != headings:  # not the header again
                yield row, dict(zip(self.columns, [*cells, *[""] * width], strict=False))


class _Header(NamedTuple):
    row: int
    delimiter: str
    meanings: list[str]

    def merit(self) -> tuple[bool, int, int, int]:
        """A title may say "Player" too, but the header says more."""
        known = {*self.meanings} - {""}
        named = "name" in known or {"first_name", "last_name"} <= known
        return named, len(known), -self.row, len(self.meanings)


def lay_out(
    book: Sequence[tuple[str, str]],
    sheet: int | None = None,
    header: int | None = None,
    columns: list[str] | None = None,
) -> Layout:
    """`book` has each sheet's name and text. What is not given is worked out from the headings."""
    if sheet and sheet > len(book):
        raise invalid("sheet", msg("Give {most} or less.", most=len(book)))
    texts = [_without_preamble(text) for _, text in book]
    sheet = sheet or _likeliest_sheet(texts)
    text, delimiters = texts[sheet - 1]
    found = _find_header(text, delimiters, header)
    guessed = not found and (header is None or not columns)
    row = found.row if found else header or 0
    several = found and len(found.meanings) > 1
    delimiter = found.delimiter if found and several else _likeliest(text, delimiters, row)
    top = _loosely(text, delimiter, row + LAST_HEADER_ROW)
    below = [cells for cells in top[row:] if any(cells)] or [[]]
    columns = columns or (fields_of(found.meanings) if found else _guess(below[0]))
    width = len(top[row - 1]) if 0 < row <= len(top) else min(map(len, below))
    columns = columns + [""] * (width - len(columns))
    return Layout([name for name, _ in book if name], sheet, text, delimiter, row, columns, guessed)


def shown_name(person: Json) -> str:
    return str(person["name"] or " & ".join(each["name"] for each in person["members"]))


def _without_preamble(text: str) -> tuple[str, str]:
    """Also the delimiters that it may have. Excel shows no row for a `sep=` line."""
    text = text.lstrip("\ufeff").rstrip("\x1a")
    return (text[sep.end() :], sep[1]) if (sep := _SEP.match(text)) else (text, DELIMITERS)


def _likeliest_sheet(texts: Sequence[tuple[str, str]]) -> int:
    """The first with known headings, or else the first with anything on it."""
    numbered = list(enumerate(texts, start=1))
    headed = (n for n, each in numbered if len(texts) > 1 and _find_header(*each, None))
    return next(headed, None) or next((n for n, (text, _) in numbered if text.strip()), 1)


def _loosely(text: str, delimiter: str, count: int) -> list[list[str]]:
    """The first rows, as far as they can be read. Reading them all will tell of any fault."""
    rows = []
    with suppress(Refusal):
        for _, cells in islice(sheets.rows(text, delimiter, count), count):
            rows.append(cells)
    return rows


def _find_header(text: str, delimiters: str, row: int | None) -> _Header | None:
    candidates = (
        _Header(number, delimiter, [*map(meaning, cells)])
        for delimiter in delimiters
        for number, cells in enumerate(_loosely(text, delimiter, LAST_HEADER_ROW), start=1)
        if row in (None, number)
    )
    found = (each for each in candidates if names_somebody(each.meanings))
    return max(found, key=_Header.merit, default=None)


def _likeliest(text: str, delimiters: str, header: int) -> str:
    """The delimiter that splits the most rows."""

    def splits(delimiter: str) -> int:
        return sum(len(cells) > 1 for cells in _loosely(text, delimiter, MOST_ENTRANTS)[header:])

    return max(delimiters, key=splits)


def _guess(cells: list[str]) -> list[str]:
    first = next((n for n, cell in enumerate(cells) if any(map(str.isalpha, cell))), 0)
    return [*[""] * first, "name"]


def _require_usable(columns: list[str], header: int) -> None:
    for n, field in enumerate(columns):
        if field not in ("", "player") and (first := columns.index(field)) != n:
            reason = msg(
                "Columns {one} and {other} could both be “{field}”. Keep one.",
                one=first + 1,
                other=n + 1,
                field=field,
            )
            raise fault(header or 1, reason)
    if not {"name", "first_name", "last_name", "member1"} & {*columns}:
        raise Refusal("invalid_request", "Say which column holds the names.")


def _person(row: int, cells: dict[str, str]) -> Json:
    name = cells.get("name") or _joined(cells.get("first_name", ""), cells.get("last_name", ""))
    seed, club, player = (cells.get(field, "") for field in ("seed", "club", "player"))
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
        "player": player.lower() if _PLAYER_ID.fullmatch(player.lower()) and not paired else None,
    } | ({"members": members} if paired else {})


def _joined(first: str, last: str) -> str:
    """A column headed "Name" may hold the whole of it, beside another for the surname."""
    first, last = sheets.unguarded(first), sheets.unguarded(last)
    if first.endswith(f" {last}") or first.startswith(f"{last} "):
        return first
    if last.endswith(f" {first}") or last.startswith(f"{first} "):
        return last
    family_first = _FAMILY_FIRST.match(first) and _FAMILY_FIRST.match(last)
    return f"{last} {first}" if family_first else f"{first} {last}".strip()


def _tidy(row: int, cell: str, field: str) -> str:
    try:
        return names.tidy(sheets.unguarded(cell), field, LONGEST_NAME)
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


def _require_distinct(people: list[Json]) -> None:
    rows: dict[str, int] = {}
    for row, person in (
        (each["row"], one) for each in people for one in each.get("members", [each])
    ):
        who = person.get("player") or names.plain(person["name"])
        if (first := rows.setdefault(who, row)) != row:
            raise Refusal(
                "already_entered",
                "Row {row}: “{name}” is in row {first} too.",
                row=row,
                name=person["name"],
                first=first,
            ).with_facts(row=row)
