"""Rows that look like titles, and headers that split a name: read rightly, or refused."""

import io

import pytest
import xlwt
from openpyxl import Workbook

from tests.service.features.tournaments.test_rosters import create, names_in, upload

BINARY = {"content_type": "application/octet-stream"}


def csv(rows):
    return rows.replace("|", "\n").encode()


def merged(rows, merges):
    book = Workbook()
    for row in rows.split("|"):
        book.active.append([cell or None for cell in row.split(",")])
    for each in merges.split():
        book.active.merge_cells(each)
    book.save(file := io.BytesIO())
    return file.getvalue()


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        ("Category,Name|Men,Aiko||Women,rider42|Women,Bea", ["Aiko", "rider42", "Bea"]),
        ("Group,Name|Group A,aiko7|Group A,Ben", ["aiko7", "Ben"]),
        ("Name,Role,Entry|Jo,Player,Team|Al,Player,Solo", ["Jo", "Al"]),
        ("name,seed|Jo,1|Al,2||Bo,3", ["Jo", "Al", "Bo"]),
    ],
)
def test_a_person_is_not_taken_for_a_title(aiko, rows, expected):
    assert names_in(upload(aiko, create(aiko), csv(rows))) == expected


@pytest.mark.parametrize(
    ("rows", "row"),
    [
        ("Club Cup|name,club|Jo,Reds||Carl,||name,club|Al,Reds", 5),
        ("name,club|Jo,Reds|Al,Reds||Players,2", 5),
        ("name,club|Jo,Reds|Al,Reds||Total registered,7", 5),
        ("name,club|Jo,Reds|Al,Reds||参加者合計,2", 5),
    ],
)
def test_a_row_that_may_be_no_person_is_named(aiko, rows, row):
    assert upload(aiko, create(aiko), csv(rows)).json["row"] == row


@pytest.mark.parametrize(
    ("rows", "merges", "cause"),
    [
        ("氏名,,所属|せい,めい,|やまだ,たろう,一橋", "A1:B1 C1:C2", "Column 2 has no heading"),
        ("氏名,,所属|山田,太郎,一橋|佐藤,花,一橋", "A1:B1", "Column 2 has no heading"),
        ("No,フリガナ,所属|,氏名,|1,ヤマダ,一橋|,山田,", "A1:A2 C1:C2 A3:A4 C3:C4", "two rows"),
    ],
)
def test_a_header_that_splits_each_name_is_refused(aiko, rows, merges, cause):
    assert cause in upload(aiko, create(aiko), merged(rows, merges), **BINARY).json["detail"]


def test_given_and_family_under_a_merged_name_are_joined(aiko):
    file = merged("Name,,Club|Given,Family,|Jo,Smith,Reds", "A1:B1 C1:C2")
    assert names_in(upload(aiko, create(aiko), file, **BINARY)) == ["Jo Smith"]


def test_a_far_cell_with_only_a_format_does_not_count(aiko):
    book = xlwt.Workbook()
    sheet = book.add_sheet("Entrants")
    for row, name in enumerate(("name", "Jo", "Al")):
        sheet.write(row, 0, name)
    sheet.write(60_000, 200, None, xlwt.easyxf("font: bold on"))
    book.save(file := io.BytesIO())
    assert names_in(upload(aiko, create(aiko), file.getvalue(), **BINARY)) == ["Jo", "Al"]
