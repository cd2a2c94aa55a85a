"""What pages are told of a mistake, and what programs are still told."""

import re
from html import unescape

import pytest

from tests.support.client import ok, refusal

NAVIGATION = {"Accept": "text/html,application/xhtml+xml,application/xml;q=0.9,*/*;q=0.8"}
CUP = {"name": "Cup", "game": "spokes", "format": {"type": "swiss", "rounds": 2}}
WRONG = [
    ("/players", {}, "name", "This is needed."),
    ("/players", {"name": None}, "name", "This is needed."),
    ("/players", {"name": ""}, "name", "This is needed."),
    ("/players", {"name": "x" * 201}, "name", "At most 200 characters."),
    ("/players", {"name": "Ben", "password": "short"}, "password", "At least 8 characters."),
    ("/players", {"name": 1}, "name", "This can’t be used here."),
    ("/me/holidays", {"days": 1.5}, "days", "Give a whole number."),
    ("/me/holidays", {"days": 0}, "days", "Give 1 or more."),
    ("/me/holidays", {"days": 1, "first_day": "20300-01-01"}, "first_day", "Give a date"),
    ("/tournaments", CUP | {"cap": 2001}, "cap", "Give 2000 or less."),
    ("/tournaments", CUP | {"game": "chess"}, "game", "That choice isn’t possible"),
    ("/tournaments", CUP | {"scoring": {"bye": "x"}}, "scoring.bye", "Give a number."),
    ("/tournaments", CUP | {"scoring": {"bye": 10**400}}, "scoring.bye", "This number is too"),
    ("/tournaments", CUP | {"scoring": {"points": [1e4]}}, "scoring.points.0", "Give 1000 or"),
    ("/tournaments", CUP | {"scoring": {"points": [1] * 13}}, "scoring.points", "Choose at most"),
]


def heading(response):
    assert response.mimetype == "text/html"
    return unescape(re.search(r"<h1>(.*?)</h1>", response.text)[1])


def test_a_page_gets_the_reason_alone_in_its_language_and_a_program_the_field_too(aiko):
    page = {"X-Drawn-For": aiko.id}
    for path, body, field, words in WRONG:
        program, english, japanese = (
            aiko.post(path, body, headers=headers).json
            for headers in ({}, page, page | {"Accept-Language": "ja"})
        )
        assert (program["code"], program["field"]) == ("invalid_request", field)
        assert program["detail"].startswith(f"{field}: ")
        assert english["detail"].startswith(words)
        assert english | {"detail": ""} == program | {"detail": ""}
        assert not re.search("[A-Za-z]", japanese["detail"]), japanese


def test_only_a_program_is_told_about_headers(visitor):
    assert "Authorization: Bearer" in visitor.get("/me").json["detail"]
    from_a_page = visitor.get("/me", headers={"X-Drawn-For": "nobody"})
    assert refusal(from_a_page) == (401, "unauthenticated")
    assert from_a_page.json["detail"] == "Sign in to go on."


@pytest.mark.parametrize("file", [b"name,club", b"{}", b"[1]"])
def test_only_a_program_is_told_about_a_record_s_json(aiko, file):
    program = aiko.post("/games/import", data=file).json
    page = aiko.post("/games/import", data=file, headers={"X-Drawn-For": aiko.id}).json
    assert program["detail"].startswith("This is not a game’s record: ")
    assert page["detail"].endswith("Choose one that was downloaded from a replay.")


@pytest.mark.parametrize(
    ("path", "status", "words"),
    [
        ("/me/export", 401, "Sign in to go on."),
        ("/games/0000/export", 404, "Sign in to see this game"),
        ("/tournaments/0000/standings.csv", 404, "There is nothing at this address."),
        ("/sign-ins", 405, "This address can’t be opened as a page."),
    ],
)
def test_a_link_into_the_api_ends_on_a_page(app, path, status, words):
    answer = app.test_client().get(f"/api/v1{path}", headers=NAVIGATION)
    assert (answer.status_code, heading(answer)) == (status, words)


def test_a_program_that_accepts_html_still_gets_json(visitor, aiko):
    java = {"Accept": "text/html, image/gif, image/jpeg, */*; q=0.2"}
    assert refusal(visitor.get("/me", headers=java)) == (401, "unauthenticated")
    assert refusal(aiko.get("/games/0000", headers=NAVIGATION)) == (404, "not_found")


def test_a_wrong_address_offers_its_page_without_the_wrong_part(aiko):
    game = aiko.open_game(hot_seat=True)["id"]
    cup = ok(aiko.post("/tournaments", CUP))["id"]
    for page, wrong in [
        (f"/games/{game}/replay", "?version=abc"),
        (f"/games/{game}", "?invite=" + "x" * 99),
        ("/lobby?game=spokes", "&open=zzz"),
        ("/ratings", "?game=chess"),
        ("/tournaments", "?limit=0"),
        (f"/tournaments/{cup}/print", "?round=first"),
        (f"/players/{aiko.id}", "?cursor=!"),
        ("/archive?name=Aiko", "&cursor=!"),
    ]:
        answer = aiko.page(page + wrong)
        assert answer.status_code == 400, page
        assert heading(answer) == "Part of this address is wrong or missing."
        assert f'href="{page}">Open it without that part' in answer.text
        assert aiko.page(page).status_code == 200


def test_the_way_back_from_signing_in_can_t_ask_for_the_token(visitor):
    assert 'data-then="/lobby?x=%7Btoken}"' in visitor.page("/sign-in?next=/lobby?x={token}").text


def test_the_archive_takes_the_beginning_of_a_name(visitor, aiko, ben, sign_up, work):
    game = ben.resign(aiko.open_game(ben))["id"]
    sign_up("Aika")
    sign_up("Aiko Sato")
    work("views")
    only, several, exact = (
        visitor.page(f"/archive?game=spokes&name={name}").text for name in ("b", "ai", "AIKO")
    )
    assert ("Finished games of Ben" in only, game in only) == (True, True)
    assert ("Which player?" in several, game in several) == (True, False)
    assert re.findall("<bdi>(.*?)</bdi></a>", several) == ["Aika", "Aiko", "Aiko Sato"]
    assert "/archive?game=spokes&amp;name=Aiko+Sato" in several
    assert ("Finished games of Aiko<" in exact, game in exact) == (True, True)
    assert re.findall("<bdi>(.*?)</bdi></a>", exact) == ["Aiko Sato"]
