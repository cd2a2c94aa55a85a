import codecs
import csv
import io

import pytest

from domain.messages import Refusal
from projections.language import localize
from service.features.tournaments import roster, sheets
from tests.support.client import ok, refusal


def read_roster(file, encoding=None, **choices):
    layout = roster.lay_out([("", sheets.decode(file, encoding))], **choices)
    layout.require_certain()
    return layout.people()


def people(file, encoding=None):
    return [(each["name"], each["seed"], each["club"]) for each in read_roster(file, encoding)]


def create(admin, play="in_person", **terms):
    swiss = {"type": "swiss", "rounds": 2, "table_size": 3}
    body = {"name": "Cup", "game": "spokes", "play": play, "format": swiss, **terms}
    return f"/tournaments/{ok(admin.post('/tournaments', body))['id']}"


def upload(admin, cup, file, query="", content_type="text/csv", **options):
    path = f"{cup}/entrants/import{query}"
    return admin.post(path, data=file, content_type=content_type, **options)


def names_in(response):
    return [each["name"] for each in ok(response)["entrants"]]


def sheet(response):
    return list(csv.DictReader(io.StringIO(response.data.decode("utf-8-sig"), newline="")))


@pytest.mark.parametrize(
    ("names", "saved", "suggested"),
    [
        (["François", "Núñez"], "cp1252", "windows-1252"),
        (["山田 太郎", "髙橋 さくら"], "cp932", "shift_jis"),
        (["Иван Петров", "Мария Смирнова"], "cp1251", "windows-1251"),
        (["Zoë", "山田"], "utf-16-le", "utf-16le"),
        (["Jo", "Al"], "utf-16-be", "utf-16be"),
    ],
)
def test_an_encoding_is_suggested_but_never_assumed(aiko, names, saved, suggested):
    cup, file = create(aiko), "\r\n".join(["name", *names]).encode(saved)

    refused, read = upload(aiko, cup, file), ok(upload(aiko, cup, file, "/preview"))

    assert (*refusal(refused), refused.json["field"]) == (400, "invalid_request", "encoding")
    assert f"?encoding={suggested}." in refused.json["detail"]
    assert (read["encoding"], read["encoding_guessed"]) == (suggested, True)
    assert [each["name"] for each in read["entrants"]] == names
    assert names_in(upload(aiko, cup, file, f"?encoding={suggested}")) == names


def test_a_preview_shows_the_names_that_depend_on_the_encoding(aiko):
    file = "\n".join(["name", *(f"Rider {n}" for n in range(30)), "Zoë"]).encode("cp1252")

    read = ok(upload(aiko, create(aiko), file, "/preview?encoding=windows-1251"))

    assert (read["names_to_check"], read["encoding_guessed"]) == (["Zoл"], False)


def test_a_reader_of_japanese_is_offered_shift_jis_for_one_letter():
    assert sheets.likeliest_encoding("name\n関".encode("cp932"), "ja") == "shift_jis"


def test_a_byte_order_mark_outweighs_a_named_encoding():
    for saved in ("utf-8-sig", "utf-16"):
        assert people("name\nZoë".encode(saved), "shift_jis") == [("Zoë", None, None)]


@pytest.mark.parametrize("label", ["sjis", "x-sjis", "Windows-31J", "Shift_JIS", "ms932"])
def test_shift_jis_by_any_of_its_names_is_what_windows_writes(label):
    assert people("name\n髙橋".encode("cp932"), label) == [("髙橋", None, None)]


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp932"]
)
def test_a_japanese_roster_reads_alike_however_it_is_saved(encoding):
    for delimiter in ",;\t":
        for end in ("\n", "\r\n", "\r"):
            text = "春の大会\n\n所属,氏　名,備考,ｼｰﾄﾞ\n一橋,山田 太郎,,３\n,,,\n,ソウタ,遅刻,\n"
            file = text.replace(",", delimiter).replace("\n", end).encode(encoding)

            assert people(file, encoding) == [("山田 太郎", 3, "一橋"), ("ソウタ", None, None)]


@pytest.mark.parametrize(
    ("file", "expected"),
    [
        ("name;club\nMüller;Zoë".encode(), ("Müller", None, "Zoë")),
        (b"sep=;\r\nName;Seed\r\nSmith, Jo;3,0\r\n", ("Smith, Jo", 3, None)),
        (b'"Spring" cup; day 1, hall\nNAME,Seed\n"Jo ""J""\nSmith", 3', ('Jo "J" Smith', 3, None)),
        (b"Player\nName,Seed (optional),Team\nJo,3.0,Reds", ("Jo", 3, "Reds")),
        ("ＮＡＭＥ,ＳＥＥＤ\nJo".encode(), ("Jo", None, None)),
        (b'name\n"Smith, Jo"', ("Smith, Jo", None, None)),
        (b",name,,club,\n,Jo,4,Reds,", ("Jo", None, "Reds")),
        (b"name,seed\nJo,1\nname,seed", ("Jo", 1, None)),
        (b"surname,name\nSmith,Jo", ("Jo Smith", None, None)),
        (b"Name,Surname\nJo Smith,Smith", ("Jo Smith", None, None)),
        (b"First name,Last name,Full name\nJo,Smith,J. Smith", ("J. Smith", None, None)),
        (b"Last name;First name;Club\nSmith;;Reds", ("Smith", None, "Reds")),
        ("名,姓,所属\n太郎,山田,一橋".encode(), ("山田 太郎", None, "一橋")),
        ("Nom;Prénom;Club\nDupont;Zoë;Lyon".encode(), ("Zoë Dupont", None, "Lyon")),
        ("Имя;Команда\nИван;Спартак".encode(), ("Иван", None, "Спартак")),
        ("お名前,ご所属\n山田,一橋".encode(), ("山田", None, "一橋")),
        ("氏名（カナ）,氏名（漢字）\nヤマダ,山田".encode(), ("山田", None, None)),
        ("氏名（カナ）\nヤマダ".encode(), ("ヤマダ", None, None)),
        ("氏名,,所属\n姓,名,\n山田,太郎,一橋".encode(), ("山田 太郎", None, "一橋")),
        (b"Player,,Club\nName,Rating,\nJo,1200,Reds", ("Jo", None, "Reds")),
        (b"Name;Vorname;Verein\nWeiss;Jan;Ulm", ("Jan Weiss", None, "Ulm")),
    ],
)
def test_a_roster_may_be_laid_out_in_many_ways(file, expected):
    assert people(file) == [expected]


@pytest.mark.parametrize(
    ("file", "message"),
    [
        ("Cup\nname,氏名\nJo,Al".encode(), "Row 2: Columns 1 and 2 could both be “name”"),
        (b'sep=,\nname,note,seed\nJo,"a\nb",1\n\nAl,,first', "Row 4: The seed “first”"),
        (b"name,seed\nJo,1.5", "Row 2: The seed"),
        (b"name,seed\nJo,1.000", "Row 2: The seed"),
        (b"name,seed\nJo,0", "Row 2: The seed"),
        (b"name,seed\nJo,1\n,2", "Row 3: The name is missing"),
        ("name\nJo\n\nＪＯ".encode(), "Row 4: “ＪＯ” is in row 2 too"),
        (b"name\nAl\nSmith, Jo", "Row 3: There are more cells"),
        (b"name\nSmith;Jo", "Row 2: There are more cells"),
        (b"name,club\nAl,Reds\nSmith, Jo,", "Row 3: There are more cells"),
        (b'name\n"Jo\nAl', "Row 2: A cell is too long, or its quotation marks"),
        (b"name\nJo\x07", "Row 2: name: A name can't hold control"),
        ("name\nZoë\n".encode() + b"Jos\xe9", "Row 3: This is not utf-8"),
        (b"name,seed\nJo,1\nTotal,1", "Row 3: “Total” looks like a footer"),
        (b"name\nAl\nJ\0o", "Row 3: name: A name can't hold control"),
        (b"name\n\n", "Row 1: Nobody is listed"),
        (b"Jo\nAl", "No column is headed"),
        (b"", "No column is headed"),
        (b"name\n" + b"Jo\n" * 2001, "A tournament has"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_doubtful_roster_is_refused_with_its_row(file, message):
    with pytest.raises(Refusal) as refused:
        read_roster(file)

    assert localize(refused.value.reason, "en").startswith(message)


def test_the_sender_may_name_the_encoding(aiko):
    file = "name\n関".encode("cp932")

    assert names_in(upload(aiko, create(aiko), file, "?encoding=Shift_JIS")) == ["関"]
    labelled = upload(aiko, create(aiko), file, content_type="text/csv; charset=windows-1252")
    assert names_in(labelled) == ["ŠÖ"]
    assert refusal(upload(aiko, create(aiko), file, "?encoding=zlib")) == (400, "invalid_request")


def test_an_import_is_all_or_nothing_and_can_be_repeated(aiko):
    cup = create(aiko)
    first = ok(upload(aiko, cup, b"name,seed\nJo,2", key="k"))

    clash = upload(aiko, cup, b"name\nAl\njo")

    assert (*refusal(clash), clash.json["row"]) == (422, "already_entered", 3)
    assert ok(upload(aiko, cup, b"name,seed\nJo,2", key="k")) == first
    assert refusal(upload(aiko, cup, b"name\nAl", key="k")) == (422, "idempotency_key_reused")
    assert ok(aiko.get(f"{cup}/entrants")) == first


def test_only_an_admin_imports_and_only_up_to_a_mebibyte(aiko, ben):
    cup = create(aiko)

    assert refusal(upload(ben, cup, b"nonsense")) == (403, "not_an_admin")
    assert refusal(upload(aiko, cup, b"\n" * (2**20 + 1))) == (413, "too_large")
    assert names_in(upload(aiko, cup, b"name,note\nJo," + b"x" * 100_000)) == ["Jo"]


def test_online_every_name_is_a_players(aiko, ben):
    cup = create(aiko, "online")

    missed = upload(aiko, cup, b"name\nBen\nNobody")

    assert (missed.status_code, missed.json["row"]) == (400, 3)
    [entrant] = ok(upload(aiko, cup, b"name\nBEN"))["entrants"]
    assert (entrant["player"], entrant["name"]) == (ben.id, "Ben")


def test_exported_names_are_no_formulas_and_import_again(aiko, visitor):
    cup = create(aiko)
    names = ["=1+1", "+81", "-Jo", "@Al", "＝A1", "'=x", "'t Hart", "a;=1", 'Jo, "J"', "山田"]
    for name in names:
        ok(aiko.post(f"{cup}/entrants", {"name": name, "club": name}))

    file = visitor.get(f"{cup}/entrants.csv")

    guarded = ["'=1+1", "'+81", "'-Jo", "'@Al", "'＝A1", "''=x", "'t Hart", "a;'=1", *names[-2:]]
    assert [(row["name"], row["club"]) for row in sheet(file)] == [(n, n) for n in guarded]
    assert file.data.startswith(codecs.BOM_UTF8)
    assert file.data.count(b"\r\n") == file.data.count(b"\n") == 11
    again = ok(upload(aiko, create(aiko), file.data))["entrants"]
    assert [(each["name"], each["club"]) for each in again] == [(n, n) for n in names]


def test_exported_standings_keep_negative_points_as_numbers(aiko, visitor):
    cup = create(aiko, scoring={"points_by_size": {"3": [2, 0.5, -1]}})
    entrants = ok(upload(aiko, cup, b"name\nJo\nAl\n-Bo"))["entrants"]
    ok(aiko.post(f"{cup}/rounds", {"number": 1}))
    places = {each["id"]: place for place, each in enumerate(entrants, start=1)}
    ok(aiko.put(f"{cup}/rounds/1/tables/1/result", {"places": places}))

    rows = sheet(visitor.get(f"{cup}/standings.csv"))

    assert [(row["rank"], row["name"], row["points"]) for row in rows] == [
        ("1", "Jo", "2"),
        ("2", "Al", "0.5"),
        ("3", "'-Bo", "-1"),
    ]
    tiebreaks = ok(visitor.get(f"{cup}/standings"))["standings"][0]["tiebreaks"]
    assert {name: float(rows[0][name]) for name in tiebreaks} == tiebreaks != {}


@pytest.mark.parametrize("play", ["in_person", "online"])
def test_exported_entrants_keep_their_accounts(aiko, ben, play):
    cup = create(aiko, play)
    ok(aiko.post(f"{cup}/entrants", {"player": ben.id}))
    ok(aiko.post(f"{cup}/entrants", {"name": "Aiko" if play == "online" else "Ben"}))

    again = ok(upload(aiko, create(aiko, play), aiko.get(f"{cup}/entrants.csv").data))["entrants"]

    other = ("Aiko", aiko.id) if play == "online" else ("Ben", None)
    assert [(each["name"], each["player"]) for each in again] == [("Ben", ben.id), other]


def test_an_id_outweighs_its_name_unless_nobody_has_it(aiko, ben, sign_up):
    gone = sign_up("Chie")
    ok(gone.delete("/me"))
    file = f"Player;Name\n{ben.id.upper()};Benjamin\n{gone.id};Chie\nyes;Dai\nyes;Emi".encode()

    entered = ok(upload(aiko, create(aiko), file))["entrants"]
    online = upload(aiko, create(aiko, "online"), file)

    assert [each["name"] for each in entered] == ["Ben", "Chie", "Dai", "Emi"]
    assert [each["player"] for each in entered] == [ben.id, None, None, None]
    assert (online.status_code, online.json["row"]) == (400, 3)
    twice = upload(aiko, create(aiko), f"name,player\nA,{ben.id}\nB,{ben.id}".encode())
    assert refusal(twice) == (422, "already_entered")


def test_a_large_roster_can_have_an_idempotency_key(aiko):
    cup, file = (
        create(aiko),
        b"name,notes\n" + b"".join(b"R%d,%s\n" % (n, b"x" * 900) for n in range(400)),
    )

    assert names_in(upload(aiko, cup, file, key="k")) == names_in(upload(aiko, cup, file, key="k"))
    assert refusal(upload(aiko, cup, b"name\nJo", key="k")) == (422, "idempotency_key_reused")
