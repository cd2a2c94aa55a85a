import pytest

from domain.study import decider
from service.features.accounts.commands import AccountCommands
from tests.service.features.coaching.test_coaching import LONG_RIDE, SHORT_RIDE, execute, race
from tests.support.client import ok, refusal

GONE = 404, "not_found"


def studied(author, *guests, sharing="link", **terms):
    """A finished race, and a study of it with one comment and one variation."""
    game = race(author, *guests, hot_seat=not guests, **terms)
    execute(author, game, SHORT_RIDE)
    author.resign(game)
    notes = {
        "comments": [{"version": game["version"], "text": "Too <b>short</b>"}],
        "variations": [{"version": game["version"], "commands": [LONG_RIDE], "text": "Ride on"}],
    }
    body = {"game": game["id"], "name": "A slow start", "visibility": sharing} | notes
    return game, f"/studies/{ok(author.post('/studies', body))['id']}"


def words_in(redis):
    hashes = (key for key in redis.scan_iter("*study*") if redis.type(key) in ("hash", b"hash"))
    logs = (redis.xrange(key) for key in redis.scan_iter("*:log:study:*"))
    return repr([*map(redis.hgetall, hashes), *logs])


def without_ids(study):
    return [note | {"id": None} for note in (*study["comments"], *study["variations"])]


def test_a_study_is_private_until_it_is_shared_and_only_its_author_changes_it(aiko, ben, visitor):
    _, study = studied(aiko, sharing="private")
    assert refusal(ben.get(study)) == refusal(ben.get(f"{study}/export")) == GONE
    assert ben.page(study).status_code == 404

    ok(aiko.patch(study, {"visibility": "link"}))

    shown = ok(visitor.get(study))
    assert [note["text"] for note in without_ids(shown)] == ["Too <b>short</b>", "Ride on"]
    assert shown["variations"][0]["commands"][0]["route"] == LONG_RIDE["route"]
    assert "<b>short" not in visitor.page(study).text
    assert refusal(ben.patch(study, {"name": "Mine"})) == (403, "not_an_admin")
    assert [each["name"] for each in ok(aiko.get("/studies"))["studies"]] == ["A slow start"]
    assert "A slow start" in aiko.page("/studies").text


def test_a_shared_study_shows_no_private_game_to_those_who_cannot_see_it(aiko, ben, sign_up):
    game, study = studied(aiko, ben, visibility="private")
    chie = sign_up("Chie")

    assert refusal(chie.get(study)) == refusal(chie.get(f"{study}/export")) == GONE
    assert chie.page(study).status_code == 404
    assert refusal(chie.post("/studies", {"game": game["id"], "name": "Theirs"})) == GONE
    assert ok(ben.get(study))["game"] == game["id"]
    assert ok(chie.get(study, query_string={"invite": game["invite"]}))["game"] == game["id"]


def test_notes_are_added_reworded_and_removed_and_a_second_tab_overwrites_none(aiko, redis):
    game, study = studied(aiko)
    made = ok(aiko.post(f"{study}/comments", {"version": game["version"] + 1, "text": "First"}))
    note, seen = f"{study}/notes/{made['id']}", {"seen_version": ok(aiko.get(study))["version"]}

    ok(aiko.patch(note, {"text": "Second"} | seen))

    assert refusal(aiko.patch(note, {"text": "Third"} | seen)) == (409, "stale_version")
    assert "Second" in [each["text"] for each in ok(aiko.get(study))["comments"]]
    ok(aiko.delete(note))
    assert refusal(aiko.patch(note, {"text": "Fourth"})) == GONE
    assert "Ride on" in words_in(redis)
    assert not any(word in words_in(redis) for word in ("First", "Second", "Third", "Fourth"))


@pytest.mark.parametrize(
    ("part", "body", "status"),
    [
        ("comments", {"text": " "}, 400),
        ("comments", {"text": "x" * 1001}, 400),
        ("comments", {"text": "Later", "version": 999}, 400),
        ("variations", {"commands": []}, 400),
        ("variations", {"commands": [SHORT_RIDE] * 101}, 400),
        ("variations", {"commands": [SHORT_RIDE] * 2}, 422),
    ],
)
def test_a_bad_note_is_refused(aiko, part, body, status):
    game, study = studied(aiko)
    assert aiko.post(f"{study}/{part}", {"version": game["version"]} | body).status_code == status
    assert len(without_ids(ok(aiko.get(study)))) == 2


def test_studies_and_their_notes_are_limited(aiko, monkeypatch):
    monkeypatch.setattr(decider, "MOST_STUDIES", 1)
    monkeypatch.setattr(decider, "MOST_NOTES", 2)
    game, study = studied(aiko)
    another, comment = {"game": game["id"], "name": "More"}, {"version": 9, "text": "More"}

    assert refusal(aiko.post("/studies", another)) == (422, "too_many_studies")
    comment["version"] = game["version"]
    assert refusal(aiko.post(f"{study}/comments", comment)) == (422, "too_many_notes")
    ok(aiko.delete(study))
    ok(aiko.post("/studies", another))


def test_a_study_goes_into_a_record_and_comes_back_once_as_a_private_one(aiko, ben, visitor):
    _, study = studied(aiko)
    record = ok(visitor.get(f"{study}/export"))

    for _ in range(2):
        game = ok(ben.post("/games/import", record, key="once"))

    [mine] = ok(ben.get("/studies"))["studies"]
    back = ok(ben.get(f"/studies/{mine['id']}"))
    assert (back["game"], back["name"]) == (game["id"], "A slow start")
    assert (back["visibility"], game["imported"]) == ("private", "verified")
    assert without_ids(back) == without_ids(ok(aiko.get(study)))


def test_a_record_whose_study_breaks_the_rules_is_refused_whole(aiko, ben, redis):
    record = ok(aiko.get(f"{studied(aiko)[1]}/export"))
    record["study"]["variations"][0]["commands"] *= 2
    logs = {*redis.scan_iter("*:log:*")}

    answer = ben.post("/games/import", record)

    assert "Its study can’t be read." in answer.json["detail"]
    assert logs == {*redis.scan_iter("*:log:*")}


def test_a_study_is_reported_hidden_shown_again_and_removed(aiko, ben, sign_up, velodrome, redis):
    moderator, why, (_, study) = sign_up("Mod"), {"reason": "Rude"}, studied(aiko)
    velodrome[AccountCommands].appoint_moderator(moderator.id)
    ok(ben.post("/reports", {"study": study.removeprefix("/studies/")} | why))
    [report] = ok(moderator.get("/moderation/reports"))["reports"]
    assert "Ride on" in report["text"]
    assert "Hide the study" in moderator.page("/moderation").text

    ok(moderator.put(f"/moderation/hidden{study}", why))
    assert refusal(ben.get(study)) == GONE
    assert ok(aiko.get(study))["hidden"] == ok(moderator.get(study))["hidden"] is True
    assert "A slow start" in moderator.get("/moderation/hidden").text
    ok(moderator.delete(f"/moderation/hidden{study}", why))
    ok(ben.get(study))

    ok(moderator.delete(f"/moderation{study}", why))
    assert refusal(aiko.get(study)) == GONE
    assert "slow start" not in words_in(redis) + moderator.get("/moderation/log").text


def test_a_study_is_in_its_authors_download_and_goes_with_their_account_even_after_a_crash(
    aiko, ben, redis, work, no_follow_ups
):
    _, study = studied(aiko, ben)
    [kept] = ok(aiko.get("/me/export"))["personal"]["studies"]
    assert without_ids(kept) == without_ids(ok(ben.get(study)))

    with no_follow_ups():
        ok(aiko.delete("/me"))
    work()

    assert refusal(ben.get(study)) == GONE
    assert not any(words in words_in(redis) for words in ("slow start", "Ride on", "short</b>"))


def test_its_author_keeps_a_study_whose_game_was_deleted(aiko, ben):
    game = ok(ben.post("/games/import", ok(aiko.get(f"{studied(aiko)[1]}/export"))))
    study = f"/studies/{ok(ben.get('/studies'))['studies'][0]['id']}"
    ok(ben.patch(study, {"visibility": "link"}))

    ok(ben.delete(f"/games/{game['id']}"))

    assert refusal(aiko.get(study)) == refusal(ben.get(f"{study}/export")) == GONE
    assert "Its game is gone" in ben.page("/studies").text
    ok(ben.delete(study))
