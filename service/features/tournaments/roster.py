"""This finds the people in a roster as it was saved: its sheet, header, columns and rows."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import islice, zip_longest
from typing import NamedTuple

from domain.events import Json
from domain.messages import Refusal, invalid, msg
from domain.tournament.entry import MOST_ENTRANTS, too_many_entrants
from service.features.tournaments import persons, sections, sheets
from service.features.tournaments.headings import (
    LAST_HEADER_ROW,
    fields_of,
    meanings_of,
    names_somebody,
)
from service.features.tournaments.registration import LONGEST_NAME
from service.features.tournaments.sheets import fault

DELIMITERS = ",;\t"
WIDEST = 50  # This many columns are shown.

_SEP = re.compile(r'"?sep=([,;\t|:])"?[,;\t ]*(?:\r\n?|\n)', re.IGNORECASE)
_READINGS = {"フリガナ", "ふりがな"}
_SCRIPTS = {"漢字", "カナ", "かな", "ローマ字", *_READINGS}


class LeftOut(NamedTuple):
    """This is what a file holds besides the people that are read from it."""

    columns: list[tuple[int, str]]  # Each has its number, from 1, and its heading.
    rows: list[int]
    hidden_rows: int
    sheets: list[str]


@dataclass(frozen=True)
class Layout:
    """A layout says where a file has its people."""

    sheets: list[str]
    sheet: int  # It counts from 1.
    text: str
    delimiter: str
    header: int  # This is the header's row, or 0 if there is none.
    columns: list[str]  # Each is one of FIELDS, or is empty.
    guessed: bool
    stated: bool  # The admin has said which column is which.
    hidden: frozenset[int] = frozenset()  # A workbook's hidden rows are empty in the text.
    whole: bool = True

    def require_certain(self) -> None:
        """Refuse a guessed layout, whose first row may be a name or an unknown heading."""
        self._require_whole()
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
        """Return each person's `name`, `seed`, `club`, `player`, `row` and any `members`."""
        self._require_whole()
        _require_usable(self.columns, self.header)
        if "name" in self.columns and self.header:
            self._require_whole_names(self.columns.index("name"))
        people = [persons.read(row.number, self._fields(row)) for row in self._listed]
        if not people:
            raise fault(self.header or 1, msg("Nobody is listed below this header."))
        persons.require_distinct(people)
        return people

    def left_out(self) -> LeftOut:
        """Say what `people` passed over. Call it only once that has succeeded."""
        listed = {row.number for row in self._listed}
        cells = zip_longest(*(row.cells for row in self._listed), fillvalue="")
        columns = zip_longest(self.columns, self._head.headings, cells, fillvalue="")
        ignored = [
            (n, heading[:LONGEST_NAME])
            for n, (field, heading, below) in enumerate(columns, start=1)
            if not field and (heading or any(below))
        ]
        above = enumerate(_loosely(self.text, self.delimiter, self.header)[:-1], start=1)
        return LeftOut(
            ignored[:WIDEST],
            [number for number, cells in above if any(cells)]
            + [row.number for row in self._filled if row.number not in listed],
            sum(number > self.header for number in self.hidden),
            [name for n, name in enumerate(self.sheets, start=1) if n != self.sheet],
        )

    def _require_whole(self) -> None:
        if not self.whole:
            raise Refusal(
                "invalid_request",
                "The sheet “{sheet}” can’t be read: it has too many cells, or one far from the "
                "rest. Copy the entrants into a new sheet.",
                sheet=self.sheets[self.sheet - 1],
            )

    def _require_whole_names(self, column: int) -> None:
        """Refuse a header whose merged cells spread each name over two columns or two rows."""
        head, beside = self._head, slice(column + 1, column + 2)
        unheaded = not self.stated and self.columns[beside] == head.headings[beside] == [""]
        words = (any(map(str.isalpha, "".join(row.cells[beside]))) for row in self._listed)
        if unheaded and self._listed and all(words):
            reason = msg(
                "Column {column} has no heading, and may hold a part of each name. Give it one, "
                "or say which column is which.",
                column=column + 2,
            )
            raise fault(self.header, reason)
        above = head.titles[-1][column : column + 1] if head.titles and not head.after_gap else []
        if {*above} & _READINGS:
            reason = msg("Each person takes two rows here. Delete the rows that hold the readings.")
            raise fault(self.header, reason)

    @cached_property
    def _head(self) -> sections.Head:
        *above, cells = _loosely(self.text, self.delimiter, self.header) or [[]]
        headings = _headings(above[-1] if above else [], cells)
        titles = [each for each in above if any(each)]
        after_gap = bool(above) and not any(above[-1])
        return sections.Head(titles, cells, headings, self.columns, after_gap)

    @cached_property
    def _filled(self) -> list[sections.Row]:
        """Return the rows below the header that hold anything. Half may be titles and totals."""
        filled: list[sections.Row] = []
        gap = False
        below = islice(sheets.rows(self.text, self.delimiter, self.header), self.header, None)
        for number, cells in below:
            if any(cells):
                filled.append(sections.Row(number, cells, gap and bool(filled)))
            if len(filled) > 2 * MOST_ENTRANTS:
                raise too_many_entrants()
            gap = gap if number in self.hidden else not any(cells)
        return filled

    @cached_property
    def _listed(self) -> list[sections.Row]:
        """Return the rows that are people."""
        rows = sections.people_among(self._filled, self._head)
        if len(rows) > MOST_ENTRANTS:
            raise too_many_entrants()
        width = len(self.columns)
        # Some programs end every row with a delimiter. On only some, it means cells have shifted.
        padded = width == 1 or (len(rows) > 1 and len({len(row.cells) for row in rows}) == 1)
        for number, cells, _ in rows:
            if any(cells[width:]) or (len(cells) > width and not padded):
                reason = msg(
                    "There are more cells than headings. "
                    "Put quotation marks around a name that holds a comma, a semicolon or a tab."
                )
                raise fault(number, reason)
        return rows

    def _fields(self, row: sections.Row) -> dict[str, str]:
        return dict(zip(self.columns, [*row.cells, *[""] * len(self.columns)], strict=False))


class _Header(NamedTuple):
    row: int
    delimiter: str
    cells: list[str]
    meanings: list[str]
    stacked: bool  # It is the lower row of a header that takes two.

    def merit(self) -> tuple[bool, int, bool, int, int]:
        """Rank this as a header. A title may say "Player" too, but the header says more."""
        known = {*self.meanings} - {""}
        named = self.stacked or "name" in known or {"first_name", "last_name"} <= known
        return named, len(known), self.stacked, -self.row, len(self.meanings)

    def comes_before(self, other: "_Header") -> bool:
        """Say whether this heads an earlier section, with fewer headings than the other's."""
        named, known, *_ = self.merit()
        alike = known > 1 or {*self.cells} - {""} <= {*other.cells}
        labelled = any(cell.endswith((":", "：")) for cell in self.cells)  # "Name:" is a label.
        earlier = self.delimiter == other.delimiter and self.row < other.row - 1
        return earlier and named and alike and not labelled


def lay_out(
    book: Sequence[tuple[str, str]],
    sheet: int | None = None,
    header: int | None = None,
    columns: list[str] | None = None,
) -> Layout:
    """Work out what is not given from the headings. `book` has each sheet's name and text."""
    if sheet and sheet > len(book):
        raise invalid("sheet", msg("Give {most} or less.", most=len(book)))
    texts = [_without_preamble(text) for _, text in book]
    sheet = sheet or _likeliest_sheet(texts)
    text, delimiters = texts[sheet - 1]
    found = _find_header(text, delimiters, header)
    guessed, stated = not found and (header is None or not columns), bool(columns)
    row = found.row if found else header or 0
    several = found and len(found.meanings) > 1
    delimiter = found.delimiter if found and several else _likeliest(text, delimiters, row)
    top = _loosely(text, delimiter, row + LAST_HEADER_ROW)
    below = [cells for cells in top[row:] if any(cells)] or [[]]
    columns = columns or (fields_of(found.meanings) if found else _guess(below[0]))
    width = len(top[row - 1]) if 0 < row <= len(top) else min(map(len, below))
    columns = columns + [""] * (width - len(columns))
    titles = [name for name, _ in book if name]
    return Layout(titles, sheet, text, delimiter, row, columns, guessed, stated)


def _without_preamble(text: str) -> tuple[str, str]:
    """Return the text and its possible delimiters. A `sep=` line is no row, as in Excel."""
    text = text.lstrip("\ufeff").rstrip("\x1a")
    return (text[sep.end() :], sep[1]) if (sep := _SEP.match(text)) else (text, DELIMITERS)


def _likeliest_sheet(texts: Sequence[tuple[str, str]]) -> int:
    """Return the number of the first sheet with known headings, or else with anything on it."""
    numbered = list(enumerate(texts, start=1))
    headed = (n for n, each in numbered if len(texts) > 1 and _find_header(*each, None))
    return next(headed, None) or next((n for n, (text, _) in numbered if text.strip()), 1)


def _loosely(text: str, delimiter: str, count: int) -> list[list[str]]:
    """Return the first rows, as far as they can be read. A full read will report any fault."""
    rows = []
    with suppress(Refusal):
        for _, cells in islice(sheets.rows(text, delimiter, count), count):
            rows.append(cells)
    return rows


def _find_header(text: str, delimiters: str, row: int | None) -> _Header | None:
    found = []
    for delimiter in delimiters:
        rows = _loosely(text, delimiter, LAST_HEADER_ROW)
        for number, (above, cells) in enumerate(zip([[], *rows], rows, strict=False), start=1):
            meanings = meanings_of(headings := _headings(above, cells))
            if row in (None, number) and names_somebody(meanings):
                found.append(_Header(number, delimiter, cells, meanings, headings != cells))
    best = max(found, key=_Header.merit, default=None)
    return best and next(each for each in found if each is best or each.comes_before(best))


def _headings(above: list[str], cells: list[str]) -> list[str]:
    """Return a row's headings, joined with those above it if the header takes two rows.

    In such a header, one heading spans several below it, as 氏名 does 姓 and 名, or 漢字 and カナ.
    """
    pairs = list(zip_longest(above, cells, fillvalue=""))
    own = [lower for upper, lower in pairs if lower != upper]
    spanning = any(lower and not upper for upper, lower in pairs)
    if not (spanning and names_somebody(meanings_of(above))):
        return cells
    meanings = meanings_of(own)
    halved = {"first_name", "last_name"} <= {*meanings} or len(_SCRIPTS & {*own}) > 1
    only_above = meanings_of([upper for upper, lower in pairs if not lower])
    if not (halved or (names_somebody(meanings) and {"club", "team", "seed"} & {*only_above})):
        return cells
    headings, group = [], ""
    for upper, lower in pairs:
        group = upper or group
        if lower in _SCRIPTS and group != lower:
            headings.append(f"{group}({lower})")
        else:
            headings.append(f"{lower}({group})" if lower and group in _SCRIPTS else lower or upper)
    return headings


def _likeliest(text: str, delimiters: str, header: int) -> str:
    """Return the delimiter that splits the most rows."""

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
