"""Rosters as workbooks, and with the admin saying which column is which."""

import io
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from openpyxl import Workbook

from tests.service.features.tournaments.test_rosters import create, names_in, sheet, upload
from tests.support.client import ok, refusal

ROWS = [["春の大会"], [], ["姓", "名", "シード", "所属"], ["山田", "太郎", 2, 1964], ["佐藤", "花"]]


def xlsx(*sheets, hidden=()):
    book = Workbook()
    book.remove(book.active)
    for n, rows in enumerate(sheets, start=1):
        page = book.create_sheet(f"Sheet {n}")
        page.sheet_state = "hidden" if n in hidden else "visible"
        for row in rows:
            page.append(row)
    book.save(file := io.BytesIO())
    return file.getvalue()


def zipped(parts):
    with ZipFile(file := io.BytesIO(), "w", ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return file.getvalue()


def ods(rows, repeated=1):
    def cell(value):
        kind = "string" if isinstance(value, str) else f'float" office:value="{value}'
        return (
            f'<table:table-cell table:number-columns-repeated="{repeated}" '
            f'office:value-type="{kind}"><text:p>{value}</text:p></table:table-cell>'
        )

    body = "".join(
        f'<table:table-row table:number-rows-repeated="{repeated}">'
        f"{''.join(map(cell, row)) or '<table:table-cell/>'}</table:table-row>"
        for row in rows
    )
    content = (
        "<office:document-content><office:body><office:spreadsheet>"
        f'<table:table table:name="Roster">{body}</table:table>'
        "</office:spreadsheet></office:body></office:document-content>"
    )
    kind = "application/vnd.oasis.opendocument.spreadsheet"
    return zipped({"mimetype": kind, "META-INF/manifest.xml": "<m/>", "content.xml": content})


@pytest.mark.parametrize("saved", [xlsx, ods])
def test_a_workbook_reads_as_its_csv_would(aiko, saved):
    entered = ok(upload(aiko, create(aiko), saved(ROWS)))["entrants"]

    read = [(each["name"], each["seed"], each["club"]) for each in entered]
    assert read == [("山田 太郎", 2, "1964"), ("佐藤 花", None, None)]
    assert upload(aiko, create(aiko), saved([*ROWS, ["森", "光", "x"]])).json["row"] == 6


def test_the_sheet_with_headings_is_read_unless_another_is_asked_for(aiko):
    file = xlsx(
        [["name"], ["Old"]], [["Welcome"]], [["name"], ["Jo"]], [["name"], ["Al"]], hidden=[1]
    )

    assert names_in(upload(aiko, create(aiko), file)) == ["Jo"]
    assert names_in(upload(aiko, create(aiko), file, "?sheet=3")) == ["Al"]
    assert upload(aiko, create(aiko), file, "?sheet=4").json["field"] == "sheet"


def test_a_workbook_that_is_too_much_or_no_workbook_is_refused(aiko):
    cup, far = create(aiko), Workbook()
    far.active["A1"], far.active["XFD1048576"] = "name", "Jo"
    far.save(sparse := io.BytesIO())

    packed = upload(aiko, cup, zipped({"xl/sharedStrings.xml": b" " * (17 << 20)}))

    assert (refusal(packed), "16 MiB" in packed.json["detail"]) == ((413, "too_large"), True)
    for file in (sparse.getvalue(), ods([["Jo"]], repeated=10**6), xlsx(ROWS)[:900], b"PK\x03\x04"):
        assert "can’t be read" in upload(aiko, cup, file).json["detail"]


@pytest.mark.parametrize(
    ("file", "query"),
    [
        ("7;Smith;Jo\n8;Li;Al", "?columns=,last_name,first_name&header=0"),
        ("Rif\tCyfenw\tEnw\n7\tSmith\tJo\n8\tLi\tAl", "?columns=,last_name,first_name&header=1"),
        ("Jo Smith,x\nAl Li,y", "?columns=name&header=0"),
        ("name,club\nReds,Jo Smith\nReds,Al Li", "?columns=club,name"),
    ],
)
def test_the_admin_says_which_column_is_which(aiko, file, query):
    assert names_in(upload(aiko, create(aiko), file.encode(), query)) == ["Jo Smith", "Al Li"]


def test_nothing_is_guessed_but_in_a_preview(aiko):
    cup, file = create(aiko), b"1,Jo,Reds\n2,Al,Blues"

    read = ok(upload(aiko, cup, file, "/preview"))

    assert (read["guessed"], read["header"], read["columns"]) == (True, 0, ["", "name", ""])
    assert (read["rows"][1], read["count"], read["problem"]) == (["2", "Al", "Blues"], 2, None)
    faulty = ok(upload(aiko, cup, file, "/preview?columns=,name,seed&header=0"))
    assert faulty["problem"].startswith("Row 1: The seed “Reds”")
    for query in ("", "?columns=,name", "?header=0", "?columns=nickname&header=0"):
        assert refusal(upload(aiko, cup, file, query)) == (400, "invalid_request")
    assert ok(aiko.get(f"{cup}/entrants"))["entrants"] == []


def test_pairs_go_out_and_come_in_again(aiko):
    terms = {"options": {"mode": "teams"}, "pairs": True}
    first, second = create(aiko, **terms), create(aiko, **terms)
    file = b"Team,Player 1,Player 2\nReds,Jo,Al\n,Bo,Cy"

    assert names_in(upload(aiko, first, file)) == ["Reds", "Bo & Cy"]

    exported = aiko.get(f"{first}/entrants.csv")
    assert [(row["member1"], row["member2"]) for row in sheet(exported)] == [
        ("Jo", "Al"),
        ("Bo", "Cy"),
    ]
    assert names_in(upload(aiko, second, exported.data)) == ["Reds", "Bo & Cy"]
