"""A workbook is read as it is shown: with its merged cells, and without its hidden rows."""

import io

import pytest
import xlwt
from openpyxl import Workbook

from tests.service.features.tournaments.test_rosters import create, upload
from tests.service.features.tournaments.test_workbooks import zipped
from tests.support.client import ok

ROWS = [
    ["氏名", "", "所属"],
    ["姓", "名", ""],
    ["山田", "太郎", "一橋"],
    ["佐藤", "花", ""],
    ["森", "光", "国立"],
    ["林", "葵", ""],
]
HIDDEN = 4  # Rows and columns count from 0.
MERGED = [(0, 0, 0, 1), (0, 1, 2, 2), (2, 3, 2, 2)]  # top, bottom, left and right


def xlsx():
    book = Workbook()
    for row in ROWS:
        book.active.append([cell or None for cell in row])
    for top, bottom, left, right in MERGED:
        book.active.merge_cells(None, top + 1, left + 1, bottom + 1, right + 1)
    book.active.row_dimensions[HIDDEN + 1].hidden = True
    notes = book.create_sheet("Notes", 0)
    notes["A1"] = notes["XFD1048576"] = "x"
    book.save(file := io.BytesIO())
    return file.getvalue()


def xls():
    book = xlwt.Workbook()
    notes, page = book.add_sheet("Notes"), book.add_sheet("Roster", cell_overwrite_ok=True)
    notes.write(0, 0, "x")
    notes.write(65535, 255, "x")
    for number, row in enumerate(ROWS):
        for column, cell in enumerate(row):
            page.write(number, column, cell)
    for corners in MERGED:
        page.merge(*corners)
    page.row(HIDDEN).hidden = True
    book.save(file := io.BytesIO())
    return file.getvalue()


def ods():
    spans = {(top, left): bottom - top + 1 for top, bottom, left, _ in MERGED}

    def cell(text, span=1):
        return (
            f'<table:table-cell table:number-rows-spanned="{span}" office:value-type="string">'
            f"<text:p>{text}</text:p></table:table-cell>"
            if text
            else "<table:covered-table-cell/>"
        )

    roster = "".join(
        f'<table:table-row table:visibility="{"filter" if n == HIDDEN else "visible"}">'
        + "".join(cell(text, spans.get((n, column), 1)) for column, text in enumerate(row))
        + "</table:table-row>"
        for n, row in enumerate(ROWS)
    )
    notes = (
        f"<table:table-row>{cell('x')}</table:table-row>"
        '<table:table-row table:number-rows-repeated="1000000"><table:table-cell/>'
        '</table:table-row><table:table-row><table:table-cell table:number-columns-repeated="999"/>'
        f"{cell('x')}</table:table-row>"
    )
    content = (
        "<office:document-content><office:body><office:spreadsheet>"
        f'<table:table table:name="Notes">{notes}</table:table>'
        f'<table:table table:name="Roster">{roster}</table:table>'
        "</office:spreadsheet></office:body></office:document-content>"
    )
    kind = "application/vnd.oasis.opendocument.spreadsheet"
    return zipped({"mimetype": kind, "META-INF/manifest.xml": "<m/>", "content.xml": content})


@pytest.mark.parametrize("saved", [xlsx, xls, ods])
def test_a_workbook_is_read_as_it_is_shown_whatever_its_other_sheets_hold(aiko, saved):
    answer = ok(upload(aiko, create(aiko), saved()))

    read = [(each["name"], each["club"]) for each in answer["entrants"]]
    assert read == [("山田 太郎", "一橋"), ("佐藤 花", "一橋"), ("林 葵", None)]
    assert (answer["hidden_rows"], answer["ignored_sheets"]) == (1, ["Notes"])


def test_a_sheet_with_a_far_cell_is_not_read_in_part(aiko):
    refused = upload(aiko, create(aiko), xlsx(), "?sheet=1&columns=name&header=0")

    assert "“Notes” can’t be read" in refused.json["detail"]
