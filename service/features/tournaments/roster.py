"""Reading a roster as people save it."""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from domain.events import Json
from domain.messages import Refusal, msg
from domain.tournament.entry import MOST_ENTRANTS
from service.features.accounts import names
from service.features.tournaments import sheets
from service.features.tournaments.registration import LONGEST_NAME
from service.features.tournaments.sheets import fault

DELIMITERS = ",;\t"
LAST_HEADER_ROW = 100
LAST_SEED = 1_000_000

_SEP = re.compile(r'"?sep=([,;\t|:])"?[,;\t ]*(?:\r\n?|\n)', re.IGNORECASE)
_SEED = re.compile(r"[#+']?([0-9]{1,9})(?:[.,]0{0,2})?")  # 1.000 may be a thousand
_PLAYER_ID = re.compile(r"[0-9a-f]{12}")
_FOOTERS = ("total", "totals", "grand total", "sum", "合計", "総計", "計", "以上", "```")
_HEADINGS = {
    "name": "name names fullname playername entrantname 名前 お名前 なまえ 氏名 姓名 選手名 "
    "参加者名 参加者氏名 プレイヤー名 プレーヤー名",
    # The name, unless another column is plainly that.
    "person": "entrant participant 選手 参加者 プレイヤー プレーヤー",
    "player": "player",  # beside a name, the id of an account
    "half a name": "firstname givenname forename lastname familyname surname 姓 名 名字 苗字",
    "seed": "seed seeds seeding seedno シード シード順 シード順位 シード番号",
    "club": "club clubs clubname クラブ クラブ名 所属 所属名 所属先 所属クラブ 所属団体",
    "team": "team teamname チーム チーム名 団体 団体名",  # likewise, the club
}
_MEANINGS = {word: meaning for meaning, words in _HEADINGS.items() for word in words.split()}


class _Header(NamedTuple):
    row: int
    delimiter: str
    meanings: list[str | None]

    def columns(self, *meanings: str) -> list[int]:
        """Those with the first of these meanings that any column has."""
        meant = next((each for each in meanings if each in self.meanings), "")
        return [n for n, meaning in enumerate(self.meanings) if meaning == meant]

    def merit(self) -> tuple[bool, int, int, int]:
        """A title may say "Player" too, but the header says more."""
        known = len({*self.meanings} - {None})
        return "name" in self.meanings, known, -self.row, len(self.meanings)


def read_roster(file: bytes, encoding: str | None = None) -> list[Json]:
    """Each person's `name`, `seed`, `club`, `player` and `row`."""
    text, delimiters = sheets.decode(file, encoding).lstrip("\ufeff").rstrip("\x1a"), DELIMITERS
    if sep := _SEP.match(text):  # Excel shows no row for it
        text, delimiters = text[sep.end() :], sep[1]
    header = _find_header(text, delimiters)
    columns = _columns(header)
    if len(header.meanings) == 1:
        header = _with_likeliest_delimiter(text, header, delimiters)
    people = [_person(row, cells, columns) for row, cells in _records(text, header)]
    if not people:
        raise fault(header.row, msg("Nobody is listed below this header."))
    if names.plain(last := people[-1]["name"]) in _FOOTERS and not people[-1]["player"]:
        reason = msg("“{name}” looks like a footer. Delete the row.", name=last)
        raise fault(people[-1]["row"], reason)
    _require_distinct(people)
    return people


def _meaning(heading: str) -> str | None:
    if not heading:
        return None
    words = names.plain(heading[:100])
    if exact := _MEANINGS.get(re.sub(r"[\W_]", "", words)):
        return exact
    noted = _MEANINGS.get(re.sub(r"\(.*\)|[\W_]", "", words))  # such as "Seed (optional)"
    return "person" if noted == "name" else noted


def _find_header(text: str, delimiters: str) -> _Header:
    found = []
    for delimiter in delimiters:
        with suppress(Refusal):  # this is the wrong delimiter, or reading the rows will tell
            top = islice(sheets.rows(text, delimiter, LAST_HEADER_ROW), LAST_HEADER_ROW)
            for row, cells in top:
                header = _Header(row, delimiter, [_meaning(cell) for cell in cells])
                if header.columns("name", "person", "player"):
                    found.append(header)
    if not found:
        raise Refusal(
            "invalid_request",
            "No column is headed “name”. Put a header row above the entrants, such as: {example}",
            example="name,seed,club",
        )
    return max(found, key=_Header.merit)


def _columns(header: _Header) -> dict[str, int]:
    found = {
        "name": header.columns("name", "person", "player"),
        "seed": header.columns("seed"),
        "club": header.columns("club", "team"),
    }
    if header.columns("name", "person"):
        found["player"] = header.columns("player")[:1]
    if len(halves := header.columns("half a name")) == 1:  # "name" may be just the other half
        found["name"] = sorted(found["name"] + halves)
    for field, columns in found.items():
        if len(columns) > 1:
            reason = msg(
                "Columns {one} and {other} could both be “{field}”. Keep one.",
                one=columns[0] + 1,
                other=columns[1] + 1,
                field=field,
            )
            raise fault(header.row, reason)
    return {field: columns[0] for field, columns in found.items() if columns}


def _with_likeliest_delimiter(text: str, header: _Header, delimiters: str) -> _Header:
    """A header of one column shows no delimiter, so take any that splits a row below it."""
    for delimiter in delimiters:
        with suppress(Refusal):
            below = islice(sheets.rows(text, delimiter, header.row), header.row, None)
            if any(len(cells) > 1 for _, cells in below):
                return header._replace(delimiter=delimiter)
    return header


def _records(text: str, header: _Header) -> Iterator[tuple[int, list[str]]]:
    below = islice(sheets.rows(text, header.delimiter, header.row), header.row, None)
    filled = list(islice((each for each in below if any(each[1])), MOST_ENTRANTS + 1))
    if len(filled) > MOST_ENTRANTS:
        raise Refusal(
            "too_many_entrants", "A tournament has {most} entrants at most.", most=MOST_ENTRANTS
        )
    width = len(header.meanings)
    # Some programs end every row with a delimiter. On only some rows, it means cells have shifted.
    padded = width == 1 or (len(filled) > 1 and len({len(cells) for _, cells in filled}) == 1)
    for row, cells in filled:
        if any(cells[width:]) or (len(cells) > width and not padded):
            reason = msg(
                "There are more cells than headings. "
                "Put quotation marks around a name that holds a comma, a semicolon or a tab."
            )
            raise fault(row, reason)
        if width == 1 or [_meaning(cell) for cell in cells] != header.meanings:
            yield row, cells + [""] * (width - len(cells))  # and not the header over again


def _person(row: int, cells: list[str], columns: dict[str, int]) -> Json:
    name, seed, club, player = (
        cells[columns[field]] if field in columns else ""
        for field in ("name", "seed", "club", "player")
    )
    if not name:
        raise fault(row, msg("The name is missing."))
    return {
        "row": row,
        "name": _tidy(row, name, "name"),
        "seed": _seed(row, seed) if seed else None,
        "club": _tidy(row, club, "club") if club else None,
        "player": player.lower() if _PLAYER_ID.fullmatch(player.lower()) else None,
    }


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
    for person in people:
        row, who = person["row"], person["player"] or names.plain(person["name"])
        if (first := rows.setdefault(who, row)) != row:
            raise Refusal(
                "already_entered",
                "Row {row}: “{name}” is in row {first} too.",
                row=row,
                name=person["name"],
                first=first,
            ).with_facts(row=row)
