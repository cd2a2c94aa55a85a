from dataclasses import replace

from click.testing import CliRunner

from service.features.accounts import passwords
from service.features.accounts.sign_ins import SignInCommands
from service.features.accounts.store import MOST_SIGN_INS, TokenStore
from tests.support.client import Client, ok, refusal
from workers.cli.people import reset_password

OLD, NEW = "correct horse", "battery staple"


def sign_in(client, password=OLD, name="Aiko"):
    return Client(client.app).post("/sign-ins", {"name": name, "password": password})


def holding(client, answer):
    return replace(client, token=ok(answer)["token"])


def signed_in(*clients):
    return [client.get("/me").status_code == 200 for client in clients]


def reset(visitor, path, password=NEW):
    return visitor.post("/sign-ins/reset", {"key": path.split("/")[-1], "password": password})


def test_a_guest_adds_a_password_and_finds_their_games_elsewhere(aiko, work):
    game = aiko.open_game()
    work("views")
    assert not ok(aiko.get("/me"))["has_password"]
    ok(aiko.put("/me/password", {"password": OLD}))
    phone = holding(aiko, sign_in(aiko, name="aiko"))
    assert ok(phone.get("/me"))["has_password"]
    assert [each["id"] for each in ok(phone.get("/me/games"))["games"]] == [game["id"]]
    ok(phone.delete("/sign-ins/current"))
    assert signed_in(aiko, phone) == [True, False]


def test_a_failed_sign_in_says_and_costs_the_same_whoever_is_named(sign_up, ben, monkeypatch):
    sign_up("Aiko", password=OLD)
    hashings = []
    monkeypatch.setattr(passwords, "run_in_thread", lambda work: hashings.append(work) or work())
    answers = [sign_in(ben, NEW, name) for name in ("Aiko", "Ben", "Nobody")]
    assert refusal(answers[0]) == (401, "unauthenticated")
    assert answers[0].json == answers[1].json == answers[2].json
    assert len(hashings) == 3


def test_changing_the_password_needs_the_old_one_and_ends_other_sign_ins(sign_up):
    aiko = sign_up("Aiko", password=OLD)
    phone = holding(aiko, sign_in(aiko))
    script = holding(aiko, aiko.post("/me/tokens", {"name": "script"}))
    for old in ({}, {"old_password": NEW}):
        assert refusal(aiko.put("/me/password", {"password": NEW} | old)) == (403, "wrong_password")
    ok(aiko.put("/me/password", {"password": NEW, "old_password": OLD}))
    assert signed_in(aiko, phone, script) == [True, False, True]
    assert [sign_in(aiko, each).status_code for each in (OLD, NEW)] == [401, 201]


def test_a_sign_in_that_a_reset_overtakes_is_refused(sign_up, velodrome, monkeypatch):
    aiko = sign_up("Aiko", password=OLD)
    key = velodrome[SignInCommands].reset_path(aiko.id).split("/")[-1]
    monkeypatch.setattr(passwords, "matches", lambda *_: velodrome[SignInCommands].reset(key, NEW))
    assert refusal(sign_in(aiko)) == (401, "unauthenticated")
    assert len(velodrome[TokenStore].of(aiko.id)) == 1


def test_one_sign_in_too_many_ends_the_oldest(sign_up, velodrome, clock):
    first = sign_up("Aiko", password=OLD)
    clock.advance(seconds=1)
    for _ in range(MOST_SIGN_INS - 1):
        velodrome[TokenStore].issue(first.id)
    latest = holding(first, sign_in(first))
    assert signed_in(first, latest) == [False, True]
    assert len(velodrome[TokenStore].of(first.id)) == MOST_SIGN_INS


def test_a_named_token_is_listed_and_revoked_by_its_owner_alone(aiko, ben):
    issued = aiko.post("/me/tokens", {"name": "my bot"})
    script, path = holding(aiko, issued), f"/me/tokens/{issued.json['id']}"
    [listed] = ok(script.get("/me/tokens"))["tokens"]
    assert (listed["id"], listed["name"]) == (issued.json["id"], "my bot")
    assert refusal(ben.delete(path)) == (404, "not_found")
    ok(aiko.delete(path))
    assert signed_in(aiko, script) == [True, False]


def test_a_reset_link_survives_a_preview_works_once_and_ends_all_tokens(aiko, visitor, velodrome):
    script = holding(aiko, aiko.post("/me/tokens", {"name": "script"}))
    path, browser = velodrome[SignInCommands].reset_path(aiko.id), visitor.app.test_client()
    assert "Aiko" in browser.get(path).text
    again = holding(aiko, reset(visitor, path))
    assert signed_in(aiko, script, again) == [False, False, True]
    assert refusal(reset(visitor, path, OLD)) == (422, "link_expired")
    assert browser.get(path).status_code == 410
    ok(sign_in(aiko, NEW))


def test_an_altered_or_old_reset_link_is_refused(aiko, ben, visitor, velodrome, clock):
    path = velodrome[SignInCommands].reset_path(aiko.id)
    for altered in (path.replace(aiko.id, ben.id), path.replace("-", "-9", 1), aiko.id, "é--"):
        assert refusal(reset(visitor, altered)) == (422, "link_expired")
    clock.advance(hours=1)
    assert refusal(reset(visitor, path)) == (422, "link_expired")


def test_the_host_prints_a_reset_link(aiko, visitor, redis_url, velodrome, monkeypatch):
    # The command gets the tests' service, for its clock.
    monkeypatch.setattr("workers.cli.options.start_service", lambda *_, **__: velodrome)
    flags = ["--redis-url", redis_url, "--public-url", "https://games.example.org"]
    link = CliRunner().invoke(reset_password, ["aiko", *flags]).stdout.strip()
    assert link.startswith("https://games.example.org/reset/")
    assert ok(reset(visitor, link))["id"] == aiko.id
    unknown = CliRunner().invoke(reset_password, ["Nobody", *flags])
    assert (unknown.exit_code, unknown.stderr) == (1, "Error: No player is called 'Nobody'.\n")


def test_a_reset_link_warns_a_guest_whose_account_it_would_replace(velodrome, aiko, ben, sign_up):
    link = velodrome[SignInCommands].reset_path(aiko.id)
    assert "signs it in as Aiko, and Ben is lost." in ben.page(link).text
    for safe in (aiko, sign_up("Chie", password="correct horse")):
        assert "Going on signs it in" not in safe.page(link).text
