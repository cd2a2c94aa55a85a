"""Tell a roster's people from the titles, headers and totals that stand among them.

A row is skipped if its words are unmistakable, or if both its words and its place show that it is
no person. Where there is doubt the roster is refused, because skipping a person is as wrong as
entering a title.
"""

import re
from collections.abc import Sequence
from itertools import zip_longest
from typing import NamedTuple

from domain.messages import Refusal, msg
from service.features.accounts import names
from service.features.tournaments.headings import fields_of, meanings_of, names_somebody
from service.features.tournaments.sheets import fault

USUAL = 5  # This many rows that all have several cells make a row with one cell suspect.

_PEOPLE = "(players|entrants|entries|participants|people|teams|pairs|(wo)?men)"
_TOTAL = re.compile(
    r"((grand |sub-?)?totals?|summary|count|average|(total )?(number|no\.) of|gesamt|summe|anzahl"
    r"|totale|totaal|razem|итого|всего|合計|総計|小計|集計|総数|(合計|参加)?人数|参加者数|以上|合计|합계)"
    rf"( (of )?{_PEOPLE})?[\W\d]*[名人組]?\W*|\d+ {_PEOPLE}( in (all|total))?"
)
_TOTALLING = re.compile(r"\btotal\b|合計")
_SUMMARY = re.compile(r"(summary|集計)\W*")  # All that follows it is suspect.
_SECTION = re.compile(r"section|division|category|group|class|部門|区分|グループ|クラス|.*:")
# These could be somebody's name, so they count only in a row that has no other words.
_ALONE = re.compile(
    r"sum|計[\W\d]*[名人組]?|(wo)?men|ladies|boys|girls|juniors|seniors|男子|女子|.+の部|.+部門"
    r"|(section|division|category)\b.*|.+ (section|division|category)|end of (list|report|file)"
    r"|(group|class|部門|区分|グループ|クラス)( ?\d+| \w|:.*)|[-=_*`]{3,}"
    r"|※.*|.+: .+|(generated|exported|printed|(last )?updated|page) .*\d.*"
)
# These are nobody's name, wherever they stand.
_UNMISTAKABLE = re.compile(rf"(section|summary|(total|(total )?number of) {_PEOPLE})[\W\d]*")
_ORNAMENTS = " -=*#~[]<>【】■□●◆"


class Row(NamedTuple):
    number: int
    cells: list[str]
    after_gap: bool  # The row above it is empty.

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


class Head(NamedTuple):
    """A head is all that stands above a roster's first person."""

    titles: list[list[str]]  # These are the rows above the header, without the empty ones.
    cells: list[str]  # This is the header's own row.
    headings: list[str]
    columns: list[str]
    after_gap: bool  # The row above the header is empty.


def people_among(rows: Sequence[Row], head: Head) -> list[Row]:
    """Return the rows that are people, or refuse a row that may or may not be one."""
    if len(rows) > 2 and all(row.after_gap for row in rows[1:]):  # The file is double-spaced.
        rows = [row._replace(after_gap=False) for row in rows]
    sections: list[list[Row]] = [[]]
    headers: list[Row] = []
    for row in rows:
        if _repeats_the_header(row, head):
            headers.append(row)
            sections.append([])
        else:
            sections[-1].append(row)
    people = []
    for section, header in zip_longest(sections, headers):
        untitled = _without_title(section, header, head) if header else section
        people += _without_labels(untitled, head)
    _require_no_lone_title(people)
    _require_no_count(people)
    return people


def _repeats_the_header(row: Row, head: Head) -> bool:
    """Say whether the row is the header again. Headings in other columns are refused."""
    if _same(row.cells, head.cells):
        return True
    if any(_same(row.cells, each) for each in head.titles):
        return False
    meanings = meanings_of(row.cells[: len(head.columns) + 1])
    if not names_somebody(meanings):
        return False
    if len({*meanings} - {""}) < 2 and not _same(row.cells[:1], head.cells[:1]):
        return False
    in_place = any(each and field for each, field in zip(meanings, head.columns, strict=False))
    if not in_place and not {*map(_plain, row.filled)} & {*map(_plain, head.cells)}:
        return False  # It is somebody whose other cells happen to say "Player" and "Team".
    first = fields_of(meanings_of(head.headings))
    pairs = zip_longest(row.cells, fields_of(meanings), first, fillvalue="")
    if any(cell and field != before for cell, field, before in pairs):
        reason = msg("These headings differ from those above. Import each part by itself.")
        raise fault(row.number, reason)
    return True


def _without_title(section: list[Row], header: Row, head: Head) -> list[Row]:
    """Return a section less its last rows, where those are the title of the header below them."""
    rows = list(section)
    while rows and any(_echoes(rows[-1], title) for title in head.titles):
        header = rows.pop()
    if not rows or 0 < len(head.titles) <= len(section) - len(rows):
        return rows
    if header.after_gap and not rows[-1].after_gap:
        return rows
    if _is_label(last := rows[-1], head):
        return [*rows[:-1], last._replace(after_gap=True)]  # The header sets it apart.
    shapes = [_shape(title) for title in head.titles]
    start = max((n for n, row in enumerate(rows) if row.after_gap), default=None)
    block = [] if start is None else rows[start:]
    shaped = all(len(row.filled) == 1 and _shape(row.cells) in shapes for row in block)
    if 0 < len(block) <= len(shapes) and shaped and header.after_gap == head.after_gap:
        return rows[:start]
    lone = len(last.filled) == 1 < len(head.columns)
    if lone or _shape(last.cells) in shapes or (last.after_gap and not header.after_gap):
        raise _doubt(last)
    return rows


def _without_labels(section: list[Row], head: Head) -> list[Row]:
    """Return a section's people. Below a total or a summary, only labels are expected."""
    people, apart, totals, summary = [], False, False, False
    for row in section:
        first = _plain(row.filled[0])
        apart = apart or row.after_gap or bool(_UNMISTAKABLE.fullmatch(first))
        totals = totals and not row.after_gap
        label, total = _is_label(row, head), bool(_TOTAL.fullmatch(first))
        detailed = _words(row) > 2
        # The name's cell alone may show a title, as in "Section 2,Women".
        titular = row.after_gap and _ALONE.fullmatch(_name(row, head))
        # "Count,Reds" may be somebody and their club, whereas "Count,12" is not.
        if label and apart and not detailed and not (total and _words(row, after=1)):
            totals, summary = totals or total, summary or bool(_SUMMARY.fullmatch(first))
        elif totals or summary or titular or (label and (apart or not detailed)):
            raise _doubt(row)
        else:
            people.append(row)
            apart = False
    return people


def _require_no_lone_title(people: list[Row]) -> None:
    others = [row for row in people if not row.after_gap]
    if len(others) >= USUAL and all(len(row.filled) > 1 for row in others):
        for row in people:
            if len(row.filled) == 1:
                raise _doubt(row)


def _require_no_count(people: list[Row]) -> None:
    """Refuse a row that stands apart with only a number, if that could count the rows above it."""
    for above, row in enumerate(people):
        label, *rest = map(_plain, row.filled)
        if not (row.after_gap and len(rest) == 1 and rest[0].isdecimal()):
            continue
        if int(rest[0]) == above or _TOTALLING.search(label):
            raise _doubt(row)


def _is_label(row: Row, head: Head) -> bool:
    """Say whether the row's words are those of a title, a total or a note."""
    cells = dict(zip(head.columns, row.cells, strict=False))
    if any(character.isdigit() for character in cells.get("player", "")):
        return False  # It has an account's id.
    first, name = _plain(row.filled[0]), _name(row, head)
    named = name != first and any(map(str.isalpha, name))  # "Women,rider42" names a person.
    if not named and _words(row, after=1) == 0 and _ALONE.fullmatch(first):
        return True
    return any(words.fullmatch(cell) for words in (_TOTAL, _SECTION) for cell in (first, name))


def _name(row: Row, head: Head) -> str:
    return _plain(dict(zip(head.columns, row.cells, strict=False)).get("name", ""))


def _echoes(row: Row, title: list[str]) -> bool:
    """Say whether the row begins as a title above the first header does, and has its shape."""
    begins = next(filter(None, title))
    return _shape(row.cells) == _shape(title) and _plain(row.filled[0]) == _plain(begins)


def _words(row: Row, after: int = 0) -> int:
    """Count the filled cells that hold words and no number, leaving out the first few."""
    cells = row.filled[after:]
    return sum(any(map(str.isalpha, each)) and not any(map(str.isdigit, each)) for each in cells)


def _same(cells: list[str], others: list[str]) -> bool:
    pairs = zip_longest(cells, others, fillvalue="")
    return all(one == other or _plain(one) == _plain(other) for one, other in pairs)


def _shape(cells: list[str]) -> list[int]:
    return [n for n, cell in enumerate(cells) if cell]


def _plain(cell: str) -> str:
    plain = names.plain(cell[:100])
    return plain.strip(_ORNAMENTS) or plain


def _doubt(row: Row) -> Refusal:
    reason = msg(
        "“{name}” looks like a footer or a title. Delete the row. If it is an entrant, add them "
        "by hand.",
        name=row.filled[0][:80],
    )
    return fault(row.number, reason)
