"""Titles, totals and columns that a roster holds besides its people."""

import pytest

from domain.messages import Refusal
from projections.language import localize
from tests.service.features.tournaments.test_rosters import create, people, upload
from tests.support.client import ok


def names(rows):
    return [name for name, _, _ in people(rows.replace("|", "\n").encode())]


@pytest.mark.parametrize(
    "rows",
    [
        "SECTION,Men|name,club|Jo,Reds||SECTION,Women|name,club|Al,Reds||SUMMARY|Total players:,2",
        "SECTION,Men|name,club|Jo,Reds|SECTION,Women|name,club|Al,Reds|SUMMARY|Total players:,2",
        "name,seed|Jo,1||SECTION,Women|Al,2||SUMMARY|Total players:,2|Men,1|Women,1",
        "Open|name,club|Jo,Reds||Under 12|name,club|Al,Reds",
        "男子の部|氏名,所属|Jo,一橋||女子の部|氏名,所属|Al,一橋||合計,2名",
        "name,club|Jo,Reds||--- Women ---|Al,Reds||2 players",
        "No,name|1,Jo|2,Al||Total,2",
        "Section,name|Section A,Jo||Section B,Al",
    ],
)
def test_titles_and_totals_are_no_people(rows):
    assert names(rows) == ["Jo", "Al"]


@pytest.mark.parametrize("name", ["Sum", "Total Recall", "Division Bell", "Section 8", "Player"])
def test_a_name_may_resemble_a_title(name):
    assert names(f"name,club|Jo,Reds|{name},Blues|Al,Reds") == ["Jo", name, "Al"]


@pytest.mark.parametrize(
    ("rows", "row"),
    [
        ("name,club|Jo,Reds||Under 12|name,club|Al,Reds", 4),
        ("name,club|Jo,Reds||Count,Blues", 4),
        ("name,club|Jo,Reds||Section 2,Women|Al,Reds", 4),
        ("name,club|Jo,Reds||SUMMARY||Organiser,Al", 6),
        ("氏名,所属|【男子】|Jo,一橋", 2),
        ("Open|name|Jo||Under 12|name,club|Al,Reds", 6),
        ("name|Jo||Sum||Al", 4),
        ("name,club|Jo,Reds|club,name|Reds,Al", 3),
    ],
)
def test_a_row_that_may_or_may_not_be_a_person_is_refused(rows, row):
    with pytest.raises(Refusal) as refused:
        names(rows)

    assert localize(refused.value.reason, "en").startswith(f"Row {row}: ")


def test_the_answer_says_what_was_left_out(aiko):
    file = b"Cup\nname,Dojo,,\nJo,Reds,,7\n\nTotal,1"

    for query in ("/preview", ""):
        answer = ok(upload(aiko, create(aiko), file, query))

        assert answer["skipped_rows"] == [1, 5]
        assert answer["ignored_columns"] == [
            {"column": 2, "heading": "Dojo"},
            {"column": 4, "heading": ""},
        ]
