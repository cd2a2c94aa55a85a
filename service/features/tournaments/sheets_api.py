"""These routes read rosters from spreadsheets."""

from dataclasses import replace
from typing import Annotated

import msgspec
from flask import request
from msgspec import UNSET

from domain.events import Json
from domain.messages import Refusal, not_one_of
from domain.schemas import Between, Length
from projections.views import View, about
from service.features.tournaments import persons, roster, sheets, workbooks
from service.features.tournaments.access import PREFIX, Acting, tournament_admin
from service.features.tournaments.headings import FIELDS, LAST_HEADER_ROW
from service.features.tournaments.registration import Applicant, Registration
from service.features.tournaments.views import EntrantView
from service.http import scopes
from service.http.limits import UPLOADS
from service.http.requests import Code, Maybe, Query
from service.http.routes import Routes, Upload
from service.http.viewer import Viewer
from service.runtime.threads import run_in_thread

routes = Routes("spreadsheets", "Rosters as CSV or workbooks", scopes.ORGANISE, PREFIX)
IMPORT = "/entrants/import"
_TEXT, _BINARY = {"schema": {"type": "string"}}, {"schema": {"type": "string", "format": "binary"}}
A_ROSTER = Upload(1024 * 1024, {"text/csv": _TEXT, "application/octet-stream": _BINARY})
SHOWN = 12  # A preview shows this many rows.


_COLUMNS = f"Each one's field, as in `name,,club`: {', '.join(FIELDS)} or nothing. Else as headed."


class RosterQuery(Query):
    encoding: Annotated[Code, about("For CSV that is neither UTF-8 nor marked UTF-16.")] = None
    columns: Annotated[str | None, Length(0, 2000), about(_COLUMNS)] = None
    header: Annotated[int | None, Between(0, LAST_HEADER_ROW), about("Header row, or 0.")] = None
    sheet: Annotated[int | None, Between(1, 100), about("A workbook's sheet, from 1.")] = None

    @property
    def named_encoding(self) -> str | None:
        return self.encoding or request.mimetype_params.get("charset") or None

    @property
    def fields(self) -> list[str] | None:
        return [each.strip() for each in self.columns.split(",")] if self.columns else None

    def __post_init__(self) -> None:
        if not {*(self.fields or ())} <= {*FIELDS, ""}:
            raise not_one_of("columns", FIELDS)


class RosterRowView(View, frozen=True):
    row: int
    name: str
    seed: int | None
    club: str | None


class IgnoredColumnView(View, frozen=True):
    column: Annotated[int, about("Its number, from 1.")]
    heading: str


class LeftOutView(View, frozen=True, kw_only=True):
    ignored_columns: Annotated[Maybe[list[IgnoredColumnView]], about("Unread columns.")] = UNSET
    skipped_rows: Annotated[Maybe[list[int]], about("Titles, totals and the like.")] = UNSET
    hidden_rows: Annotated[Maybe[int], about("How many hidden rows were not read.")] = UNSET
    ignored_sheets: Annotated[Maybe[list[str]], about("A workbook's other sheets.")] = UNSET


class ImportedRosterView(LeftOutView, frozen=True):
    entrants: list[EntrantView]


class RosterView(LeftOutView, frozen=True):
    sheets: Annotated[list[str], about("The names of a workbook's sheets.")]
    sheet: int
    rows: Annotated[list[list[str]], about("The top of the file, from row 1.")]
    header: int
    columns: list[str]
    guessed: Annotated[bool, about("No heading was known. To import, send `columns` and `header`.")]
    count: int
    entrants: Annotated[list[RosterRowView], about("The first few.")]
    problem: Annotated[str | None, about("Why the file would be refused, if it would.")]
    encoding: Annotated[str | None, about("What the file was read as. A workbook has none.")]
    encoding_guessed: Annotated[bool, about("Check the names. To import, send `encoding`.")]
    names_to_check: Annotated[list[str], about("The first names and clubs that are not ASCII.")]


def _layout(file: bytes, encoding: str | None, query: RosterQuery, viewer: Viewer) -> roster.Layout:
    if workbooks.is_workbook(file):
        book = workbooks.as_csv(file)  # This needs no thread, since it waits for a process.
    else:
        decoded = run_in_thread(lambda: sheets.decode(file, encoding, viewer.language))
        book = [workbooks.Sheet(text=decoded)]
    texts = [(each.name, each.text) for each in book]
    layout = run_in_thread(lambda: roster.lay_out(texts, query.sheet, query.header, query.fields))
    chosen = book[layout.sheet - 1]
    return replace(layout, hidden=chosen.hidden, whole=chosen.whole)


def _left_out(layout: roster.Layout) -> Json:
    """Return the fields of a LeftOutView that have anything to say."""
    left = run_in_thread(layout.left_out)
    fields = {
        "ignored_columns": [IgnoredColumnView(*each) for each in left.columns],
        "skipped_rows": left.rows,
        "hidden_rows": left.hidden_rows,
        "ignored_sheets": left.sheets,
    }
    return {name: value for name, value in fields.items() if value}


@routes.post(IMPORT, access=tournament_admin, limits=(UPLOADS,), upload=A_ROSTER)
def import_roster(
    acting: Acting, registration: Registration, query: RosterQuery, file: bytes
) -> ImportedRosterView:
    """Enter all of a roster or none of it. It is CSV, or an `.xlsx`, `.xls` or `.ods` workbook."""
    layout = _layout(file, query.named_encoding, query, acting.me)
    layout.require_certain()
    rows = msgspec.convert(run_in_thread(layout.people), list[Applicant])
    entered = registration.enter(acting, [registration.from_roster(acting.before, r) for r in rows])
    return ImportedRosterView(entered, **_left_out(layout))


@routes.post(f"{IMPORT}/preview", access=tournament_admin, limits=(UPLOADS,), upload=A_ROSTER)
def preview_roster(viewer: Viewer, query: RosterQuery, file: bytes) -> RosterView:
    """See how a roster would be read. Nothing is stored."""
    encoding, guess = None, None
    if not workbooks.is_workbook(file):
        encoding = sheets.certain_encoding(file, query.named_encoding)
        if not encoding:
            guess = run_in_thread(lambda: sheets.likeliest_encoding(file, viewer.language))
    layout, people, problem = _layout(file, encoding or guess, query, viewer), [], None
    try:
        people = run_in_thread(layout.people)
    except Refusal as refusal:
        problem = viewer.localize(refusal.reason)
    first = [
        RosterRowView(each["row"], persons.shown_name(each), each["seed"], each["club"])
        for each in people[:SHOWN]
    ]
    shown = (word for each in people for word in (persons.shown_name(each), each["club"] or ""))
    return RosterView(
        sheets=layout.sheets,
        sheet=layout.sheet,
        rows=layout.top(layout.header + SHOWN),
        header=layout.header,
        columns=layout.columns,
        guessed=layout.guessed,
        count=len(people),
        entrants=first,
        problem=problem,
        encoding=encoding or guess,
        encoding_guessed=bool(guess),
        names_to_check=[*dict.fromkeys(word for word in shown if not word.isascii())][:SHOWN],
        **(_left_out(layout) if people else {}),
    )
